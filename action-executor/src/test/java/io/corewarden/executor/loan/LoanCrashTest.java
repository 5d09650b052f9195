package io.corewarden.executor.loan;

import static io.corewarden.bus.state.JobState.QUEUED;
import static io.corewarden.bus.state.JobState.RUNNING;
import static io.corewarden.bus.state.JobState.SUSPENDED;
import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.state.OpenLoan;
import io.corewarden.executor.LogCapture;
import io.corewarden.executor.core.Restoration;
import io.corewarden.executor.journal.MemoryJournal;
import io.corewarden.executor.scheduler.JobStatus.Restraint;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.logging.Level;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Breaks a loan before and after every scheduler call and journal write in turn. */
class LoanCrashTest {

    @AutoClose
    private final LogCapture log = new LogCapture();

    private static final class Crash extends Error {}

    /** What would have happened to the loan without the crash. */
    enum Course {
        BORROWER_ENDS,
        BORROWER_NEVER_STARTS,
        RECALLED
    }

    enum Recovery {
        RESTART,
        RESTART_HOURS_LATER,
        RESTORE
    }

    enum Mishap {
        BORROWER_CANCELLED,
        BORROWER_REQUEUED,
        VICTIM_CANCELLED,
        BOTH_VICTIMS_CANCELLED,
        VICTIM_REQUEUED,
        VICTIM_RESUMED,
        VICTIM_SUSPENDED_BY_AN_ADMIN,
        CONTROLLER_DOWN,
        FENCE_REMOVED;

        void strike(FakeNode node) {
            switch (this) {
                case BORROWER_CANCELLED -> node.end("9");
                case BORROWER_REQUEUED -> node.move("9", QUEUED, Restraint.NONE);
                case VICTIM_CANCELLED -> node.end("1");
                case BOTH_VICTIMS_CANCELLED -> List.of("1", "2").forEach(node::end);
                case VICTIM_REQUEUED -> node.move("2", QUEUED, Restraint.NONE);
                case VICTIM_RESUMED -> node.move("1", RUNNING, Restraint.NONE);
                case VICTIM_SUSPENDED_BY_AN_ADMIN -> node.move("2", SUSPENDED, Restraint.THEIRS);
                case CONTROLLER_DOWN -> node.down = true;
                case FENCE_REMOVED -> node.fences.clear();
            }
        }
    }

    static Stream<Arguments> crashes() {
        return Stream.of(Course.values())
                .flatMap(course -> Stream.of(Recovery.values())
                        .flatMap(recovery -> Stream.of(true, false).map(kept -> Arguments.of(course, recovery, kept))));
    }

    @ParameterizedTest(name = "{0}, then {1}, journal kept: {2}")
    @MethodSource("crashes")
    void afterACrashNoJobStaysSuspendedWithoutAnOpenLoanAndNoFenceIsLeft(
            Course course, Recovery recovery, boolean journalKept) {
        atEachStep((bench, fuse) -> {
            bench.node.startsBorrowers = course != Course.BORROWER_NEVER_STARTS;
            Decision lend = bench.toLend("9", "1", "2");
            fuse.then(() -> {
                throw new Crash();
            });
            try {
                live(bench, lend, course);
                return;
            } catch (Crash expected) {
                fuse.then(() -> {});
            }
            bench.node.schedule();
            if (!journalKept) {
                bench.disk = new MemoryJournal();
            }
            if (recovery == Recovery.RESTORE) {
                restoreUntilTheEnd(bench);
                bench.restart();
            } else {
                restartUntilTheEnd(bench, lend, recovery == Recovery.RESTART ? Duration.ZERO : Duration.ofHours(3));
            }
            bench.assertNothingIsLeft();
            assertThat(bench.node.mostRunning).isEqualTo(2);
            if (journalKept) {
                bench.executor.apply(lend);
                assertThat(bench.outcomes())
                        .filteredOn(outcome -> outcome.startsWith("d1 "))
                        .hasSize(1);
                assertThat(bench.outcomes().contains("d1/end applied"))
                        .isEqualTo(bench.outcomes().contains("d1 applied"));
            }
        });
        assertThat(log.at(Level.SEVERE)).as("calls for an admin").noneMatch(line -> line.contains("loan"));
    }

