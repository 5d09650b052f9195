package io.corewarden.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.api.ClusterView;
import io.corewarden.api.Findings;
import io.corewarden.api.JobRun;
import io.corewarden.api.Policy;
import io.corewarden.api.PolicyFactory;
import io.corewarden.api.Settings;
import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Loan;
import io.corewarden.bus.decision.Outcome;
import io.corewarden.bus.decision.Subject;
import io.corewarden.bus.state.JobState;
import io.corewarden.bus.state.OpenLoan;
import io.corewarden.bus.state.StateChange;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The site's clock is set back by hours, so all that the engine has stored seems to come from the future. */
class WrongClockTest {

    private volatile boolean accuses;

    private final PolicyFactory plugin = new PolicyFactory() {
        @Override
        public String name() {
            return "probe";
        }

        @Override
        public Policy create(Settings settings) {
            return WrongClockTest.this::evaluate;
        }
    };

    private final Rig rig = new Rig("""
            rails: {plugin-timeout: 20s}
            policies:
              probe: {mode: enforce, steps: [{after: 0s, do: notify}, {after: 5s, do: hold}]}
            """, plugin);

    /** It may accuse alice's job. It lends that job's CPUs to any that waits, and recalls every open loan. */
    private void evaluate(ClusterView view, Findings findings) {
        JobRun alices = view.runningJobs().stream()
                .filter(run -> run.id().equals("1"))
                .findFirst()
                .orElseThrow();
        if (accuses) {
            findings.about(alices, "wrong").because("It is wrong.").report();
        }
        if (view.loans().isEmpty()) {
            view.backlogs().stream()
                    .filter(backlog -> !backlog.first().waitingSince().isAfter(view.asOf()))
                    .forEach(backlog -> findings.lend(
                                    backlog.first(), view.nodes().get(0), List.of(alices), "turn")
                            .because("It is its turn.")
                            .propose());
        } else if (view.backlogs().isEmpty()) {
            findings.recall(view.loans().get(0), "over").because("It is over.").report();
        }
    }

    @Test
    void aLadderStartsAfreshWithItsHoldReleased() {
        holdAlicesJob();
        setTheClockBack();
        rig.advance(2);

        assertThat(rig.actions()).containsExactly(Action.NOTIFY, Action.HOLD, Action.RELEASE, Action.NOTIFY);
    }

    @Test
    void aJobThatBehavesIsReleased() {
        holdAlicesJob();
        accuses = false;
        setTheClockBack();
        rig.advance(2);

        assertThat(rig.actions()).containsExactly(Action.NOTIFY, Action.HOLD, Action.RELEASE);
    }

    @Test
    void aSpentBudgetDoesNotStaySpent() {
        rig.configure("""
                rails: {plugin-timeout: 20s, notices-per-minute: 1}
                policies: {probe: {mode: enforce, steps: [{after: 0s, do: notify}]}}
                """, plugin);
        accuses = true;
        rig.advance(2);
        setTheClockBack();
        rig.advance(2);

        assertThat(rig.actions()).containsExactly(Action.NOTIFY, Action.NOTIFY);
    }

    @Test
    void aJobThatArrivesWithTheNextPollHasNotArrivedInTheFuture() {
        rig.now = rig.now.plus(Duration.ofDays(1));
        rig.advance(1);
        setTheClockBack();

        lend();
    }

    @Test
    void aLoanIsNotPendingForAPollAfterAnOutcomeInTheFuture() {
        answer(lend(), Outcome.Status.APPLIED);

        assertAnotherLoanFollowsWithin(2);
    }

    @Test
    void anOutcomeFromAnExecutorWhoseClockIsAheadStillWaitsForALaterPoll() {
        Decision lend = lend();
        Instant ahead = rig.now.plus(Duration.ofHours(3));
        rig.publish(new Outcome(lend.id(), ahead, Action.LEND, lend.subject(), Outcome.Status.APPLIED, "")
                .toMessage("lab"));
        rig.polling = false;
        rig.advance(10);
        assertThat(decided(Action.LEND)).hasSize(1);

        rig.polling = true;
        rig.advance(1);
        assertThat(decided(Action.LEND)).hasSize(2);
    }

    @Test
    void aLoanThatWasNeverAnsweredIsGivenUp() {
        lend();

        assertAnotherLoanFollowsWithin(62);
    }

    @Test
    void theRestAfterAFailedLoanEnds() {
        answer(lend(), Outcome.Status.FAILED);
        rig.advance(5);
        assertThat(decided(Action.LEND)).hasSize(1);

        assertAnotherLoanFollowsWithin(2);
    }

    @Test
    void aRecallIsTriedAgainUnderANewIdAndItsNoticeIsNotRepeated() {
        Loan terms = new Loan("l1", "Node01", List.of(new Subject("2", "r", "bob", "Node01")));
        Subject borrower = new Subject("1", "r", "alice", "Node01");
        rig.publish(new StateChange.LoanListed("g", new OpenLoan(terms, borrower, Rig.START, OpenLoan.Phase.RUNNING))
                .toMessage());
        rig.advance(5);
        setTheClockBack();
        rig.advance(5);

        assertThat(decided(Action.RECALL)).hasSize(2);
        assertThat(rig.decisions()).extracting(Decision::id).doesNotHaveDuplicates();
    }

    private void holdAlicesJob() {
        accuses = true;
        rig.advance(15);
    }

    /** Leaves the decision unanswered. */
    private Decision lend() {
        rig.list("3", "carol", JobState.QUEUED);
        rig.tick().forEach(rig::publish);
        assertThat(decided(Action.LEND)).hasSize(1);
        return decided(Action.LEND).get(0);
    }

    private void answer(Decision lend, Outcome.Status status) {
        rig.publish(new Outcome(lend.id(), rig.now, Action.LEND, lend.subject(), status, "").toMessage("lab"));
    }

    private void assertAnotherLoanFollowsWithin(int seconds) {
        setTheClockBack();
        rig.advance(seconds);
        assertThat(decided(Action.LEND)).hasSizeGreaterThan(1);
    }

    private void setTheClockBack() {
        rig.now = rig.now.minus(Duration.ofHours(3));
    }

    private List<Decision> decided(Action action) {
        return rig.decisions().stream()
                .filter(decision -> decision.action() == action)
                .toList();
    }
}
