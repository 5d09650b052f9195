package io.corewarden.console.pages.view;

import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Mode;
import io.corewarden.bus.decision.Outcome;
import io.corewarden.bus.decision.Subject;
import io.corewarden.bus.usage.NodeUsage;
import io.corewarden.console.answer.DecisionSummary;
import io.corewarden.console.answer.Health;
import io.corewarden.console.answer.NodeDetail;
import io.corewarden.console.answer.NodeState;
import io.corewarden.console.answer.NodeSummary;
import io.corewarden.console.answer.Series;
import io.corewarden.console.answer.Status;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AnswerTest {

    private static final Instant NOW = Instant.EPOCH;

    @Test
    void allIsWellOnlyWhenNothingIsAmiss() {
        assertThat(Answer.overview(status(false, Health.OK, 0, null)).tone()).isEqualTo(Tone.GOOD);
        assertThat(Answer.overview(status(true, Health.OK, 0, null)).text()).startsWith("Not known yet");
        assertThat(Answer.overview(status(false, Health.WARNING, 2, null)))
                .isEqualTo(new Answer(Tone.WARN, "Not quite: 2 findings are open and the executor needs a look."));
    }

    @Test
    void aDeadStageOrStandingDownComesBeforeAnyFinding() {
        assertThat(Answer.overview(status(false, Health.DOWN, 2, "the last poll failed")))
                .isEqualTo(new Answer(Tone.BAD, "No: the executor is down and Corewarden is standing down."));
    }

    @Test
    void aNodeThatAdvertisesItsCoresIsNotBlamedForIt() {
        assertThat(Answer.node(nodeOf8CoresAdvertising(8)).tone()).isEqualTo(Tone.GOOD);
        assertThat(Answer.node(nodeOf8CoresAdvertising(1)).text()).isEqualTo("It advertises 1 CPU but has 16.");
    }

    @Test
    void aLongAnswerIsCutBetweenSentences() {
        String why = "It used " + "far ".repeat(30) + "more than 4.5 CPUs.";
        Answer answer = new Answer(Tone.PLAIN, "Job 7 has ended. It was terminated. " + why);

        assertThat(answer.lead()).isEqualTo("Job 7 has ended. It was terminated.");
        assertThat(answer.sequel()).isEqualTo(why);
    }

    @ParameterizedTest
    @CsvSource({
        "ENFORCE, APPLIED, terminated",
        "ENFORCE,, decided to terminate",
        "ENFORCE, FAILED, failed to terminate",
        "ENFORCE, SKIPPED, did not terminate",
        "ENFORCE, EXPIRED, did not terminate",
        "OBSERVE,, would have terminated"
    })
    void aDecisionIsCalledDoneOnlyWhenItsOutcomeSaysSo(Mode mode, Outcome.Status status, String words) {
        Subject job = new Subject("7", "1", "bob", null);
        Decision decision = new Decision(
                "d", NOW, NOW, "overuse", Action.TERMINATE, mode, job, "uses-more", "", Map.of(), null, null, null);
        Outcome outcome = status == null ? null : new Outcome("d", NOW, Action.TERMINATE, job, status, "");

        assertThat(Answer.decision(DecisionSummary.of(decision, outcome, null, null))
                        .text())
                .isEqualTo("It " + words + " job 7 of bob.");
    }

    private static NodeDetail nodeOf8CoresAdvertising(int cpus) {
        return new NodeDetail(
                new NodeSummary("n1", NodeState.IDLE, cpus, 16, 0, 0, 0.0, 0.0, 0.0, 0, NOW),
                List.of(),
                List.of(),
                new NodeUsage.Hardware(16, 16, 8, 1, 0, 0),
                0.0,
                List.of(),
                List.of(),
                List.of(),
                new Series(15, List.of(), Map.of()));
    }

    private static Status status(boolean loading, Health executor, int findings, String standingDown) {
        return new Status(
                "lab",
                NOW,
                loading,
                executor,
                Mode.OBSERVE,
                List.of(),
                null,
                standingDown,
                List.of(new Status.Stage("executor", executor, NOW, "")),
                new Status.NodeCounts(2, 2, 0, 0),
                new Status.JobCounts(0, 0, 0),
                new Status.CpuTotals(4, 0, 0.0, 0.0, 0.0),
                findings,
                0,
                0);
    }
}
