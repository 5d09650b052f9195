package io.corewarden.executor.pbs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Loan;
import io.corewarden.bus.decision.Mode;
import io.corewarden.bus.decision.Outcome;
import io.corewarden.bus.decision.Subject;
import io.corewarden.bus.state.Job;
import io.corewarden.bus.state.Job.Placement;
import io.corewarden.bus.state.Node;
import io.corewarden.executor.ExecutorSettings;
import io.corewarden.executor.command.ChildProcesses;
import io.corewarden.executor.core.Executor;
import io.corewarden.executor.core.Restorer;
import io.corewarden.executor.journal.MemoryJournal;
import io.corewarden.executor.scheduler.JobStatus.Restraint;
import io.corewarden.executor.scheduler.Lender;
import io.corewarden.executor.scheduler.Lender.Deal;
import io.corewarden.executor.scheduler.RefusedException;
import io.corewarden.executor.scheduler.SchedulerException;
import io.corewarden.testing.NeedsPbs;
import io.corewarden.testing.PbsLab;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * Loans and fences on a real OpenPBS, as a mere operator. node01 has four CPUs. node02 has two vnodes of two, and only
 * the queue {@code numa} uses them.
 */
@NeedsPbs
class PbsLenderIT {
    private static final Duration PATIENCE = Duration.ofMinutes(2);
    private static final String SLEEP = "exec sleep 3600";
    private static final String SOCKETS = """
            printf '%s\\n' '$configversion 2' 'node02[0]: resources_available.ncpus = 2' \
                'node02[1]: resources_available.ncpus = 2' >/var/tmp/sockets
            pbs_mom -s insert sockets /var/tmp/sockets && kill -HUP "$(cat /var/spool/pbs/mom_priv/mom.lock)"
            """;

    private static PbsLab lab;
    private static String configuration;

    private final MemoryJournal journal = new MemoryJournal();
    private final List<String> afterwards = new ArrayList<>();
    private PbsScheduler scheduler;
    private Lender lender;
    private Executor executor;
    private int decisions;

    @BeforeAll
    static void startTheCluster() throws Exception {
        lab = PbsLab.up(2, 4);
        assertThat(lab.run("node02", "root", "sh", "-c", SOCKETS).exitCode()).isZero();
        await().atMost(PATIENCE).until(() -> lab.admin("pbsnodes", "-av").contains("node02[1]"));
        lab.qmgr("create queue numa queue_type = Execution, enabled = True, started = True");
        lab.qmgr("set node node02 resources_available.ncpus = 0, queue = numa");
        lab.qmgr("set node node02[0] queue = numa");
        lab.qmgr("set node node02[1] queue = numa");
        lab.qmgr("set node node01 comment = \"rack 4, Bob's\"");
        configuration = lab.configuration();
    }

    @AfterAll
    static void stopTheCluster() throws Exception {
        lab.close();
    }

    @BeforeEach
    void startTheExecutor() {
        scheduler = new PbsScheduler(
                new ChildProcesses(PATIENCE), new PbsSettings(lab.binDirectory(), null), System.getenv());
        lender = scheduler.lender().orElseThrow();
        executor = new Executor(ExecutorSettings.defaults(), scheduler, journal, Clock.systemUTC(), PbsLenderIT::pause);
    }

    @AfterEach
    void nothingOfOursIsLeft() {
        lab.deleteAllJobs();
        afterwards.forEach(lab::qmgr);
        assertThat(new Restorer(scheduler, journal, Clock.systemUTC(), PbsLenderIT::pause)
                        .restore(false)
                        .problems())
                .isEmpty();
        assertThat(lab.configuration()).isEqualTo(configuration);
    }

