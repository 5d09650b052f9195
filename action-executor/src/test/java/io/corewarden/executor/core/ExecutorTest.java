package io.corewarden.executor.core;

import static io.corewarden.bus.decision.Outcome.Status.APPLIED;
import static io.corewarden.bus.decision.Outcome.Status.EXPIRED;
import static io.corewarden.bus.decision.Outcome.Status.FAILED;
import static io.corewarden.bus.decision.Outcome.Status.OBSERVED;
import static io.corewarden.bus.decision.Outcome.Status.SKIPPED;
import static io.corewarden.executor.FakeScheduler.FIRST_RUN;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Outcome;
import io.corewarden.bus.decision.Subject;
import io.corewarden.bus.state.JobState;
import io.corewarden.executor.Decisions;
import io.corewarden.executor.FakeScheduler;
import io.corewarden.executor.LogCapture;
import io.corewarden.executor.scheduler.JobStatus.Restraint;
import java.util.List;
import java.util.Set;
import java.util.logging.Level;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ExecutorTest {

    @AutoClose
    private final LogCapture log = new LogCapture();

    private final Bench bench = new Bench();
    private final FakeScheduler scheduler = bench.scheduler;

    @ParameterizedTest
    @EnumSource(Action.class)
    void inObserveModeNothingIsTouched(Action action) {
        scheduler.down = true;

        assertOne(bench.apply(Decisions.observed(bench.decide.to(action, FIRST_RUN))), OBSERVED, "nothing was touched");
        assertThat(scheduler.effects).isEmpty();
    }

    @Test
    void aDryRunDoesNotMakeTheRealDecisionARepeat() {
        Decision decision = bench.decide.to(Action.TERMINATE, FIRST_RUN);
        bench.apply(Decisions.observed(decision));

        assertOne(bench.apply(decision), APPLIED, "terminated");
    }

    @Test
    void aNoticeSaysWhyWhatComesNextAndWhatToChangeOnOnePrintableLine() {
        bench.apply(bench.decide.saying(Action.NOTIFY, FIRST_RUN, "md\u001b[2J\nuses 4 CPUs"));

        assertThat(scheduler.effects)
                .containsExactly("Corewarden: md?[2J?uses 4 CPUs. If this goes on, the job will be terminated in 9m."
                        + " Set OMP_NUM_THREADS=1.");
    }

    @Test
    void aNoticeAboutNoJobGoesToTheLog() {
        Subject stray = new Subject(null, null, "bob", "node01");

        assertOne(bench.apply(bench.decide.saying(Action.NOTIFY, stray, "A stray.")), APPLIED, "server's log");
        assertThat(log.at(Level.WARNING)).singleElement().asString().contains("A stray.", "bob on node01");
    }

    @Test
    void aNoticeThatTheSchedulerDidNotTakeIsNotReportedAsDelivered() {
        scheduler.commandsTimeOut = true;

        assertOne(bench.apply(Action.NOTIFY), FAILED, "no answer");
    }

    @ParameterizedTest
    @EnumSource(names = {"NOTIFY", "SUSPEND", "REQUEUE", "TERMINATE", "HOLD"})
    void aLateDecisionAboutARequeuedJobsFirstRunIsDropped(Action action) {
        scheduler.runs = 2;

        assertOne(bench.apply(action), SKIPPED, "run that the decision is about has ended");
        assertThat(scheduler.effects).isEmpty();
    }

    @Test
    void aFinishedJobIsNotRequeued() {
        scheduler.moveTo(null);

        assertOne(bench.apply(Action.REQUEUE), SKIPPED, "has ended");
        assertThat(scheduler.effects).isEmpty();
    }

    @Test
    void aRunningJobIsStoppedOnlyByADecisionThatNamesItsRunAndOwner() {
        assertOne(
                bench.apply(bench.decide.to(Action.TERMINATE, new Subject("77", null, "alice", null))),
                SKIPPED,
                "name its run");
        assertOne(
                bench.apply(bench.decide.to(Action.TERMINATE, new Subject("77", "run-1", "bob", null))),
                SKIPPED,
                "another user");
        assertOne(
                bench.apply(bench.decide.to(Action.TERMINATE, new Subject(null, null, "bob", null))),
                SKIPPED,
                "names no job");
        assertThat(scheduler.effects).isEmpty();
    }

    @Test
    void aDecisionThatExpiresWhileTheJobIsLookedUpIsNotCarriedOut() {
        scheduler.atEachStep = () -> bench.clock.advance(ofMinutes(3));

        assertOne(bench.apply(Action.TERMINATE), EXPIRED, "expired");
        assertThat(scheduler.effects).isEmpty();
    }

    @Test
    void whatThisReleaseCannotDoIsSkipped() {
        assertOne(bench.apply(Action.UNKNOWN), SKIPPED, "This release");
    }

    @Test
    void aRepairThatGivesNoCountIsSkipped() {
        assertOne(bench.apply(Action.SET_NODE_CPUS), SKIPPED, "no count of CPUs");
    }

    @Test
    void theAllowListAndARefusalStopEverythingButUndoing() {
        bench.apply(Action.HOLD);
        bench.settings = bench.settings.withAllowedActions(Set.of(Action.NOTIFY));
        bench.refusal = "the bus is not authenticated";
        bench.restart();

        assertOne(bench.apply(Action.TERMINATE), SKIPPED, "allowed actions");
        assertOne(bench.apply(Action.NOTIFY), SKIPPED, "the bus is not authenticated");
        assertOne(bench.apply(Action.RELEASE), APPLIED, "released");
        assertThat(scheduler.effects).containsExactly("hold", "release");
        assertThat(scheduler.marked).isFalse();
    }

    @ParameterizedTest
    @EnumSource(names = {"SUSPEND", "REQUEUE", "TERMINATE", "HOLD", "DRAIN_NODE"})
    void aCommandThatSucceedsWithoutEffectHasFailed(Action action) {
        scheduler.ignoresCommands = true;

        assertOne(bench.apply(action), FAILED, "no effect");
    }

    @Test
    void aCommandThatTimedOutButTookEffectIsApplied() {
        scheduler.commandsTimeOut = true;

        assertOne(bench.apply(Action.TERMINATE), APPLIED, "terminated");
    }

    @Test
    void aSchedulerThatCannotTellIsNotTakenToSayTheJobIsGone() {
        scheduler.afterCommand = () -> scheduler.down = true;
        Decision decision = bench.decide.to(Action.TERMINATE, FIRST_RUN);

        assertThat(bench.apply(decision)).isEmpty();
        assertThat(bench.apply(decision)).isEmpty();
        assertThat(bench.runFor(ofMinutes(1))).isEmpty();
        scheduler.down = false;

        assertOne(bench.runFor(ofSeconds(10)), APPLIED, "terminated");
        assertThat(scheduler.effects).containsExactly("terminate");
    }

    @Test
    void aJobThatNeverFinishesEndingIsReportedInTheEnd() {
        scheduler.afterCommand = () -> scheduler.moveTo(JobState.OTHER);

        assertThat(bench.apply(Action.TERMINATE)).isEmpty();
        assertOne(bench.runFor(Attempts.PATIENCE.plusSeconds(10)), FAILED, "could not be confirmed");
    }

    @Test
    void undoingWaitsForTheSchedulerAndNothingElseDoes() {
        bench.apply(Action.HOLD);
        scheduler.down = true;

        assertOne(bench.apply(Action.TERMINATE), FAILED, "Nothing was done");
        assertThat(bench.apply(Action.RELEASE)).isEmpty();
        assertThat(bench.runFor(ofMinutes(30))).isEmpty();
        scheduler.down = false;

        assertOne(bench.runFor(ofSeconds(10)), APPLIED, "released");
        assertThat(scheduler.effects).containsExactly("hold", "release");
    }

    @ParameterizedTest
    @EnumSource(names = {"SUSPEND", "RESUME", "REQUEUE", "TERMINATE", "HOLD", "RELEASE", "DRAIN_NODE"})
    void whatAnAdminDidIsLeftAlone(Action action) {
        scheduler.suspendAs(Restraint.THEIRS);
        scheduler.hold = Restraint.THEIRS;
        scheduler.drained = true;

        assertThat(bench.apply(action)).extracting(Outcome::status).containsExactly(SKIPPED);
        bench.runFor(ofMinutes(15));
        assertThat(scheduler.effects).isEmpty();
    }

    @Test
    void anOutcomeWaitsAcrossRestartsUntilTheBusHasItAndARepeatGivesNoOther() {
        Decision decision = bench.decide.to(Action.NOTIFY, FIRST_RUN);
        List<Outcome> first = bench.apply(decision);
        bench.restart();

        assertThat(bench.apply(decision)).isEmpty();
        assertThat(bench.executor.outbox()).isEqualTo(first).hasSize(1);

        bench.executor.delivered(first);
        bench.restart();

        assertThat(bench.apply(decision)).isEmpty();
        assertThat(bench.executor.outbox()).isEmpty();
        assertThat(scheduler.effects).hasSize(1);
    }

    static void assertOne(List<Outcome> outcomes, Outcome.Status status, String detail) {
        assertThat(outcomes).singleElement().satisfies(outcome -> {
            assertThat(outcome.detail()).contains(detail);
            assertThat(outcome.status()).isEqualTo(status);
        });
    }
}
