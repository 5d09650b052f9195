package io.corewarden.executor.slurm;

import static io.corewarden.bus.decision.Outcome.Status.APPLIED;
import static io.corewarden.bus.decision.Outcome.Status.FAILED;
import static io.corewarden.bus.decision.Outcome.Status.SKIPPED;
import static java.time.Duration.ofHours;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Outcome;
import io.corewarden.bus.decision.Subject;
import io.corewarden.bus.state.Job;
import io.corewarden.bus.state.Job.Placement;
import io.corewarden.bus.state.JobState;
import io.corewarden.executor.Decisions;
import io.corewarden.executor.ExecutorSettings;
import io.corewarden.executor.FakeClock;
import io.corewarden.executor.command.ChildProcesses;
import io.corewarden.executor.command.Commands;
import io.corewarden.executor.core.Executor;
import io.corewarden.executor.journal.MemoryJournal;
import io.corewarden.executor.saved.SavedFile;
import io.corewarden.executor.scheduler.Listing;
import io.corewarden.executor.scheduler.SchedulerException;
import io.corewarden.testing.NeedsSlurm;
import io.corewarden.testing.SlurmLab;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The executor on a real Slurm of two nodes with four CPUs each. Only its own clock is fake, so no test waits for an end. */
@NeedsSlurm
class SlurmIT {

    private static final String SLEEP = "sleep 600";

    private static SlurmLab lab;

    private final FakeClock clock = new FakeClock();
    private final Decisions decide = new Decisions(clock);
    private ExecutorSettings settings;
    private SlurmScheduler slurm;
    private Executor executor;

    @BeforeAll
    static void up() throws IOException {
        lab = SlurmLab.builder()
                .hosts(2)
                .cpusPerHost(4)
                .conf(
                        "SchedulerParameters=bf_interval=1,sched_interval=1,batch_sched_delay=0,sched_min_interval=0",
                        "MessageTimeout=5")
                .up();
    }

    @AfterAll
    static void down() throws IOException {
        lab.close();
    }

    @BeforeEach
    void startWithAnEmptyJournal() {
        settings = ExecutorSettings.defaults().withSlurm(lab.binDirectory(), null);
        slurm = new SlurmScheduler(settings);
        executor = new Executor(settings, slurm, new MemoryJournal(), clock, clock::advance);
    }

    @AfterEach
    void emptyTheCluster() {
        lab.admin("scancel", "--partition=batch");
        until(() -> lab.admin("squeue", "-h").isEmpty() && reservations().isEmpty());
    }

    @Test
    void hostileTextChangesNothingOfAJobOnUnevenNodesOrOfItsNeighbour() throws Exception {
        String forged = "x|$(id) é\n   SuspendTime=1 SecsPreSuspend=1\n     Nodes=node01 CPU_IDs=0 Mem=1 GRES=\n"
                + "     Nodes=node02 CPU_IDs=0-3 Mem=1 GRES=\n   MinCPUsNode=1\nJobId=1 UserId=root(0) [corewarden held]";
        String neighbour = running("bob", "-n2", "-N1", "-w", "node02");
        String wide = running("alice", "-n6", "-N2", "-J", forged, "--comment", forged, "--account", forged);

        Listing listing = slurm.poll();
        assertThat(listing.problems()).isEmpty();
        assertThat(listing.jobs())
                .extracting(Job::id, Job::user, Job::state, job -> job.run().placements())
                .containsExactlyInAnyOrder(
                        tuple(neighbour, "bob", JobState.RUNNING, List.of(new Placement("node02", 2))),
                        tuple(
                                wide,
                                "alice",
                                JobState.RUNNING,
                                List.of(new Placement("node01", 4), new Placement("node02", 2))));

        assertThat(suspend(wide).status()).isEqualTo(APPLIED);
        assertThat(column(wide, "admin_comment")).containsPattern(" at=\\d{10}]");
        assertThat(reservations()).containsExactlyInAnyOrder("corewarden-fence-node01", "corewarden-fence-node02");
        assertThat(act(Action.RESUME, wide).status()).isEqualTo(APPLIED);
        untilTidy();
    }

