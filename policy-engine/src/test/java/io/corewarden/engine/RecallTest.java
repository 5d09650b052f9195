package io.corewarden.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.bus.Topic;
import io.corewarden.bus.control.Recall;
import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Loan;
import io.corewarden.bus.decision.Mode;
import io.corewarden.bus.decision.Subject;
import io.corewarden.bus.state.OpenLoan;
import io.corewarden.bus.state.StateChange;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RecallTest {

    private static final Loan TERMS = new Loan("l1", "Node01", List.of(new Subject("2", "r", "bob", "Node01")));
    private static final Subject BORROWER = new Subject("1", "r", "alice", "Node01");

    private final Rig rig = new Rig("rails: {paused: true, actions-per-minute: 0}");

    private void loanIs(OpenLoan.Phase phase) {
        rig.publish(new StateChange.LoanListed("g", new OpenLoan(TERMS, BORROWER, Rig.START, phase)).toMessage());
    }

    private void order() {
        rig.publish(new Recall("l1", "carol", rig.now, "bob has a deadline").toMessage());
    }

    private Stream<String> refusals() {
        return rig.on(Topic.ENGINE_STATE).stream()
                .filter(message -> message.key().startsWith("refusal/operator/"))
                .map(message -> new String(message.value(), StandardCharsets.UTF_8));
    }

    @Test
    void anOrderBecomesOneDecisionThatNamesWhoGaveItAlsoAcrossRestarts() {
        loanIs(OpenLoan.Phase.RUNNING);
        order();
        for (int restart = 0; restart < 15; restart++) {
            rig.advance(100);
            rig.restart();
        }

        assertThat(rig.actions()).containsExactly(Action.NOTIFY, Action.RECALL);
        Decision recall = rig.decisions().get(1);
        assertThat(recall)
                .extracting(Decision::policy, Decision::mode, Decision::subject, Decision::loan)
                .containsExactly("operator", Mode.ENFORCE, BORROWER, TERMS);
        assertThat(recall.reason()).startsWith("carol recalled loan l1 (bob has a deadline).");
        assertThat(recall.evidence()).containsEntry("by", "carol");
    }

    @Test
    void itWaitsForTheBorrowerToStartAndALaterOrderTriesAgainUnlessTheLoanIsRecalled() {
        loanIs(OpenLoan.Phase.OPENING);
        order();
        rig.advance(30);
        assertThat(rig.decisions()).isEmpty();

        loanIs(OpenLoan.Phase.RUNNING);
        rig.advance(2);
        order();
        rig.advance(2);
        loanIs(OpenLoan.Phase.RECALLED);
        order();
        rig.advance(2);

        assertThat(rig.actions()).filteredOn(Action.RECALL::equals).hasSize(2);
        assertThat(refusals()).singleElement().asString().contains("it is recalled already");
    }

    @Test
    void anOrderLapses() {
        loanIs(OpenLoan.Phase.RUNNING);
        order();
        rig.now = rig.now.plus(Recall.LASTS);
        rig.advance(2);

        assertThat(rig.decisions()).isEmpty();
    }

    @Test
    void anExemptBorrowerRunsOn() {
        rig.configure("exemptions: [{user: alice, until: 2030-01-01}]");
        loanIs(OpenLoan.Phase.RUNNING);
        order();
        rig.advance(2);

        assertThat(rig.decisions()).isEmpty();
        assertThat(refusals()).singleElement().asString().contains("carol recalled loan l1, but user alice is exempt");
    }
}
