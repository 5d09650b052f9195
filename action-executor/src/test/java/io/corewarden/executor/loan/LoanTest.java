package io.corewarden.executor.loan;

import static io.corewarden.bus.state.JobState.QUEUED;
import static io.corewarden.bus.state.JobState.RUNNING;
import static io.corewarden.bus.state.JobState.SUSPENDED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Mode;
import io.corewarden.bus.state.JobState;
import io.corewarden.bus.state.OpenLoan;
import io.corewarden.bus.state.OpenLoan.Phase;
import io.corewarden.executor.LogCapture;
import io.corewarden.executor.scheduler.JobStatus.Restraint;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Collections;
import java.util.Set;
import java.util.function.Consumer;
import java.util.logging.Level;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class LoanTest {

    @AutoClose
    private final LogCapture log = new LogCapture();

    private final Bench bench = new Bench();
    private final FakeNode node = bench.node;

    @Test
    void aSchedulerThatResumesInItsOwnTimeIsTendedAndRaisesNoAlert() {
        node.resumesLater = true;
        bench.open();
        node.end("9");
        node.timesTended = 0;

        bench.runFor(60);

        assertThat(node.timesTended).isGreaterThan(Machine.TRIES);
        assertThat(bench.executor.alerts()).isEmpty();
        assertThat(bench.poll()).extracting(OpenLoan::phase).containsExactly(Phase.RETURNING);
    }

    @Test
    void theJournalClaimsARunOnlyWhileTheLoanKeepsItSuspended() {
        String run = node.subject("1").run();
        assertThat(node.journal.has("1", run)).isFalse();

        bench.open();
        assertThat(node.journal.has("1", run)).isTrue();
        assertThat(node.journal.has("1", "a later run")).isFalse();

        node.end("9");
        bench.runFor(10);
        assertThat(node.journal.has("1", run)).isFalse();
    }

    @Test
    void theBorrowerRunsInItsVictimsPlaceAndTheyComeBackBeforeAnyQueuedJob() {
        assertThat(bench.lend()).isEmpty();
        assertThat(bench.poll()).extracting(OpenLoan::phase).containsExactly(Phase.OPENING);

        bench.runFor(1);
        assertThat(node.effects).containsExactly("fence", "stop 1", "stop 2", "admit", "shut");
        assertThat(bench.outcomes()).containsExactly("d1 applied");
        assertThat(bench.poll()).singleElement().satisfies(loan -> {
            assertThat(loan.phase()).isEqualTo(Phase.RUNNING);
            assertThat(loan.borrower()).isEqualTo(node.subject("9"));
        });

        node.end("9");
        bench.runFor(10);
        assertThat(node.effects).endsWith("resume 1", "resume 2", "clear");
        assertThat(node.state("3")).isEqualTo(QUEUED);
        assertThat(bench.outcomes()).containsExactly("d1 applied", "d1/end applied");
        bench.assertNothingIsLeft();
    }

    @Test
    void aRepeatedDecisionOpensNoSecondLoan() {
        Decision lend = bench.toLend("9", "1", "2");
        bench.executor.apply(lend);

        assertThat(bench.executor.apply(lend)).isEmpty();
        assertThat(node.effects).containsOnlyOnce("fence");
    }

    @Test
    void theRailsStopALoanBeforeItTouchesAnything() {
        assertUntouched("observed", "Observe mode", b -> b.mode = Mode.OBSERVE, b -> {});
        assertUntouched("expired", "expired", b -> {}, b -> b.clock.advance(Duration.ofMinutes(3)));
        assertUntouched("expired", "expired", b -> b.startTimeout = Duration.ZERO, b -> {});
        assertUntouched("failed", "controller is down", b -> {}, b -> b.node.down = true);
        assertSkipped("not enforcing", b -> b.refusal = "the bus is open to anybody");
        assertSkipped("lend is not among", b -> {
            b.settings = b.settings.withAllowedActions(Set.of(Action.SUSPEND));
            b.restart();
        });
        assertSkipped("Job 9 has ended", b -> b.node.end("9"));
        assertSkipped("no longer waiting", b -> b.node.move("9", JobState.HELD, Restraint.NONE));
        assertSkipped("another user", b -> b.node.tasks.get("9").user = "bob");
        assertSkipped("Job 2 has ended", b -> b.node.end("2"));
        assertSkipped("no longer in the run", b -> b.node.start("2"));
        assertSkipped("suspended, not running", b -> b.node.move("2", SUSPENDED, Restraint.THEIRS));
        assertSkipped("does not run on node01", b -> b.node.tasks.get("2").node = "node02");
    }

    @Test
    void termsThatMakeNoSenseAreSkipped() {
        bench.executor.apply(bench.toLend("9"));
        assertThat(bench.lastDetail()).contains("no job to suspend");
        bench.executor.apply(bench.toLend("9", "1", "1"));
        assertThat(bench.lastDetail()).contains("job 1 twice");
        bench.apply(Action.LEND, "9", null);
        assertThat(bench.lastDetail()).contains("names no loan");
        assertThat(node.effects).isEmpty();
    }

    @Test
    void aJobIsInOneLoanAtATime() {
        bench.lend();
        bench.executor.apply(bench.toLend("3", "1"));

        assertThat(bench.lastDetail()).isEqualTo("Job 1 is in another loan.");
    }

    @Test
    void aLoanThatTheLenderRefusesIsSkippedWithItsReason() {
        node.refusesToFence = "The borrower wants more memory than is free.";
        bench.lend();

        assertThat(bench.outcomes()).containsExactly("d1 skipped");
        assertThat(bench.lastDetail()).contains("more memory");
        bench.assertNothingIsLeft();
    }

    @Test
    void nobodyIsSuspendedUntilTheFenceIsCertainAndOtherActionsGoOnMeanwhile() {
        node.fenceIsCertain = false;
        bench.lend();
        bench.runFor(5);
        bench.apply(Action.TERMINATE, "3", null);
        assertThat(node.effects).containsOnly("fence", "terminate 3");

        node.fenceIsCertain = true;
        bench.runFor(2);
        assertThat(bench.outcomes()).containsExactly("d2 applied", "d1 applied");
    }

    @Test
    void aBorrowerThatDoesNotStartIsGivenUpAndEachFailureDoublesTheRest() {
        node.startsBorrowers = false;
        bench.lend();
        bench.runFor(30);
        assertThat(bench.lastDetail()).isEqualTo("The borrower did not start in time. The loan was undone.");
        bench.assertNothingIsLeft();

        bench.lend();
        bench.runFor(60);
        bench.lend();
        bench.runFor(30 + 119);
        bench.lend();
        assertThat(bench.outcomes()).containsExactly("d1 failed", "d2 skipped", "d3 failed", "d4 skipped");
        assertThat(bench.lastDetail()).contains("none is tried for another");
    }

    @Test
    void aFarStartTimeoutIsCutToTenMinutes() {
        node.startsBorrowers = false;
        bench.startTimeout = Duration.ofDays(1);
        bench.lend();
        bench.runFor(600);

        assertThat(bench.outcomes()).containsExactly("d1 failed");
        bench.assertNothingIsLeft();
    }

    @Test
    void aBorrowerThatStartsAsTheLoanIsGivenUpKeepsIt() {
        node.startsBorrowers = false;
        bench.lend();
        bench.runFor(29);
        node.atEachStep = () -> {
            if (node.effects.contains("shut") && node.state("9") == QUEUED) {
                node.start("9");
            }
        };
        bench.runFor(1);

        assertThat(bench.outcomes()).containsExactly("d1 applied");
        assertThat(node.mostRunning).isEqualTo(2);
    }

    @Test
    void aBorrowerThatStartsElsewhereUndoesTheLoan() {
        bench.lend();
        node.tasks.get("9").node = "node02";
        bench.runFor(1);

        assertThat(bench.lastDetail()).startsWith("The borrower started on another node.");
        bench.assertNothingIsLeft();
    }

    @Test
    void anIntruderUndoesTheLoanAndTheFenceStaysUntilTheLastVictimHasRoom() {
        bench.lend();
        node.start("3");
        bench.runFor(10);
        assertThat(node.effects).endsWith("shut", "resume 1");

        bench.runFor(200);
        assertThat(node.fences).hasSize(1);
        assertThat(bench.executor.alerts()).singleElement().asString().contains("other jobs hold the CPUs of 2");
        assertThat(log.at(Level.SEVERE)).containsOnlyOnceElementsOf(bench.executor.alerts());

        node.end("3");
        bench.runFor(10);
        assertThat(bench.outcomes()).containsExactly("d1/alert failed", "d1 failed");
        assertThat(bench.lastDetail()).startsWith("Job 3 took the CPUs");
        assertThat(node.mostRunning).isEqualTo(2);
        bench.assertNothingIsLeft();
    }

    @Test
    void aJobThatStartsOnOtherCpusOfAWideNodeIsNoIntruder() {
        node.cpus = 3;
        node.startsBorrowers = false;
        bench.lend();
        node.start("3");
        bench.runFor(15);
        node.startsBorrowers = true;
        bench.runFor(1);

        assertThat(bench.outcomes()).containsExactly("d1 applied");
    }

    @Test
    void aSuspensionThatTakesEffectAfterItWasGivenUpIsStillUndone() {
        node.failing.add("stop 2");
        bench.lend();
        bench.runFor(20);
        node.move("2", SUSPENDED, Restraint.OURS);
        bench.runFor(60);

        assertThat(node.effects).doesNotContain("admit");
        assertThat(bench.outcomes()).containsExactly("d1 failed");
        bench.assertNothingIsLeft();
    }

    @Test
    void aResumeThatDoesNotWorkIsRetriedThenAlertedAndHoldsUpNoOtherVictim() {
        bench.open();
        node.ignored.add("resume 1");
        node.end("9");
        bench.runFor(20);
        assertThat(node.state("2")).isEqualTo(RUNNING);
        assertThat(bench.executor.alerts()).singleElement().asString().contains("job 1, but shows no effect");

        node.ignored.clear();
        bench.runFor(10);
        assertThat(bench.outcomes()).containsExactly("d1 applied", "d1/alert failed", "d1/end applied");
        bench.assertNothingIsLeft();
    }

    @Test
    void aFenceThatIsNotReallyGoneKeepsTheLoanOpen() {
        bench.open();
        node.ignored.add("clear");
        node.end("9");
        bench.runFor(20);

        assertThat(bench.executor.alerts()).singleElement().asString().contains("still shows the loan's marks");
    }

    @Test
    void aFenceThatCannotBeRenewedIsAlertedAndDelaysNoReturn() {
        bench.open();
        node.failing.add("renew");
        bench.runFor(150);
        assertThat(bench.executor.alerts()).singleElement().asString().contains("could not be renewed");

        node.end("9");
        bench.runFor(10);
        bench.assertNothingIsLeft();
    }

    @Test
    void aVictimComesBackEarlyWhenThereIsRoom() {
        bench.open();
        node.cpus = 3;
        bench.runFor(10);

        assertThat(node.state("1")).isEqualTo(RUNNING);
        assertThat(node.state("2")).isEqualTo(SUSPENDED);
    }

    @Test
    void theRoomThatABorrowerLeavesGoesToItsOwnVictims() {
        node.submit("7", "carol", 1);
        node.submit("8", "carol", 1);
        bench.executor.apply(bench.toLend("7", "1"));
        bench.executor.apply(bench.toLend("8", "2"));
        bench.runFor(20);
        assertThat(bench.outcomes()).containsExactly("d1 applied", "d2 applied");

        node.end("8");
        bench.runFor(10);
        assertThat(node.state("1")).isEqualTo(SUSPENDED);
        assertThat(node.state("2")).isEqualTo(RUNNING);
    }

    @Test
    void noVictimResumesIntoTheRoomMadeForAnotherBorrower() {
        node.submit("7", "carol", 1);
        node.submit("8", "carol", 1);
        bench.executor.apply(bench.toLend("7", "1"));
        bench.runFor(2);
        node.startsBorrowers = false;
        bench.executor.apply(bench.toLend("8", "2"));
        bench.runFor(20);

        assertThat(node.state("1")).isEqualTo(SUSPENDED);
    }

    @Test
    void aRecallSuspendsTheBorrowerUntilItsVictimsHaveEnded() {
        bench.open();
        bench.apply(Action.RECALL, "9", bench.loan);
        assertThat(node.effects).endsWith("stop 9", "resume 1", "resume 2");
        assertThat(bench.poll()).extracting(OpenLoan::phase).containsExactly(Phase.RECALLED);

        node.end("1");
        bench.runFor(20);
        assertThat(node.state("9")).isEqualTo(SUSPENDED);
        node.end("2");
        bench.runFor(10);
        assertThat(node.state("9")).isEqualTo(RUNNING);
        assertThat(bench.outcomes()).containsExactly("d1 applied", "d2 applied", "d1/end applied");
        bench.assertNothingIsLeft();
    }

    @Test
    void aRecallThatDoesNotWorkLeavesTheLoanRunning() {
        bench.open();
        node.ignored.add("stop 9");
        bench.apply(Action.RECALL, "9", bench.loan);
        bench.runFor(10);

        assertThat(bench.outcomes()).containsExactly("d1 applied", "d2 failed");
        assertThat(bench.poll()).extracting(OpenLoan::phase).containsExactly(Phase.RUNNING);
    }

    @Test
    void aVictimThatStillBurnsCpuIsStoppedAgainUnlessSomebodyResumedIt() {
        bench.settings = bench.settings.withAllowedActions(Set.of(Action.LEND));
        bench.restart();
        bench.open();
        node.move("2", RUNNING, Restraint.NONE);
        bench.apply(Action.SUSPEND, "1", bench.loan);
        bench.apply(Action.SUSPEND, "2", bench.loan);

        assertThat(node.effects).endsWith("shut", "stop 1");
        assertThat(bench.outcomes()).containsExactly("d1 applied", "d2 applied", "d3 skipped");
        assertThat(bench.executor.openSuspensions()).isZero();
    }

    @Test
    void anotherPolicyMayEndALoansJobsButNotSuspendOrResumeThem() {
        bench.open();
        bench.apply(Action.RESUME, "1", null);
        bench.apply(Action.SUSPEND, "9", null);
        bench.apply(Action.TERMINATE, "1", null);
        bench.apply(Action.REQUEUE, "9", null);
        bench.runFor(1);

        assertThat(bench.outcomes())
                .containsExactly(
                        "d1 applied", "d2 skipped", "d3 skipped", "d4 applied", "d5 applied", "d1/end applied");
        bench.assertNothingIsLeft();
    }

    @Test
    void whatAnAdminSuspendedStaysSuspendedAndKeepsItsCpus() {
        bench.open();
        node.move("9", SUSPENDED, Restraint.THEIRS);
        node.move("1", SUSPENDED, Restraint.THEIRS);
        bench.runFor(100);
        assertThat(node.state("2")).isEqualTo(SUSPENDED);

        node.end("9");
        bench.runFor(10);
        assertThat(node.state("1")).isEqualTo(SUSPENDED);
        bench.assertNothingIsLeft();
    }

    @Test
    void anOpenLoanCostsAFewCommandsAMinuteAndTheSweeperLeavesItAlone() {
        bench.open();
        bench.runFor(20);
        node.calls = 0;
        bench.runFor(3600);

        assertThat(node.calls - 360).as("calls beside the polls").isLessThan(7 * 60);
        assertThat(Collections.frequency(node.effects, "renew")).isBetween(55, 61);
        assertThat(node.state("1")).isEqualTo(SUSPENDED);
    }

    @Test
    void oneTickCatchesUpWithAClockThatJumps() {
        bench.lend();
        assertThat(bench.executor.nextDue()).hasValue(bench.clock.instant().plusMillis(400));
        bench.runFor(1);
        assertThat(bench.executor.nextDue()).isEmpty();

        bench.clock.advance(Duration.ofDays(9));
        node.end("9");
        bench.executor.tick();
        bench.assertNothingIsLeft();
    }

    @Test
    void aPollThatShowsTheBorrowerGoneMakesTheLoanDue() {
        bench.open();
        node.end("9");
        bench.poll();

        assertThat(bench.executor.nextDue()).hasValue(bench.clock.instant());
    }

    @Test
    void aListingThatShowsSuspendedVictimsShowsTheirLoanThoughItClosedMeanwhile() {
        bench.open();
        node.duringPoll = () -> {
            node.end("9");
            bench.clock.advance(Duration.ofMinutes(1));
            bench.executor.tick();
        };

        assertThat(bench.poll()).extracting(OpenLoan::phase).containsExactly(Phase.RUNNING);
        assertThat(bench.executor.takeLoanChange()).isTrue();
        assertThat(bench.poll()).isEmpty();
        assertThat(bench.executor.takeLoanChange()).isFalse();
    }

    @Test
    void aFullDiskKeepsNoVictimSuspended() {
        bench.open();
        bench.aroundEachWrite = () -> {
            throw new UncheckedIOException(new IOException("No space left on device"));
        };
        node.end("9");
        assertThatThrownBy(() -> bench.runFor(10)).hasMessageContaining("No space");
        assertThat(node.effects).endsWith("resume 1", "resume 2", "clear");

        bench.aroundEachWrite = () -> {};
        bench.runFor(10);
        assertThat(bench.outcomes()).containsExactly("d1 applied", "d1/end applied");
    }

    private static void assertSkipped(String why, Consumer<Bench> sinceTheDecision) {
        assertUntouched("skipped", why, bench -> {}, sinceTheDecision);
    }

    private static void assertUntouched(String status, String why, Consumer<Bench> before, Consumer<Bench> since) {
        Bench bench = new Bench();
        before.accept(bench);
        Decision lend = bench.toLend("9", "1", "2");
        since.accept(bench);
        bench.executor.apply(lend);

        assertThat(bench.outcomes()).containsExactly("d1 " + status);
        assertThat(bench.lastDetail()).contains(why);
        assertThat(bench.node.effects).isEmpty();
    }

    @Test
    void aBorrowerThatItsOwnerSuspendedCanStillBeRecalledAndIsNotResumedByUs() {
        bench.open();
        node.move("9", SUSPENDED, Restraint.THEIRS);
        bench.apply(Action.RECALL, "9", bench.loan);
        bench.runFor(20);

        assertThat(node.effects).contains("resume 1", "resume 2").doesNotContain("stop 9", "resume 9");
        assertThat(bench.outcomes()).containsExactly("d1 applied", "d2 applied", "d1/end applied");
    }
}