    @Test
    void oneArrayTaskIsToldSuspendedAndTerminatedAndTheOtherIsLeftAlone() throws Exception {
        String array = lab.sbatch("alice", "echo up; " + SLEEP, "--array=1-2");
        String first = array + "_1";
        String last = array + "_2";
        until(() ->
                output("alice", first).contains("up") && output("alice", last).contains("up"));
        assertThat(job(last).run().localId()).isEqualTo(array);
        assertThat(outcomeOf(decide.to(
                                Action.TERMINATE,
                                new Subject(array, job(last).run().id(), "alice", null)))
                        .status())
                .isEqualTo(SKIPPED);

        assertThat(outcomeOf(decide.saying(Action.NOTIFY, subject(first), "-v $(id) %s\n uses 4 CPUs"))
                        .status())
                .isEqualTo(APPLIED);
        assertThat(outcomeOf(decide.saying(Action.ALL_CLEAR, subject(last), "All is well"))
                        .status())
                .isEqualTo(APPLIED);
        until(() -> output("alice", first).contains("Corewarden: -v $(id) %s? uses 4 CPUs. If this goes on"));
        until(() -> output("alice", last).contains("All is well"));
        assertThat(output("alice", last)).doesNotContain("uses 4 CPUs");
        assertThat(output("alice", first)).doesNotContain("All is well");

        assertThat(suspend(last).status()).isEqualTo(APPLIED);
        assertThat(lab.stateOf(first)).isEqualTo("RUNNING");
        assertThat(act(Action.TERMINATE, last).status()).isEqualTo(APPLIED);
        assertThat(lab.stateOf(last)).isEqualTo("CANCELLED");
        assertThat(lab.stateOf(first)).isEqualTo("RUNNING");
        untilTidy();
    }

    @Test
    void suspensionsShareAFenceThatKeepsOthersOutUntilTheLastEnds() throws Exception {
        String brief = running("alice", "-c2", "-w", "node01");
        String lengthy = running("alice", "-c2", "-w", "node01");
        lab.admin("scontrol", "update", "JobId=" + brief, "AdminComment={\"ticket\": 7}");
        suspend(brief);
        assertThat(outcomeOf(decide.toSuspend(subject(lengthy), ofHours(3))).status())
                .isEqualTo(APPLIED);
        String waiting = lab.sbatch("bob", SLEEP, "-w", "node01");
        until(() -> column(waiting, "Reason").contains("ReqNodeNotAvail"));

        assertThat(after(ofHours(1)))
                .extracting(Outcome::decision, Outcome::status)
                .containsExactly(tuple("d1/end", APPLIED));
        assertThat(column(brief, "admin_comment")).isEqualTo("{\"ticket\": 7}");
        assertThat(lab.stateOf(lengthy)).isEqualTo("SUSPENDED");
        assertThat(reservations()).containsExactly("corewarden-fence-node01");

        startWithAnEmptyJournal();
        assertThat(executor.tick()).extracting(Outcome::status).containsExactly(APPLIED);
        assertThat(reservations()).isEmpty();
        assertThat(lab.stateOf(lengthy)).isEqualTo("RUNNING");
        assertThat(lab.stateOf(waiting)).isEqualTo("PENDING");
        assertThat(Files.readString(lab.directory().resolve("log/slurmctld.log")))
                .doesNotContain("overflow");
        assertThat(lab.admin("sinfo", "-h", "-N", "-o", "%N %C")).contains("node01 4/0/0/4");
    }

    @Test
    void aJobIsNotSuspendedWithoutAFenceNorResumedOntoTakenCpus() throws Exception {
        String job = running("alice", "-c4", "-w", "node01");
        lab.admin(
                "scontrol",
                "create",
                "reservation",
                "ReservationName=course",
                "Nodes=node01",
                "Users=bob",
                "StartTime=now+20minutes",
                "Duration=60",
                "Flags=IGNORE_JOBS");
        assertThat(suspend(job))
                .matches(outcome ->
                        outcome.status() == FAILED && outcome.detail().contains("overlaps"));
        untilTidy("course");
        assertThat(column(job, "admin_comment")).isEmpty();
        assertThat(lab.stateOf(job)).isEqualTo("RUNNING");
        lab.admin("scontrol", "delete", "ReservationName=course");

        suspend(job);
        lab.admin("scontrol", "delete", "ReservationName=corewarden-fence-node01");
        String intruder = running("bob", "-w", "node01");
        assertThat(after(ofHours(1))).isEmpty();
        assertThat(lab.stateOf(job)).isEqualTo("SUSPENDED");
        assertThat(reservations()).containsExactly("corewarden-fence-node01");

        lab.admin("scancel", intruder);
        untilTidy();
        assertThat(lab.stateOf(job)).isEqualTo("RUNNING");
        assertThat(Files.readString(lab.directory().resolve("log/slurmctld.log")))
                .doesNotContain("overflow");
    }

