package io.corewarden.executor.slurm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.corewarden.bus.decision.Loan;
import io.corewarden.bus.decision.Subject;
import io.corewarden.bus.state.Job;
import io.corewarden.executor.ExecutorSettings;
import io.corewarden.executor.command.ChildProcesses;
import io.corewarden.executor.command.Commands;
import io.corewarden.executor.scheduler.Lender;
import io.corewarden.executor.scheduler.Lender.Deal;
import io.corewarden.executor.scheduler.RefusedException;
import io.corewarden.executor.scheduler.SchedulerException;
import io.corewarden.testing.SlurmLab;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;

/** A real Slurm node of four two-thread cores, all taken by alice, who has more jobs queued. */
abstract class OnFullSlurmNode {

    static final String SLEEP = "sleep 600";

    static SlurmLab lab;
    private static int loans;

    final List<String> onCore = new ArrayList<>();
    SlurmScheduler slurm;
    Lender lender;
    String queued;

    @BeforeAll
    static void up() throws IOException {
        lab = SlurmLab.builder()
                .hosts(1)
                .conf(
                        "SchedulerParameters=bf_interval=1,sched_interval=1,batch_sched_delay=0,sched_min_interval=0",
                        "NodeName=node01 Sockets=2 CoresPerSocket=2 ThreadsPerCore=2 RealMemory=16000 Features=fast,big",
                        "Licenses=solver:1")
                .up();
    }

    @AfterAll
    static void down() throws IOException {
        lab.close();
    }

    @BeforeEach
    void fillTheNode() {
        slurm = new SlurmScheduler(
                new Client(
                        new ChildProcesses(ExecutorSettings.defaults().commandDeadline()),
                        lab.binDirectory(),
                        null,
                        System.getenv()),
                Clock.systemUTC());
        lender = slurm.lender().orElseThrow();
        String array = lab.sbatch("alice", SLEEP, "--array=0-3");
        until(() -> lab.admin("squeue", "-h", "-t", "R").lines().count() == 4);
        List<String> tasks =
                Stream.of(0, 1, 2, 3).map(task -> array + "_" + task).toList();
        for (String cpus : List.of("0-1", "2-3", "4-5", "6-7")) {
            tasks.stream().filter(task -> cpusOf(task).equals(cpus)).forEach(onCore::add);
        }
        queued = lab.sbatch("alice", SLEEP);
    }

    @AfterEach
    void emptyTheCluster() {
        lab.admin("scancel", "--partition=batch");
        until(() -> lab.admin("squeue", "-h").isEmpty());
        lab.reservations().forEach(name -> lab.admin("scontrol", "delete", "ReservationName=" + name));
    }

    static Lender lenderWith(Commands commands) {
        return new SlurmScheduler(new Client(commands, lab.binDirectory(), null, System.getenv()), Clock.systemUTC())
                .lender()
                .orElseThrow();
    }

    Deal deal(String borrower, int... cores) throws SchedulerException {
        List<Subject> victims = new ArrayList<>();
        for (int core : cores) {
            victims.add(
                    new Subject(onCore.get(core), job(onCore.get(core)).run().id(), "alice", "node01"));
        }
        return new Deal(new Loan("loan" + ++loans, "node01", victims), borrower);
    }

    Deal open(String borrower, int... cores) throws SchedulerException {
        return open(deal(borrower, cores));
    }

    /** Each step is taken twice, as it may be after a crash. */
    Deal open(Deal deal) throws SchedulerException {
        until(() -> lender.fence(deal));
        assertThat(lender.fence(deal)).isTrue();
        for (Subject victim : deal.loan().victims()) {
            lender.stop(deal, victim.job());
            lender.stop(deal, victim.job());
        }
        lender.admit(deal);
        lender.admit(deal);
        lab.awaitState(deal.borrower(), "RUNNING");
        lender.shut(deal);
        lender.shut(deal);
        assertThat(lab.admin("squeue", "-h", "-j", deal.borrower(), "-o", "%v")).isEqualTo("(null)");
        return deal;
    }

    void giveBack(Deal deal) throws SchedulerException {
        lab.admin("scancel", deal.borrower());
        lender.shut(deal);
        resumeVictims(deal);
        lender.clear(deal);
        lender.clear(deal);
    }

    void resumeVictims(Deal deal) throws SchedulerException {
        for (Subject victim : deal.loan().victims()) {
            until(() -> lender.hasRoomFor(deal, victim.job()));
            lender.resume(deal, victim.job());
            lender.resume(deal, victim.job());
            assertThat(lab.stateOf(victim.job())).isEqualTo("RUNNING");
        }
    }

    void assertRefused(Deal deal, String why) {
        assertThatThrownBy(() -> lender.fence(deal))
                .isInstanceOf(RefusedException.class)
                .hasMessageContaining(why);
    }

    /** If Slurm had lost count of a job, it would start the probe, or a job ahead of it. */
    void assertNothingIsLeftAndTheNodeIsFull() throws SchedulerException {
        assertThat(lab.reservations()).isEmpty();
        assertThat(lender.marked()).isEmpty();
        assertThat(lab.run(SlurmLab.HEAD, "root", "srun", "--immediate=2", "true")
                        .exitCode())
                .isNotZero();
        assertThat(lab.admin("squeue", "-h", "-t", "R", "-o", "%C")
                        .lines()
                        .mapToInt(Integer::parseInt)
                        .sum())
                .isEqualTo(8);
        assertThat(lab.admin("sinfo", "-h", "-o", "%C")).isEqualTo("8/0/0/8");
    }

    Job job(String id) throws SchedulerException {
        return slurm.findJob(id).orElseThrow().job();
    }

    static String cpusOf(String job) {
        return lab.admin("scontrol", "-d", "show", "job", job).replaceAll("(?s).* CPU_IDs=(\\S+) .*", "$1");
    }

    static List<String> stoppedProcesses() {
        return lab.run("node01", "root", "sh", "-c", "grep -ls '^State:.T' /proc/[0-9]*/status | cut -d/ -f3")
                .output()
                .lines()
                .toList();
    }

    static void until(Callable<Boolean> condition) {
        Awaitility.await()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(300))
                .atMost(Duration.ofMinutes(1))
                .until(condition);
    }
}
