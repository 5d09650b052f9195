package io.corewarden.executor.loan;

import static io.corewarden.bus.state.JobState.RUNNING;
import static io.corewarden.bus.state.JobState.SUSPENDED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.state.OpenLoan;
import io.corewarden.bus.state.OpenLoan.Phase;
import io.corewarden.executor.LogCapture;
import io.corewarden.executor.core.Restoration;
import io.corewarden.executor.journal.MemoryJournal;
import io.corewarden.executor.scheduler.JobStatus.Restraint;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.logging.Level;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RestoreTest {

    @AutoClose
    private final LogCapture log = new LogCapture();

    private final Bench bench = new Bench();
    private final FakeNode node = bench.node;

    @ParameterizedTest(name = "journal kept: {0}")
    @ValueSource(booleans = {true, false})
    void ourTimedSuspensionEndsAtOnceAndAnAdminsStays(boolean journalKept) {
        bench.startTimeout = Duration.ofHours(5);
        bench.apply(Action.SUSPEND, "1", null);
        node.move("2", SUSPENDED, Restraint.THEIRS);
        if (!journalKept) {
            bench.disk = new MemoryJournal();
        }

        Restoration done = bench.restore(false);

        assertThat(done.problems()).isEmpty();
        assertThat(node.state("1")).isEqualTo(RUNNING);
        assertThat(node.state("2")).isEqualTo(SUSPENDED);
        assertThat(node.timed).isEmpty();
        assertThat(log.at(Level.WARNING)).isEmpty();
        bench.restart();
        assertThat(bench.executor.outbox()).containsAll(done.outcomes());
        assertThat(bench.lastDetail()).contains("running again");
    }

    @Test
    void aSuspensionThatTheCrashInterruptedIsNotMadeAgainAtTheNextStart() {
        Decision suspend = bench.decision(Action.SUSPEND, node.subject("1"), null);
        node.atEachStep = () -> assertThat(node.effects).isEmpty();
        assertThatThrownBy(() -> bench.executor.apply(suspend)).isInstanceOf(AssertionError.class);
        node.atEachStep = () -> {};

        assertThat(bench.restore(false).problems()).isEmpty();
        bench.restart();
        bench.executor.apply(suspend);

        assertThat(node.effects).containsExactly("suspend 1", "plain resume 1");
    }

    @Test
    void aLoanWhoseBorrowerRunsIsShutRenewedAndLeftOpen() {
        bench.lend();
        node.schedule();

        Restoration done = bench.restore(false);

        assertThat(done.loans()).extracting(OpenLoan::phase).containsExactly(Phase.RUNNING);
        assertThat(done.problems()).isEmpty();
        assertThat(node.effects).endsWith("admit", "renew", "shut");
    }

    @Test
    void onRequestItIsRecalledAndALaterRunResumesTheBorrower() {
        bench.open();

        assertThat(bench.restore(true).loans()).extracting(OpenLoan::phase).containsExactly(Phase.RECALLED);
        assertThat(node.effects).endsWith("stop 9", "resume 1", "resume 2");

        node.end("1");
        node.end("2");
        assertThat(bench.restore(true).loans()).isEmpty();
        assertThat(node.state("9")).isEqualTo(RUNNING);
    }

    @Test
    void aSchedulerThatIsDownIsAProblemEvenWithAnEmptyJournal() {
        node.down = true;

        assertThat(bench.restore(false).problems()).singleElement().asString().contains("controller is down");
    }

    @Test
    void victimsWithoutRoomAreAProblemAndKeepTheirFence() {
        bench.lend();
        node.start("3");

        assertThat(bench.restore(false).problems()).singleElement().asString().contains("no room");
        assertThat(node.fences).hasSize(1);
    }

    @Test
    void aFullDiskIsAProblemThatKeepsNoVictimSuspended() {
        bench.lend();
        bench.aroundEachWrite = () -> {
            throw new UncheckedIOException("No space left on device", new IOException());
        };

        assertThat(bench.restore(false).problems()).contains("No space left on device");
        assertThat(node.effects).contains("resume 1", "resume 2", "clear");
    }
}