    @Test
    void anAdminsSuspensionHoldAndDrainAreLeftAlone() throws Exception {
        String retaken = running("alice", "-w", "node01");
        String heldMeanwhile = running("alice", "-w", "node01");
        String queued = lab.sbatch("bob", SLEEP, "--begin=now+1hour");
        suspend(retaken);
        long suspendedAt = Instant.now().getEpochSecond();
        suspend(heldMeanwhile);
        until(() -> Instant.now().getEpochSecond() > suspendedAt);
        lab.admin(
                "sh",
                "-c",
                "scontrol resume $0; scontrol suspend $0; scontrol hold $1,$2",
                retaken,
                heldMeanwhile,
                queued);
        lab.admin("scontrol", "update", "NodeName=node02", "State=DRAIN", "Reason=bad fan");

        assertThat(after(ofHours(1))).extracting(Outcome::status).containsExactly(SKIPPED, APPLIED);
        assertThat(act(Action.RESUME, retaken).status()).isEqualTo(SKIPPED);
        assertThat(act(Action.RELEASE, queued).status()).isEqualTo(SKIPPED);
        assertThat(drain("node02").status()).isEqualTo(SKIPPED);

        assertThat(lab.stateOf(retaken)).isEqualTo("SUSPENDED");
        assertThat(lab.stateOf(heldMeanwhile)).isEqualTo("RUNNING");
        assertThat(column(heldMeanwhile, "PriorityLong")).isEqualTo("0");
        assertThat(job(queued).state()).isEqualTo(JobState.HELD);
        assertThat(lab.admin("sinfo", "-h", "-n", "node02", "-o", "%E")).isEqualTo("bad fan");

        lab.admin("scontrol", "update", "NodeName=node02", "State=RESUME");
        until(() -> slurm.findNode("node02").orElseThrow().available());
        assertThat(drain("NODE02.lab").status()).isEqualTo(APPLIED);
        assertThat(lab.admin("sinfo", "-h", "-n", "node02", "-o", "%T %E"))
                .isEqualTo("drained Corewarden: \"x\" State=RESUME");
        lab.admin("scontrol", "update", "NodeName=node02", "State=RESUME");
    }

    @Test
    void ourOwnHoldIsReleasedAndAnAdminsLaterOneIsNot() throws Exception {
        String task = lab.sbatch("alice", SLEEP, "--begin=now+1hour", "--array=1-3") + "_2";

        assertThat(act(Action.HOLD, task).status()).isEqualTo(APPLIED);
        assertThat(slurm.poll().jobs())
                .filteredOn(job -> job.state() == JobState.HELD)
                .extracting(Job::id)
                .containsExactly(task);
        assertThat(act(Action.RELEASE, task).status()).isEqualTo(APPLIED);
        assertThat(job(task).state()).isEqualTo(JobState.QUEUED);

        lab.admin("scontrol", "hold", task);
        assertThat(act(Action.RELEASE, task).status()).isEqualTo(SKIPPED);
    }

    @Test
    void aRequeuedJobIsANewRunAndAFinishedOneIsNotRevived() throws Exception {
        String id = running("alice");
        Decision late = decide.to(Action.TERMINATE, subject(id));
        suspend(id);
        assertThat(act(Action.REQUEUE, id).status()).isEqualTo(APPLIED);
        untilTidy();
        assertThat(job(id).state()).isEqualTo(JobState.QUEUED);
        lab.admin("scontrol", "update", "JobId=" + id, "StartTime=now");
        lab.awaitState(id, "RUNNING");

        assertThat(outcomeOf(decide.to(Action.TERMINATE, late.subject())).status())
                .isEqualTo(SKIPPED);
        assertThat(lab.stateOf(id)).isEqualTo("RUNNING");

        // The job ends in the moment between the adapter's last look and its command.
        Commands real = new ChildProcesses(settings.commandDeadline());
        Commands racing = (argv, environment) -> {
            if (argv.contains("requeue")) {
                lab.admin("scancel", id);
                lab.awaitState(id, "CANCELLED");
            }
            return real.run(argv, environment);
        };
        new SlurmScheduler(new Client(racing, lab.binDirectory(), null, Map.of()), clock).requeue(job(id));
        assertThat(lab.stateOf(id)).isEqualTo("CANCELLED");
    }

    @Test
    void aHeterogeneousJobIsListedAndTerminatedByComponentButNotSuspended() throws Exception {
        String leader = lab.run(
                        SlurmLab.HEAD,
                        "carol",
                        "sbatch",
                        "--parsable",
                        "-c1",
                        ":",
                        "-c2",
                        "--wrap",
                        "echo up; " + SLEEP)
                .output()
                .strip();
        String second = leader + "+1";
        until(() -> output("carol", leader).contains("up"));
        assertThat(slurm.poll().jobs())
                .extracting(Job::id, Job::cpus)
                .containsExactlyInAnyOrder(tuple(leader + "+0", 1), tuple(second, 2));

        assertThat(act(Action.NOTIFY, second).status()).isEqualTo(APPLIED);
        until(() -> output("carol", leader).contains("Corewarden:"));
        assertThat(suspend(second).detail()).contains("heterogeneous");
        assertThat(act(Action.TERMINATE, second).status()).isEqualTo(APPLIED);
        assertThat(job(leader + "+0").state()).isEqualTo(JobState.RUNNING);
    }

