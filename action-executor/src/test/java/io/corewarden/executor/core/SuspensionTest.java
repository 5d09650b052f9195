package io.corewarden.executor.core;

import static io.corewarden.bus.decision.Outcome.Status.APPLIED;
import static io.corewarden.bus.decision.Outcome.Status.FAILED;
import static io.corewarden.bus.decision.Outcome.Status.SKIPPED;
import static io.corewarden.executor.FakeScheduler.FIRST_RUN;
import static io.corewarden.executor.core.ExecutorTest.assertOne;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Outcome;
import io.corewarden.bus.state.JobState;
import io.corewarden.executor.FakeScheduler;
import io.corewarden.executor.LogCapture;
import io.corewarden.executor.journal.MemoryJournal;
import io.corewarden.executor.scheduler.JobStatus.Restraint;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.logging.Level;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class SuspensionTest {

    @AutoClose
    private final LogCapture log = new LogCapture();

    private final Bench bench = new Bench();
    private final FakeScheduler scheduler = bench.scheduler;

    @Test
    void aSuspensionEndsOnTimeWithNoFurtherDecisionEvenWhileEnforcingIsRefused() {
        assertOne(suspend(ofMinutes(5)), APPLIED, "until 2026-03-02T09:05:00Z.");
        bench.refusal = "the last poll failed";

        assertThat(bench.runFor(ofSeconds(299))).isEmpty();
        assertThat(scheduler.fenced).isTrue();
        List<Outcome> end = bench.runFor(ofSeconds(1));

        assertOne(end, APPLIED, "running again");
        assertThat(end.get(0).decision()).isEqualTo("d1/end");
        assertThat(end.get(0).action()).isEqualTo(Action.RESUME);
        assertNothingIsLeft();
    }

    @Test
    void aSuspensionWithoutAnEndIsRefusedAndALongOneIsCut() {
        assertOne(suspend(null), SKIPPED, "must say when it ends");
        assertOne(suspend(ofSeconds(-1)), SKIPPED, "already be over");
        bench.settings = bench.settings.withMaxSuspension(ofMinutes(2));
        bench.restart();

        assertOne(suspend(ofHours(9)), APPLIED, "allows 2m at most");
        assertOne(bench.runFor(ofMinutes(2)), APPLIED, "running again");
    }

    @Test
    void aResumeThatDidNotWorkIsRetriedThenAlertedAndStillRetried() {
        suspend(ofMinutes(1));
        scheduler.ignoresCommands = true;

        assertThat(bench.runFor(ofSeconds(65))).isEmpty();
        assertThat(log.at(Level.SEVERE)).isEmpty();
        assertOne(bench.runFor(ofMinutes(2)), FAILED, "3 tries have failed");
        assertThat(log.at(Level.SEVERE)).singleElement().asString().contains("job 77 of alice", "no effect");
        assertThat(bench.executor.alerts()).hasSize(1);
        assertThat(scheduler.fenced).isTrue();

        scheduler.ignoresCommands = false;
        assertThat(bench.runFor(Suspensions.RETRY)).isEmpty();
        assertThat(scheduler.state).isEqualTo(JobState.RUNNING);
        assertNothingIsLeft();
    }

    @Test
    void aResumeDecisionThatFailsIsTakenUpByTheTimer() {
        suspend(ofHours(5));
        scheduler.ignoresCommands = true;
        assertOne(bench.apply(Action.RESUME), FAILED, "no effect");
        scheduler.ignoresCommands = false;

        assertOne(bench.runFor(ofSeconds(1)), APPLIED, "running again");
    }

    @Test
    void anEarlyResumeTakesTheFenceDownAndLeavesNothingToEnd() {
        suspend(ofMinutes(5));
        assertOne(bench.apply(Action.RESUME), APPLIED, "running again");

        assertNothingIsLeft();
        assertThat(bench.runFor(ofSeconds(1))).isEmpty();
    }

    @Test
    void aSuspendedJobThatIsSlowToTerminateHasOnlyThatOutcome() {
        suspend(ofMinutes(5));
        scheduler.afterCommand = () -> scheduler.moveTo(JobState.OTHER);
        bench.apply(Action.TERMINATE);
        assertThat(bench.runFor(ofMinutes(1))).isEmpty();
        scheduler.moveTo(null);

        assertOne(bench.runFor(ofMinutes(10)), APPLIED, "terminated");
        assertNothingIsLeft();
    }

    @Test
    void aJobThatAnAdminResumedAndSuspendedAgainStaysSuspended() {
        suspend(ofSeconds(5));
        scheduler.suspendAs(Restraint.THEIRS);

        assertOne(bench.runFor(ofMinutes(10)), SKIPPED, "Somebody else");
        assertThat(scheduler.effects).containsExactly("suspend");
        assertNothingIsLeft();
    }

    @Test
    void aJobCancelledWhileSuspendedDoesNotKeepItsNodeFenced() {
        suspend(ofHours(5));
        bench.runFor(ofSeconds(5));
        scheduler.moveTo(null);

        assertOne(bench.runFor(Suspensions.CHECK), SKIPPED, "run ended");
        assertNothingIsLeft();
    }

    @Test
    void aJobWhoseNodeCannotBeFencedIsNotSuspended() {
        scheduler.cannotFence = true;

        assertOne(suspend(ofMinutes(5)), FAILED, "cannot be fenced");
        assertThat(bench.runFor(ofSeconds(1))).isEmpty();
        assertThat(scheduler.effects).isEmpty();
        assertNothingIsLeft();
    }

    @Test
    void aSuspensionThatTakesEffectAfterItWasReportedFailedIsUndone() {
        scheduler.ignoresCommands = true;
        scheduler.commandsTimeOut = true;
        assertOne(suspend(ofHours(5)), FAILED, "no answer");
        bench.runFor(ofSeconds(20));
        scheduler.ignoresCommands = false;
        scheduler.commandsTimeOut = false;
        scheduler.suspendAs(Restraint.OURS);

        assertOne(bench.runFor(Suspensions.RETRY), APPLIED, "running again");
        assertNothingIsLeft();
    }

    @Test
    void soIsOneThatAHungControllerServesWhenItWakes() {
        scheduler.ignoresCommands = true;
        assertOne(suspend(ofHours(5)), FAILED, "no effect");
        scheduler.down = true;
        bench.runFor(ofMinutes(10));
        scheduler.down = false;
        scheduler.ignoresCommands = false;
        bench.runFor(ofSeconds(30));
        assertThat(scheduler.marked).as("the mark that makes it ours").isTrue();

        scheduler.suspendAs(Restraint.OURS);
        bench.runFor(Suspensions.RETRY);
        assertThat(scheduler.state).isEqualTo(JobState.RUNNING);
        assertNothingIsLeft();
    }

    @Test
    void aSuspensionWhoseOutcomeTheDiskDidNotTakeStillEnds() {
        scheduler.afterCommand = () -> bench.aroundEachWrite = SuspensionTest::findTheDiskFull;
        assertThatThrownBy(() -> suspend(ofMinutes(1))).hasMessageContaining("No space");

        bench.clock.advance(ofMinutes(1));
        assertThatThrownBy(bench.executor::tick).hasMessageContaining("No space");
        assertThat(scheduler.effects).containsExactly("suspend", "resume");
    }

    @Test
    void withTheJournalLostTheSchedulersMarksAreEnoughToUndo() {
        suspend(ofHours(5));
        bench.disk = new MemoryJournal();
        bench.restart();

        assertOne(bench.runFor(ofSeconds(1)), APPLIED, "running again");
        assertNothingIsLeft();
    }

    @Test
    void aFullDiskStopsNewActionsButNotTheEndOfASuspension() {
        suspend(ofMinutes(1));
        bench.aroundEachWrite = SuspensionTest::findTheDiskFull;

        assertThatThrownBy(() -> bench.apply(Action.TERMINATE)).hasMessageContaining("No space");
        assertThatThrownBy(() -> bench.runFor(ofMinutes(1))).hasMessageContaining("No space");
        assertThat(scheduler.effects).containsExactly("suspend", "resume");
        assertThat(scheduler.fenced).isFalse();
    }

    private List<Outcome> suspend(Duration length) {
        return bench.apply(bench.decide.toSuspend(FIRST_RUN, length));
    }

    private static void findTheDiskFull() {
        throw new UncheckedIOException(new IOException("No space left on device"));
    }

    private void assertNothingIsLeft() {
        assertThat(scheduler.marked).as("marked").isFalse();
        assertThat(scheduler.fenced).as("fenced").isFalse();
        assertThat(bench.executor.openSuspensions()).isZero();
        assertThat(bench.executor.alerts()).isEmpty();
    }
}
