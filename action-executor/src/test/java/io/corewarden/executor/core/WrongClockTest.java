package io.corewarden.executor.core;

import static io.corewarden.bus.decision.Outcome.Status.APPLIED;
import static io.corewarden.bus.decision.Outcome.Status.EXPIRED;
import static io.corewarden.bus.decision.Outcome.Status.FAILED;
import static io.corewarden.executor.FakeScheduler.FIRST_RUN;
import static io.corewarden.executor.core.ExecutorTest.assertOne;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.state.JobState;
import io.corewarden.executor.FakeScheduler;
import io.corewarden.executor.LogCapture;
import io.corewarden.executor.scheduler.JobStatus.Restraint;
import java.time.Duration;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The executor's clock is set back by hours. */
class WrongClockTest {

    private static final Duration BACK = ofHours(-3);

    @AutoClose
    final LogCapture log = new LogCapture();

    private final Bench bench = new Bench();
    private final FakeScheduler scheduler = bench.scheduler;

    @Test
    void aDecisionFromTheFutureMayBeOfAnyAgeSoItIsNotCarriedOut() {
        Decision terminate = bench.decide.to(Action.TERMINATE, FIRST_RUN);
        bench.clock.advance(BACK);

        assertOne(bench.apply(terminate), EXPIRED, "Check the clocks");
        assertThat(scheduler.effects).isEmpty();
    }

    @Test
    void clocksMayDifferByAFewMinutes() {
        Decision terminate = bench.decide.to(Action.TERMINATE, FIRST_RUN);
        bench.clock.advance(ofMinutes(-4));

        assertOne(bench.apply(terminate), APPLIED, "terminated");
    }

    @ParameterizedTest(name = "restarted: {0}")
    @ValueSource(booleans = {false, true})
    void aSuspensionEndsAtItsNextCheck(boolean restarted) {
        bench.apply(bench.decide.toSuspend(FIRST_RUN, ofMinutes(5)));
        bench.runFor(ofSeconds(5));
        bench.clock.advance(BACK);
        if (restarted) {
            bench.restart();
        }

        assertOne(bench.runFor(Suspensions.CHECK), APPLIED, "running again");
    }

    @Test
    void anActionThatCannotBeConfirmedStillGetsItsOutcome() {
        scheduler.afterCommand = () -> scheduler.moveTo(JobState.OTHER);
        assertThat(bench.apply(Action.TERMINATE)).isEmpty();
        bench.clock.advance(BACK);

        assertOne(bench.runFor(ofSeconds(10)), FAILED, "could not be confirmed");
    }

    @Test
    void marksAreStillSwept() {
        bench.runFor(ofSeconds(1));
        bench.clock.advance(BACK);
        scheduler.marked = true;
        scheduler.suspendAs(Restraint.OURS);

        assertOne(bench.runFor(Sweeper.INTERVAL.plusSeconds(2)), APPLIED, "running again");
    }
}
