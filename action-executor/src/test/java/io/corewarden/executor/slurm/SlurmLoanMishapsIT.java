package io.corewarden.executor.slurm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.corewarden.executor.command.ChildProcesses;
import io.corewarden.executor.command.Commands;
import io.corewarden.executor.scheduler.JobStatus.Restraint;
import io.corewarden.executor.scheduler.Lender.Deal;
import io.corewarden.executor.scheduler.RefusedException;
import io.corewarden.testing.NeedsSlurm;
import io.corewarden.testing.SlurmLab;
import java.time.Duration;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Loans in which an admin, an owner or Slurm itself gets in the way. */
@NeedsSlurm
@Tag("slow")
class SlurmLoanMishapsIT extends OnFullSlurmNode {

    @Test
    void aFenceThatLandsOnTheWrongCoresGivesWayToOneOfTheWholeNode() throws Exception {
        Commands real = new ChildProcesses(Duration.ofSeconds(30));
        Commands withoutPads = (argv, environment) ->
                argv.toString().contains("-pad") ? new Commands.Result(0, "", "") : real.run(argv, environment);
        lender = lenderWith(withoutPads);

        Deal deal = open(lab.sbatch("carol", SLEEP), 2);

        assertThat(lab.admin("scontrol", "show", "reservations")).contains("CoreCnt=4");
        giveBack(deal);
        assertNothingIsLeftAndTheNodeIsFull();
    }

    @Test
    void aVictimWaitsBehindANewFenceForAJobThatCameInWhenTheOldOneRanOut() throws Exception {
        Deal deal = open(lab.sbatch("carol", SLEEP), 2);
        String next = lab.sbatch("alice", SLEEP);
        lab.admin("scontrol", "update", "ReservationName=" + LoanFences.name(deal), "EndTime=now+2");
        lab.admin("scancel", deal.borrower());
        lab.awaitState(queued, "RUNNING");

        assertThat(lender.hasRoomFor(deal, onCore.get(2))).isFalse();
        lab.admin("scancel", queued);
        giveBack(deal);

        queued = next;
        assertNothingIsLeftAndTheNodeIsFull();
    }

    @Test
    void renewalKeepsTheCoresAndStopsShortOfALaterReservation() throws Exception {
        lab.admin(
                "scontrol",
                "create",
                "reservation",
                "ReservationName=course",
                "Nodes=node01",
                "Users=bob",
                "StartTime=now+60minutes",
                "Duration=60",
                "Flags=IGNORE_JOBS");
        Deal deal = open(lab.sbatch("carol", SLEEP, "--time=5"), 2);
        assertThat(lab.admin("scontrol", "show", "reservation", LoanFences.name(deal)))
                .contains("Duration=00:10:00");
        lab.admin("scontrol", "delete", "ReservationName=course");

        lender.renew(deal);

        assertThat(lab.admin("scontrol", "show", "reservation", LoanFences.name(deal)))
                .contains("Duration=02:0", "CoreIDs=2");
        giveBack(deal);
        assertNothingIsLeftAndTheNodeIsFull();
    }

    @Test
    void aVictimThatWasWokenIsStoppedAgainAndSlurmsCountStaysRight() throws Exception {
        Deal deal = open(lab.sbatch("carol", SLEEP), 2);
        until(() -> !stoppedProcesses().isEmpty());
        stoppedProcesses().forEach(pid -> lab.run("node01", "alice", "kill", "-CONT", pid));
        assertThat(stoppedProcesses()).isEmpty();

        lender.stop(deal, onCore.get(2));

        until(() -> !stoppedProcesses().isEmpty());
        assertThat(slurm.findJob(onCore.get(2)).orElseThrow().suspension()).isEqualTo(Restraint.OURS);
        giveBack(deal);
        assertNothingIsLeftAndTheNodeIsFull();
    }

    @Test
    void aRequeuedVictimIsReleasedAndOneThatAnAdminSuspendedAnewIsLeftAlone() throws Exception {
        Deal deal = open(lab.sbatch("carol", SLEEP, "-c4"), 0, 1);
        assertThat(lab.run(SlurmLab.HEAD, "alice", "scontrol", "requeue", onCore.get(0))
                        .exitCode())
                .isZero();
        lab.awaitState(onCore.get(0), "PENDING");
        lab.admin("scancel", deal.borrower());
        lab.admin("scontrol", "resume", onCore.get(1));
        lab.admin("sleep", "1.1");
        lab.admin("scontrol", "suspend", onCore.get(1));

        lender.resume(deal, onCore.get(0));
        lender.resume(deal, onCore.get(1));
        lender.clear(deal);

        assertThat(slurm.findJob(onCore.get(0)).orElseThrow().hold()).isEqualTo(Restraint.NONE);
        assertThat(lab.stateOf(onCore.get(1))).isEqualTo("SUSPENDED");
        assertThat(lender.marked()).isEmpty();
    }

    @Test
    void aBorrowerThatNeedsAnIdleCoreTooGetsItAndNoSuspensionTakesTheNodeMeanwhile() throws Exception {
        lab.admin("scancel", queued, onCore.get(1));
        lab.awaitState(onCore.get(1), "CANCELLED");
        Deal deal = open(lab.sbatch("carol", SLEEP, "-c4"), 3);

        assertThat(cpusOf(deal.borrower())).isEqualTo("2-3,6-7");
        assertThatThrownBy(() -> slurm.suspend(job(onCore.get(0)), Duration.ofMinutes(5)))
                .isInstanceOf(RefusedException.class);
        giveBack(deal);
        assertThat(lab.reservations()).isEmpty();
    }

    @Test
    void aBorrowerThatIsCancelledBeforeItIsLetInLetsNobodyElseIn() throws Exception {
        Deal deal = deal(lab.sbatch("carol", SLEEP), 0);
        until(() -> lender.fence(deal));
        lender.stop(deal, onCore.get(0));
        lab.admin("scancel", deal.borrower());

        lender.admit(deal);
        giveBack(deal);

        assertNothingIsLeftAndTheNodeIsFull();
    }

    @Test
    void aBorrowerIsTakenOutOfAFenceThatAnAdminsReservationHasFrozen() throws Exception {
        Deal deal = deal(lab.sbatch("carol", SLEEP), 0);
        until(() -> lender.fence(deal));
        lender.stop(deal, onCore.get(0));
        lender.admit(deal);
        lab.awaitState(deal.borrower(), "RUNNING");
        lab.admin(
                "scontrol",
                "create",
                "reservation",
                "ReservationName=repair",
                "Nodes=node01",
                "Users=root",
                "StartTime=now",
                "Duration=60",
                "Flags=IGNORE_JOBS");

        lender.shut(deal);

        assertThat(lab.admin("squeue", "-h", "-j", deal.borrower(), "-o", "%v")).isEqualTo("(null)");
        giveBack(deal);
        assertThat(lab.reservations()).containsExactly("repair");
    }

    @Test
    void anArrayTaskThatDoesNotStartIsLeftQueuedAndUnmarked() throws Exception {
        String array = lab.sbatch("carol", SLEEP, "--array=4-9");
        Deal deal = deal(array + "_4", 0);
        until(() -> lender.fence(deal));
        lender.admit(deal);
        assertThat(lender.marked()).containsExactly(deal);

        lender.clear(deal);

        assertThat(lab.admin("squeue", "-hr", "-j", array, "-O", "State,Reservation,admin_comment")
                        .lines())
                .hasSize(6)
                .allMatch(task -> task.matches("PENDING +\\(null\\) *(\\(null\\))? *"));
        assertNothingIsLeftAndTheNodeIsFull();
    }
}