    @Test
    void theCommandsThatInspectAsksForGiveFilesThatItReads() throws Exception {
        String id = running("alice", "-c2");
        Path jobs = Files.writeString(lab.directory().resolve("jobs.txt"), lab.admin("sh", "-c", SavedListings.SQUEUE));
        Path nodes =
                Files.writeString(lab.directory().resolve("nodes.txt"), lab.admin("sh", "-c", SavedListings.SINFO));
        Listing saved = new SavedListings().read(List.of(SavedFile.read(jobs), SavedFile.read(nodes)));

        assertThat(saved.jobs()).extracting(Job::id, Job::user, Job::cpus).containsExactly(tuple(id, "alice", 2));
        assertThat(saved.nodes())
                .usingRecursiveFieldByFieldElementComparatorIgnoringFields("unbookedMemoryBytes")
                .isEqualTo(slurm.poll().nodes());
    }

    @Test
    void aStoppedControllerFailsThePollAndTheSuspensionEndsWhenItIsBack() throws Exception {
        String id = running("alice");
        suspend(id);
        Decision terminate = decide.to(Action.TERMINATE, subject(id));
        lab.stopController();
        try {
            assertThatThrownBy(slurm::poll).hasMessageContaining("Unable to contact slurm controller");
            assertThat(outcomeOf(terminate).status()).isEqualTo(FAILED);
        } finally {
            lab.startController();
        }

        assertThat(after(ofHours(1))).extracting(Outcome::status).containsExactly(APPLIED);
        assertThat(lab.stateOf(id)).isEqualTo("RUNNING");
    }

    /** Slurm says RUNNING before the node has launched the job, so this waits for its output. */
    private static String running(String user, String... options) {
        String id = lab.sbatch(user, "echo up; " + SLEEP, options);
        until(() -> output(user, id).contains("up"));
        return id;
    }

    private Outcome suspend(String id) throws SchedulerException {
        return outcomeOf(decide.toSuspend(subject(id), ofHours(1)));
    }

    private Outcome drain(String node) {
        return outcomeOf(decide.saying(Action.DRAIN_NODE, new Subject(null, null, null, node), "\"x\" State=RESUME"));
    }

    private Outcome act(Action action, String id) throws SchedulerException {
        return outcomeOf(decide.to(action, subject(id)));
    }

    private Outcome outcomeOf(Decision decision) {
        executor.apply(decision);
        Callable<List<Outcome>> found = () -> executor.outbox().stream()
                .filter(outcome -> outcome.decision().equals(decision.id()))
                .toList();
        return Awaitility.await()
                .pollDelay(Duration.ZERO)
                .atMost(Duration.ofMinutes(1))
                .until(found, outcomes -> {
                    if (outcomes.isEmpty()) {
                        after(Duration.ofSeconds(1));
                    }
                    return !outcomes.isEmpty();
                })
                .get(0);
    }

    private List<Outcome> after(Duration length) {
        clock.advance(length);
        return executor.tick();
    }

    private void untilTidy(String... othersReservations) {
        until(() -> {
            after(Duration.ofSeconds(10));
            return executor.openSuspensions() == 0;
        });
        assertThat(reservations()).containsExactly(othersReservations);
    }

    private Job job(String id) throws SchedulerException {
        return slurm.findJob(id).orElseThrow().job();
    }

    private Subject subject(String id) throws SchedulerException {
        Job job = job(id);
        return new Subject(id, job.run() == null ? null : job.run().id(), job.user(), null);
    }

    private static String column(String id, String field) {
        return lab.admin("squeue", "-h", "-j", id, "-O", field + ":200");
    }

    private static List<String> reservations() {
        return lab.admin("scontrol", "-o", "show", "reservations")
                .lines()
                .filter(line -> line.startsWith("ReservationName="))
                .map(line -> line.substring(line.indexOf('=') + 1, line.indexOf(' ')))
                .toList();
    }

    private static String output(String user, String id) throws IOException {
        Path file = lab.home(user).resolve("slurm-" + id + ".out");
        return Files.exists(file) ? Files.readString(file) : "";
    }

    private static void until(Callable<Boolean> condition) {
        Awaitility.await()
                .pollDelay(Duration.ZERO)
                .atMost(Duration.ofMinutes(1))
                .until(condition);
    }
}