    @Test
    void onceTheBorrowerRunsPbsResumesTheVictimsAheadOfTheQueueWithoutUs() throws Exception {
        List<String> victims = List.of(run("alice", 2), run("alice", 2));
        String next = submit("alice", 1);
        String exclusive = lab.qsub("bob", SLEEP, "-l", "select=1:ncpus=1,place=excl");
        String borrower = lab.qsub("carol", SLEEP, "-l", "select=2:ncpus=2:mem=100mb");

        lend("node01", borrower, victims);

        assertThat(lab.admin("qstat", "-f", "-w", borrower))
                .contains("exec_vnode = (node01:ncpus=2:mem=102400kb)+(node01:ncpus=2:mem=102400kb)");
        assertThat(node("node01")).doesNotContain("offline").contains("rack 4, Bob's {corewarden loan=");
        assertThat(statesOf(victims.get(0), victims.get(1), next, exclusive))
                .containsExactly("S45", "S45", "Q10", "Q10");
        lab.admin("qdel", borrower);
        victims.forEach(victim -> lab.awaitState(victim, "R42"));
        assertThat(statesOf(next, exclusive)).containsOnly("Q10");
    }

    @Test
    void aWideVictimsSpareCpusAreKeptForIt() throws Exception {
        String wide = run("alice", 4);
        String next = submit("bob", 1);
        String borrower = submit("carol", 2);

        lend("node01", borrower, List.of(wide));
        lab.awaitScheduling();

        assertThat(statesOf(wide, next)).containsExactly("S45", "Q10");
        lab.admin("qdel", borrower);
        lab.awaitState(wide, "R42");
        driveUntil(() -> executor.openLoans().isEmpty());
        assertThat(lab.configuration()).isEqualTo(configuration);
    }

    @Test
    void aVictimThatWouldStarveHasItsNodeFencedUntilItFits() throws Exception {
        String wide = run("alice", 3);
        String neighbour = run("bob", 1);
        String borrower = submit("carol", 3);
        List<String> narrow = List.of(submit("bob", 1), submit("bob", 1));
        String intruder = submit("bob", 2);
        lend("node01", borrower, List.of(wide));
        lab.admin("qrun", "-H", "(node01:ncpus=2)", intruder);
        narrow.forEach(job -> lab.admin("qhold", job));
        lab.admin("qdel", borrower);
        driveUntil(() -> node("node01").contains("offline"));
        narrow.forEach(job -> lab.admin("qrls", job));

        lab.admin("qdel", neighbour);
        lab.awaitState(neighbour, "");
        lab.awaitScheduling();
        assertThat(statesOf(wide, narrow.get(0), narrow.get(1))).containsExactly("S45", "Q10", "Q10");

        lab.admin("qdel", intruder);
        driveUntil(() -> executor.openLoans().isEmpty());
        lab.awaitState(wide, "R42");
        lab.awaitState(narrow.get(0), "R42");
    }

    @Test
    void withAManagersRightsARecalledBorrowerComesBackBeforeAnOlderJob() throws Exception {
        lab.qmgr("set server managers = " + PbsLab.OPERATOR + "@head");
        afterwards.add("unset server managers");
        List<String> victims = List.of(run("alice", 1), run("alice", 1));
        run("bob", 2);
        String next = submit("alice", 1);
        String borrower = submit("carol", 2);
        Loan loan = lend("node01", borrower, victims);

        executor.apply(decision(Action.RECALL, subject(borrower), loan));
        driveUntil(() -> statesOf(victims.get(0), victims.get(1), borrower).equals(List.of("R42", "R42", "S45")));

        for (String victim : victims) {
            lab.admin("qdel", victim);
            driveUntil(() -> !lab.states().containsKey(victim));
        }
        driveUntil(() -> executor.openLoans().isEmpty());
        assertThat(statesOf(borrower, next)).containsExactly("R42", "Q10");
    }

