package io.corewarden.executor.core;

import static io.corewarden.bus.decision.Outcome.Status.APPLIED;
import static io.corewarden.bus.decision.Outcome.Status.EXPIRED;
import static io.corewarden.bus.decision.Outcome.Status.FAILED;
import static io.corewarden.executor.FakeScheduler.FIRST_RUN;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Outcome;
import io.corewarden.executor.LogCapture;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.logging.Level;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Kills the executor before and after every scheduler call and journal write in turn, then restarts and redelivers. */
class CrashTest {

    @AutoClose
    private final LogCapture log = new LogCapture();

    private static final class Crash extends Error {}

    @AfterEach
    void noCrashCallsForAnAdmin() {
        assertThat(log.at(Level.SEVERE)).isEmpty();
    }

    @ParameterizedTest
    @EnumSource(names = {"REQUEUE", "TERMINATE", "HOLD", "DRAIN_NODE"})
    void anActionIsCarriedOutOnceAndHasOneOutcome(Action action) {
        crashAtEachStep(action, Duration.ZERO, bench -> {
            assertThat(bench.scheduler.effects).hasSize(1);
            assertThat(bench.executor.outbox()).extracting(Outcome::status).containsExactly(APPLIED);
        });
    }

    @Test
    void aSuspendedJobIsResumedAndItsNodeUnfenced() {
        crashAtEachStep(Action.SUSPEND, Duration.ZERO, bench -> {
            assertThat(bench.scheduler.effects).containsExactly("suspend", "resume");
            assertThat(bench.executor.outbox()).extracting(Outcome::decision).containsExactly("d1", "d1/end");
            assertThat(bench.scheduler.fenced || bench.scheduler.marked).isFalse();
            assertThat(bench.executor.openSuspensions()).isZero();
        });
    }

    @Test
    void afterALongOutageASuspensionIsEitherUndoneOrNeverMade() {
        crashAtEachStep(Action.SUSPEND, Duration.ofHours(3), bench -> {
            boolean applied = bench.executor.outbox().get(0).status() == APPLIED;
            assertThat(String.join(",", bench.scheduler.effects)).isEqualTo(applied ? "suspend,resume" : "");
            assertThat(bench.scheduler.fenced || bench.scheduler.marked).isFalse();
        });
    }

    @Test
    void afterALongOutageTheOutcomeSaysWhetherTheJobWasTerminated() {
        crashAtEachStep(
                Action.TERMINATE,
                Duration.ofHours(3),
                bench -> assertThat(bench.executor.outbox())
                        .extracting(Outcome::status)
                        .containsExactly(bench.scheduler.effects.isEmpty() ? EXPIRED : APPLIED));
    }

    @Test
    void aNoticeIsNeverSentTwiceNorReportedWhenItWasNotSent() {
        crashAtEachStep(Action.NOTIFY, Duration.ZERO, bench -> {
            assertThat(bench.scheduler.effects).hasSizeLessThan(2);
            assertThat(bench.executor.outbox())
                    .singleElement()
                    .matches(outcome -> outcome.status() == FAILED || !bench.scheduler.effects.isEmpty());
        });
    }

    private static void crashAtEachStep(Action action, Duration outage, Consumer<Bench> promises) {
        int step = 0;
        while (crashedAt(++step, action, outage, promises)) {
            assertThat(step).isLessThan(500);
        }
        assertThat(step).as("places to crash").isGreaterThan(8);
    }

    private static boolean crashedAt(int step, Action action, Duration outage, Consumer<Bench> promises) {
        Bench bench = new Bench();
        AtomicInteger left = new AtomicInteger(step);
        Runnable fuse = () -> {
            // Once dead it stays dead, so that no finally block can finish its work.
            if (left.decrementAndGet() <= 0) {
                throw new Crash();
            }
        };
        bench.scheduler.atEachStep = fuse;
        bench.aroundEachWrite = fuse;
        Decision decision = bench.decide.to(action, FIRST_RUN);
        try {
            bench.apply(decision);
            bench.runFor(ofMinutes(11));
            return false;
        } catch (Crash expected) {
            bench.scheduler.atEachStep = () -> {};
            bench.aroundEachWrite = () -> {};
        }
        bench.clock.advance(outage);
        bench.restart();
        bench.apply(decision);
        bench.runFor(ofMinutes(11));
        assertThat(bench).as("after a crash at step %d", step).satisfies(promises);
        return true;
    }
}
