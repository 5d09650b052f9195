package io.corewarden.executor.loan;

import static io.corewarden.bus.state.JobState.RUNNING;
import static io.corewarden.bus.state.JobState.SUSPENDED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Decision;
import io.corewarden.executor.LogCapture;
import io.corewarden.executor.scheduler.JobStatus.Restraint;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Late commands, a clock that is set back, and a disk that fills at the worst moment. */
class LoanMishapsTest {

    private static final Duration BACK = Duration.ofHours(-3);

    @AutoClose
    final LogCapture log = new LogCapture();

    private final Bench bench = new Bench();
    private final FakeNode node = bench.node;

    @Test
    void aSuspensionThatOutlivesTheExecutorThatAskedForItIsUndone() {
        giveUpOnStopping();
        bench.restart();
        bench.runFor(30);

        assertALateSuspensionIsUndone();
    }

    @Test
    void soIsOneThatAHungControllerServesWhenItWakes() {
        giveUpOnStopping();
        node.down = true;
        bench.runFor(600);
        node.down = false;
        bench.runFor(30);

        assertALateSuspensionIsUndone();
    }

    @Test
    void restoreWaitsForItToo() {
        giveUpOnStopping();
        Instant lands = bench.clock.instant().plusSeconds(45);
        node.atEachStep = () -> {
            if (bench.clock.instant().isAfter(lands) && !node.effects.contains("resume 2")) {
                node.move("2", SUSPENDED, Restraint.OURS);
            }
        };

        assertThat(bench.restore(false).problems()).isEmpty();
        assertThat(node.effects).endsWith("resume 2", "clear");
    }

    @Test
    void theWaitEndsEvenIfTheFenceCannotBeRenewed() {
        giveUpOnStopping();
        node.failing.add("renew");
        bench.restart();
        bench.runFor(90);

        bench.assertNothingIsLeft();
    }

    @Test
    void aLendFromTheFutureExpiresEvenIfTheClockIsSetDuringItsChecks() {
        bench.runFor(1);
        Decision lend = bench.toLend("9", "1", "2");
        node.atEachStep = () -> bench.clock.advance(BACK);
        bench.executor.apply(lend);

        assertThat(bench.outcomes()).containsExactly("d1 expired");
        assertThat(node.effects).isEmpty();
    }

    @ParameterizedTest(name = "restarted: {0}")
    @ValueSource(booleans = {false, true})
    void aClockSetBackKeepsNoVictimWaitingForABorrowerThatDoesNotStart(boolean restarted) {
        node.startsBorrowers = false;
        bench.lend();
        bench.clock.advance(BACK);
        if (restarted) {
            bench.restart();
        }
        bench.runFor(5);

        assertThat(bench.outcomes()).containsExactly("d1 failed");
        bench.assertNothingIsLeft();
    }

    @Test
    void norDoesItLetAFenceLapse() {
        bench.open();
        bench.runFor(20);
        bench.clock.advance(BACK);
        bench.runFor(90);

        assertThat(node.effects).contains("renew");
    }

    @ParameterizedTest(name = "the loan ends meanwhile: {0}")
    @ValueSource(booleans = {false, true})
    void aRecallWhoseOutcomeTheDiskDidNotTakeGetsItLater(boolean ends) {
        bench.open();
        bench.aroundEachWrite = () -> {
            if (node.effects.contains("stop 9")) {
                throw new UncheckedIOException(new IOException("No space left on device"));
            }
        };
        assertThatThrownBy(() -> bench.apply(Action.RECALL, "9", bench.loan)).hasMessageContaining("No space");
        if (ends) {
            node.end("9");
            assertThatThrownBy(() -> bench.runFor(10)).hasMessageContaining("No space");
        }
        bench.aroundEachWrite = () -> {};
        bench.runFor(20);

        assertThat(bench.outcomes()).containsOnlyOnce(ends ? "d2 failed" : "d2 applied");
    }

    private void giveUpOnStopping() {
        node.failing.add("stop 2");
        bench.lend();
        bench.runFor(5);
        assertThat(node.effects).endsWith("shut", "resume 1");
    }

    private void assertALateSuspensionIsUndone() {
        assertThat(node.fences).as("the marks that make it ours").hasSize(1);
        node.move("2", SUSPENDED, Restraint.OURS);
        bench.runFor(10);
        assertThat(node.state("2")).isEqualTo(RUNNING);
        bench.assertNothingIsLeft();
    }
}