    @Test
    void aSubjobBorrowsAcrossTheVnodesOfOneHost() throws Exception {
        String array = lab.qsub("alice", SLEEP, "-q", "numa", "-J", "1-4");
        lab.awaitState(array.replace("[]", "[4]"), "R42");
        String borrowers = lab.qsub("carol", SLEEP, "-q", "numa", "-J", "1-2", "-l", "select=1:ncpus=3");
        String borrower = borrowers.replace("[]", "[1]");
        List<String> victims =
                Stream.of(1, 2, 3).map(i -> array.replace("[]", "[" + i + "]")).toList();
        victims.forEach(victim -> lab.awaitState(victim, "R42"));
        assertThat(scheduler.poll().nodes())
                .extracting(node -> node.name() + " " + node.cpus() + " " + node.queues())
                .containsExactly("node01 4 [workq]", "node02 4 [numa]");

        lend("node02", borrower, victims);

        assertThat(job(borrower).run().placements()).containsExactly(new Placement("node02", 3));
        lab.admin("qdel", borrowers);
        victims.forEach(victim -> lab.awaitState(victim, "R42"));
    }

    @Test
    void aBorrowerOverItsRunLimitGetsNothingAlthoughQrunWouldStartIt() throws Exception {
        lab.qmgr("set queue workq max_run = \"[u:PBS_GENERIC=1],[u:alice=3]\"");
        afterwards.add("unset queue workq max_run");
        String victim = run("alice", 3);
        run("carol", 1);
        String borrower = submit("carol", 1);
        String alices = submit("alice", 1);

        assertThat(scheduler.poll().jobs())
                .filteredOn(job -> job.request() != null)
                .extracting(job -> job.id() + " " + job.request().obstacle())
                .containsExactly(borrower + " max_run of the queue workq does not let it start", alices + " null");
        assertThatThrownBy(() -> lender.fence(deal("node01", borrower, List.of(victim))))
                .isInstanceOf(RefusedException.class)
                .hasMessageContaining("max_run");
    }

    @Test
    void anAdminsOfflineOutlastsOurFenceEvenWithoutAComment() throws Exception {
        String victim = run("alice", 4);
        Deal deal = deal("node01", submit("carol", 4), List.of(victim));
        assertThat(lender.fence(deal)).isTrue();

        lab.admin("pbsnodes", "-o", "node01");
        afterwards.add("set node node01 state -= offline");
        lender.shut(deal);
        lender.clear(deal);

        assertThat(node("node01")).contains("offline").doesNotContain("corewarden");
        assertThatThrownBy(() -> lender.fence(deal)).hasMessageContaining("node01 is offline");
    }

    @Test
    void aJobIsResumedAndItsFenceLiftedAlthoughSomebodyOverwroteTheNodesComment() throws Exception {
        String job = run("alice", 4);
        executor.apply(decision(Action.SUSPEND, subject(job), null));
        lab.admin("pbsnodes", "-C", "rack 4, Bob's", "node01");
        assertThat(node("node01")).contains("offline").doesNotContain("corewarden");

        executor.apply(decision(Action.RESUME, subject(job), null));

        lab.awaitState(job, "R42");
        assertThat(node("node01")).doesNotContain("offline");
    }

    @Test
    void resumingOneOfTwoSuspendedJobsGivesTheOthersCpusToNobody() throws Exception {
        String first = run("alice", 2);
        String second = run("bob", 2);
        String next = submit("carol", 1);
        Stream.of(first, second).forEach(job -> executor.apply(decision(Action.SUSPEND, subject(job), null)));

        executor.apply(decision(Action.RESUME, subject(first), null));
        driveUntil(() -> statesOf(first).contains("R42") && node("node01").contains("offline"));
        lab.awaitScheduling();

        assertThat(statesOf(second, next)).containsExactly("S43", "Q10");
    }

    @Test
    void theMarksAloneUndoAHalfMadeLoan() throws Exception {
        String victim = run("alice", 4);
        String next = submit("alice", 1);
        Deal deal = deal("node01", submit("carol", 4), List.of(victim));
        lender.fence(deal);
        lender.stop(deal, victim);

        lab.awaitScheduling();
        assertThat(statesOf(victim, next)).containsExactly("S43", "Q10");
        assertThat(scheduler.findJob(victim).orElseThrow().suspension()).isEqualTo(Restraint.OURS);
        assertThat(new Restorer(scheduler, new MemoryJournal(), Clock.systemUTC(), PbsLenderIT::pause)
                        .restore(false)
                        .problems())
                .isEmpty();

        assertThat(statesOf(victim, next)).containsExactly("R42", "Q10");
        assertThat(scheduler.findNode("node01").map(Node::available)).contains(true);
    }

