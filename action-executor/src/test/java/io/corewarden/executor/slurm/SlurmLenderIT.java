package io.corewarden.executor.slurm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.corewarden.bus.decision.Loan;
import io.corewarden.bus.decision.Subject;
import io.corewarden.bus.state.Hazard;
import io.corewarden.bus.state.Job;
import io.corewarden.bus.state.Node;
import io.corewarden.executor.ExecutorSettings;
import io.corewarden.executor.command.ChildProcesses;
import io.corewarden.executor.command.Commands;
import io.corewarden.executor.scheduler.JobStatus.Restraint;
import io.corewarden.executor.scheduler.Lender;
import io.corewarden.executor.scheduler.Lender.Deal;
import io.corewarden.executor.scheduler.Listing;
import io.corewarden.executor.scheduler.RefusedException;
import io.corewarden.executor.scheduler.SchedulerException;
import io.corewarden.testing.NeedsSlurm;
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
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The steps of a loan on a real Slurm node of four two-thread cores, all taken by alice, who has more jobs queued. */
@NeedsSlurm
class SlurmLenderIT {

    private static final String SLEEP = "sleep 600";

    private static SlurmLab lab;
    private static int loans;

    private final List<String> onCore = new ArrayList<>();
    private SlurmScheduler slurm;
    private Lender lender;
    private String queued;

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
        slurm = new SlurmScheduler(ExecutorSettings.defaults().withSlurm(lab.binDirectory(), null));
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

    @Test
    void twoLoansTakeOnlyTheirVictimsCoresAndEndApart() throws Exception {
        lab.admin("scontrol", "update", "JobId=" + onCore.get(1), "AdminComment=ticket 7");
        Deal first = open(lab.sbatch("carol", SLEEP, "-c4"), 1, 3);
        String array = lab.sbatch("bob", SLEEP, "--array=4-9");
        assertThat(slurm.poll().jobs()).extracting(Job::id).contains(array + "_4", array + "_[5-9]");
        Deal second = open(array + "_4", 2);

        assertThat(cpusOf(first.borrower())).isEqualTo("2-3,6-7");
        assertThat(cpusOf(second.borrower())).isEqualTo("4-5");
        assertThat(lender.marked())
                .usingRecursiveComparison()
                .ignoringCollectionOrder()
                .isEqualTo(List.of(first, second));
        assertThat(slurm.marked()).isEmpty();
        assertThat(slurm.findJob(onCore.get(1)).orElseThrow().suspension()).isEqualTo(Restraint.OURS);
        assertThat(lender.hasRoomFor(first, onCore.get(1))).isFalse();
        assertThatThrownBy(() -> slurm.resume(job(onCore.get(1)))).hasMessageContaining("part of a loan");

        lab.admin("scancel", onCore.get(0));
        lab.awaitState(queued, "RUNNING");
        assertThat(cpusOf(queued)).isEqualTo("0-1");

        giveBack(first);
        assertThat(lender.marked()).containsExactly(second);
        assertThat(lab.admin("squeue", "-h", "-j", onCore.get(1), "-O", "admin_comment:99"))
                .isEqualTo("ticket 7");
        giveBack(second);
        assertNothingIsLeftAndTheNodeIsFull();
    }

    @Test
    @Tag("slow")
    void aLoanOfEveryCoreIsFencedAtOnceAndCanBeRecalled() throws Exception {
        Deal deal = deal(lab.sbatch("carol", SLEEP, "-c8"), 0, 1, 2, 3);
        assertThat(lender.fence(deal)).isTrue();
        open(deal);

        lender.stop(deal, deal.borrower());
        resumeVictims(deal);
        assertThat(lender.hasRoomFor(deal, deal.borrower())).isFalse();
        onCore.forEach(victim -> lab.admin("scancel", victim));
        until(() -> lender.hasRoomFor(deal, deal.borrower()));
        lender.resume(deal, deal.borrower());
        lender.clear(deal);

        assertThat(lab.stateOf(deal.borrower())).isEqualTo("RUNNING");
        assertNothingIsLeftAndTheNodeIsFull();
    }