    @ParameterizedTest
    @EnumSource
    void aMishapAtAnyStepLeavesNothingBehind(Mishap mishap) {
        atEachStep((bench, fuse) -> {
            Decision lend = bench.toLend("9", "1", "2");
            fuse.then(() -> {
                mishap.strike(bench.node);
                fuse.then(() -> {});
            });
            live(bench, lend, Course.BORROWER_ENDS);
            bench.node.down = false;
            List.of("3", "9").forEach(bench.node::end);
            bench.runFor(90);

            assertThat(bench.outcomes())
                    .filteredOn(outcome -> outcome.startsWith("d1 "))
                    .hasSize(1);
            bench.assertNothingIsLeft();
            if (mishap != Mishap.VICTIM_RESUMED) {
                assertThat(bench.node.mostRunning).isEqualTo(2);
            }
        });
    }

    private static void live(Bench bench, Decision lend, Course course) {
        bench.executor.apply(lend);
        bench.runFor(course == Course.BORROWER_NEVER_STARTS ? 31 : 3);
        if (course == Course.RECALLED) {
            bench.apply(Action.RECALL, "9", bench.loan);
            List.of("1", "2").forEach(bench.node::end);
        } else {
            bench.node.end("9");
        }
        bench.runFor(10);
    }

    private static void restartUntilTheEnd(Bench bench, Decision lend, Duration outage) {
        bench.clock.advance(outage);
        bench.restart();
        bench.executor.apply(lend);
        // Long enough to rule out a suspension that the dead executor had asked for.
        bench.runFor(70);
        assertOnlyJustifiedLoans(bench, bench.executor.openLoans());
        endWhatHoldsTheLoanOpen(bench);
        bench.runFor(10);
    }

    private static void restoreUntilTheEnd(Bench bench) {
        Restoration first = bench.restore(false);
        assertThat(first.problems()).isEmpty();
        assertOnlyJustifiedLoans(bench, first.loans());
        endWhatHoldsTheLoanOpen(bench);
        Restoration second = bench.restore(false);
        assertThat(second.problems()).isEmpty();
        assertThat(second.loans()).isEmpty();
    }

    private static void assertOnlyJustifiedLoans(Bench bench, List<OpenLoan> open) {
        FakeNode node = bench.node;
        assertThat(node.admitted).as("the way in").isEmpty();
        if (open.isEmpty()) {
            assertThat(node.fences).isEmpty();
            assertThat(node.tasks.values()).noneMatch(task -> task.state == SUSPENDED);
        } else {
            assertThat(node.state("9")).isIn(RUNNING, SUSPENDED);
            assertThat(node.state("1")).isNotEqualTo(node.state("9"));
        }
    }

    private static void endWhatHoldsTheLoanOpen(Bench bench) {
        (bench.node.state("9") == SUSPENDED ? List.of("1", "2") : List.of("9")).forEach(bench.node::end);
    }

    private static void atEachStep(BiConsumer<Bench, Fuse> story) {
        for (int step = 1; ; step++) {
            Bench bench = new Bench();
            Fuse fuse = new Fuse(step);
            bench.node.atEachStep = fuse;
            bench.aroundEachWrite = fuse;
            try {
                story.accept(bench, fuse);
            } catch (AssertionError e) {
                throw new AssertionError("At step " + step + ", after " + bench.node.effects + e.getMessage(), e);
            }
            if (fuse.left.get() > 0) {
                assertThat(step).as("places to break").isGreaterThan(50);
                return;
            }
        }
    }

    /** Once blown it stays so, so that no finally block can finish a dead executor's work. */
    private static final class Fuse implements Runnable {
        private final AtomicInteger left;
        private Runnable blow = () -> {};

        Fuse(int steps) {
            left = new AtomicInteger(steps);
        }

        void then(Runnable action) {
            blow = action;
        }

        @Override
        public void run() {
            if (left.decrementAndGet() <= 0) {
                blow.run();
            }
        }
    }
}