    @Test
    void aSuspendedJobKeepsItsCpusAndIsResumedAlthoughThePbsServerRestarted() throws Exception {
        String job = run("alice", 4);
        String next = submit("alice", 1);
        executor.apply(decision(Action.SUSPEND, subject(job), null));
        afterwards.add("set node node01 comment = \"rack 4, Bob's\"");

        lab.restartServer();
        lab.awaitScheduling();
        assertThat(scheduler.findJob(job).orElseThrow().suspension()).isEqualTo(Restraint.OURS);
        scheduler.unfence();
        lab.awaitScheduling();
        assertThat(statesOf(job, next)).containsExactly("S43", "Q10");

        executor.apply(decision(Action.RESUME, subject(job), null));
        driveUntil(() -> executor.openSuspensions() == 0);
        assertThat(statesOf(job, next)).containsExactly("R42", "Q10");
    }

    @Test
    void pbsKeepsTheLongestCommentThatWeWouldWrite() throws Exception {
        String words = "x".repeat(Comment.MAX_LENGTH - 200);
        lab.qmgr("set node node01 comment = " + words);
        afterwards.add("set node node01 comment = \"rack 4, Bob's\"");
        String job = run("alice", 1);

        scheduler.suspend(job(job), PATIENCE);

        assertThat(node("node01")).contains(words + " {corewarden suspended=" + job);
        assertThat(scheduler.marked()).containsExactly(job);
        scheduler.resume(job(job));
        lab.awaitState(job, "R42");
        scheduler.unmark(job);
    }

    private Loan lend(String node, String borrower, List<String> victims) {
        Loan loan = deal(node, borrower, victims).loan();
        executor.apply(decision(Action.LEND, subject(borrower), loan));
        driveUntil(() -> !executor.outbox().isEmpty());
        Outcome outcome = executor.outbox().get(0);
        assertThat(outcome.status()).as(outcome.detail()).isEqualTo(Outcome.Status.APPLIED);
        return loan;
    }

    private void driveUntil(Callable<Boolean> done) {
        await().atMost(PATIENCE).pollInSameThread().until(() -> {
            executor.poll();
            executor.tick();
            return done.call();
        });
    }

    private Deal deal(String node, String borrower, List<String> victims) {
        return new Deal(
                new Loan("loan1", node, victims.stream().map(this::subject).toList()), borrower);
    }

    private Decision decision(Action action, Subject subject, Loan loan) {
        Instant now = Instant.now();
        Instant end = now.plus(Duration.ofMinutes(10));
        return new Decision(
                "d" + ++decisions,
                now,
                end,
                "test",
                action,
                Mode.ENFORCE,
                subject,
                "test",
                "Why not.",
                Map.of(),
                null,
                null,
                end,
                loan);
    }

    private Subject subject(String id) {
        Job job = job(id);
        return new Subject(id, job.run() == null ? null : job.run().id(), job.user(), null);
    }

    private Job job(String id) {
        try {
            return scheduler.findJob(id).orElseThrow().job();
        } catch (SchedulerException e) {
            throw new AssertionError(e);
        }
    }

    private static String submit(String user, int cpus) {
        return lab.qsub(user, SLEEP, "-l", "select=1:ncpus=" + cpus);
    }

    private static String run(String user, int cpus) {
        String job = submit(user, cpus);
        lab.awaitState(job, "R42");
        return job;
    }

    private static List<String> statesOf(String... jobs) {
        Map<String, String> states = lab.states();
        return Stream.of(jobs).map(job -> states.getOrDefault(job, "")).toList();
    }

    private static String node(String name) {
        return lab.admin("pbsnodes", "-v", name);
    }

    private static void pause(Duration length) {
        LockSupport.parkNanos(length.toNanos());
    }
}