    @Test
    @Tag("slow")
    void theListingSaysWhatEachJobNeedsAndAHopelessLoanTouchesNothing() throws Exception {
        String plain = lab.sbatch("carol", SLEEP, "-c2", "--mem=3G", "--constraint=fast&big", "-w", "node01");
        String huge = lab.sbatch("carol", SLEEP, "--mem=15G");
        List<String> blocked = Stream.of(
                        "--begin=now+1hour",
                        "--dependency=afterok:" + queued,
                        "--licenses=solver",
                        "--exclusive",
                        "--constraint=fast|big",
                        "--mem=0")
                .map(option -> lab.sbatch("carol", SLEEP, option))
                .toList();

        Listing listing = slurm.poll();
        assertThat(listing.nodes())
                .extracting(Node::features, Node::elastic, Node::unbookedMemoryBytes)
                .containsExactly(tuple(List.of("fast", "big"), false, 12_000L << 20));
        assertThat(job(plain).request())
                .extracting("memoryBytes", "features", "onlyNodes", "obstacle")
                .containsExactly(3L << 30, List.of("fast", "big"), List.of("node01"), null);
        assertThat(listing.jobs())
                .filteredOn(job -> job.request() != null && job.request().obstacle() != null)
                .extracting(Job::id)
                .containsExactlyInAnyOrderElementsOf(blocked);
        assertThat(listing.jobs()).flatExtracting(Job::hazards).doesNotContain(Hazard.values());

        assertRefused(deal(blocked.get(1), 0), "depends on another job");
        assertRefused(deal(huge, 0), "more memory");
        assertRefused(deal(lab.sbatch("carol", SLEEP, "-c4"), 0), "needs 2 cores");
        slurm.suspend(job(onCore.get(3)), Duration.ofMinutes(5));
        assertRefused(deal(plain, 0), "corewarden-fence-node01 has all of node01");
        assertThat(lender.marked()).isEmpty();
    }

    @Test
    @Tag("slow")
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
    @Tag("slow")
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
    @Tag("slow")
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
    @Tag("slow")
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
    @Tag("slow")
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
    @Tag("slow")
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
    @Tag("slow")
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
    @Tag("slow")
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
    @Tag("slow")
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

    private static Lender lenderWith(Commands commands) {
        return new SlurmScheduler(new Client(commands, lab.binDirectory(), null, System.getenv()), Clock.systemUTC())
                .lender()
                .orElseThrow();
    }

    private Deal deal(String borrower, int... cores) throws SchedulerException {
        List<Subject> victims = new ArrayList<>();
        for (int core : cores) {
            victims.add(
                    new Subject(onCore.get(core), job(onCore.get(core)).run().id(), "alice", "node01"));
        }
        return new Deal(new Loan("loan" + ++loans, "node01", victims), borrower);
    }

    private Deal open(String borrower, int... cores) throws SchedulerException {
        return open(deal(borrower, cores));
    }

    /** Each step is taken twice, as it may be after a crash. */
    private Deal open(Deal deal) throws SchedulerException {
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

    private void giveBack(Deal deal) throws SchedulerException {
        lab.admin("scancel", deal.borrower());
        lender.shut(deal);
        resumeVictims(deal);
        lender.clear(deal);
        lender.clear(deal);
    }

    private void resumeVictims(Deal deal) throws SchedulerException {
        for (Subject victim : deal.loan().victims()) {
            until(() -> lender.hasRoomFor(deal, victim.job()));
            lender.resume(deal, victim.job());
            lender.resume(deal, victim.job());
            assertThat(lab.stateOf(victim.job())).isEqualTo("RUNNING");
        }
    }

    private void assertRefused(Deal deal, String why) {
        assertThatThrownBy(() -> lender.fence(deal))
                .isInstanceOf(RefusedException.class)
                .hasMessageContaining(why);
    }

    /** If Slurm had lost count of a job, it would start the probe, or a job ahead of it. */
    private void assertNothingIsLeftAndTheNodeIsFull() throws SchedulerException {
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

    private Job job(String id) throws SchedulerException {
        return slurm.findJob(id).orElseThrow().job();
    }

    private static String cpusOf(String job) {
        return lab.admin("scontrol", "-d", "show", "job", job).replaceAll("(?s).* CPU_IDs=(\\S+) .*", "$1");
    }

    private static List<String> stoppedProcesses() {
        return lab.run("node01", "root", "sh", "-c", "grep -ls '^State:.T' /proc/[0-9]*/status | cut -d/ -f3")
                .output()
                .lines()
                .toList();
    }

    private static void until(Callable<Boolean> condition) {
        Awaitility.await()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(300))
                .atMost(Duration.ofMinutes(1))
                .until(condition);
    }
}
