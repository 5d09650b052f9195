package io.corewarden.server.history;

import static io.corewarden.bus.decision.Outcome.Status.APPLIED;
import static io.corewarden.bus.decision.Outcome.Status.SKIPPED;
import static io.corewarden.server.history.Records.TIME;
import static io.corewarden.server.history.Records.outcome;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class LiveJoinTest {

    private final LiveJoin join = new LiveJoin(2);

    private static Row row(int job) throws Exception {
        return Row.read(Records.decision(job, "alice", "Too many.").toMessage("lab"));
    }

    @Test
    void anOutcomeMayComeBeforeItsDecision() throws Exception {
        join.add(outcome("d1", APPLIED), TIME);
        join.add(row(1), TIME);

        assertThat(join.takeDue(TIME))
                .singleElement()
                .matches(row -> row.outcome().isPresent());
    }

    @Test
    void aDecisionIsShownAloneAfterAWaitAndAgainWithItsLateOutcome() throws Exception {
        join.add(row(1), TIME);
        assertThat(join.takeDue(TIME)).isEmpty();
        assertThat(join.takeDue(TIME.plusSeconds(5)))
                .singleElement()
                .matches(row -> row.outcome().isEmpty());

        join.add(outcome("d1", APPLIED), TIME.plusSeconds(9));

        assertThat(join.takeDue(TIME.plusSeconds(9)))
                .singleElement()
                .matches(row -> row.outcome().isPresent());
    }

    @Test
    void aRepeatDoesNotUndoWhatWasApplied() throws Exception {
        join.remember(row(1).with(outcome("d1", APPLIED)));

        join.add(row(1), TIME);
        join.add(outcome("d1", SKIPPED), TIME);

        assertThat(join.takeDue(TIME.plusSeconds(60))).isEmpty();
    }

    @Test
    void aDecisionThatIsCrowdedOutIsShownRatherThanLost() throws Exception {
        for (int job = 1; job <= 3; job++) {
            join.add(row(job), TIME);
        }

        assertThat(join.takeDue(TIME)).map(Row::id).containsExactly("d1");
    }
}
