package io.corewarden.executor.slurm;

import static io.corewarden.bus.decision.Outcome.Status.APPLIED;
import static io.corewarden.bus.decision.Outcome.Status.FAILED;
import static io.corewarden.bus.decision.Outcome.Status.SKIPPED;
import static java.time.Duration.ofHours;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Outcome;
import io.corewarden.bus.decision.Subject;
import io.corewarden.bus.state.Job;
import io.corewarden.bus.state.Job.Placement;
import io.corewarden.bus.state.JobState;
import io.corewarden.executor.ExecutorSettings;
import io.corewarden.executor.command.ChildProcesses;
import io.corewarden.executor.command.Commands;
import io.corewarden.executor.contract.Rig;
import io.corewarden.executor.scheduler.Listing;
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

/** What is Slurm's own, beyond {@link SlurmContractIT}, on two real nodes with four CPUs each. */
@NeedsSlurm
class SlurmIT {

    private static final String SLEEP = "sleep 600";

    private static SlurmLab lab;

    private ExecutorSettings settings;
    private SlurmScheduler slurm;
    private Rig rig;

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
        slurm = new SlurmScheduler(new ChildProcesses(settings.commandDeadline()), settings, System.getenv());
        rig = new Rig(slurm, Duration.ofMillis(100));
    }

    @AfterEach
    void emptyTheCluster() {
        lab.admin("scancel", "--partition=batch");
        until(() -> lab.admin("squeue", "-h").isEmpty() && lab.reservations().isEmpty());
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

        assertThat(rig.suspend(wide).status()).isEqualTo(APPLIED);
        assertThat(column(wide, "admin_comment")).containsPattern(" at=\\d{10}]");
        assertThat(lab.reservations()).containsExactlyInAnyOrder("corewarden-fence-node01", "corewarden-fence-node02");
        assertThat(rig.act(Action.RESUME, wide).status()).isEqualTo(APPLIED);
        untilTidy();
    }

    @Test
    void oneArrayTaskIsToldAndEndedWhileSuspendedThoughItHasTheArraysOwnNumber() throws Exception {
        String array = lab.sbatch("alice", "echo up; " + SLEEP, "--array=1-2");
        String first = array + "_1";
        String last = array + "_2";
        until(() ->
                output("alice", first).contains("up") && output("alice", last).contains("up"));
        assertThat(rig.job(last).run().localId()).isEqualTo(array);
        assertThat(rig.outcomeOf(rig.decide.to(
                                Action.TERMINATE,
                                new Subject(array, rig.job(last).run().id(), "alice", null)))
                        .status())
                .isEqualTo(SKIPPED);

        assertThat(rig.outcomeOf(rig.decide.saying(Action.NOTIFY, rig.subject(first), "-v $(id) %s\n uses 4 CPUs"))
                        .status())
                .isEqualTo(APPLIED);
        assertThat(rig.outcomeOf(rig.decide.saying(Action.ALL_CLEAR, rig.subject(last), "All is well"))
                        .status())
                .isEqualTo(APPLIED);
        until(() -> output("alice", first).contains("Corewarden: -v $(id) %s? uses 4 CPUs. If this goes on"));
        until(() -> output("alice", last).contains("All is well"));
        assertThat(output("alice", last)).doesNotContain("uses 4 CPUs");
        assertThat(output("alice", first)).doesNotContain("All is well");

        assertThat(rig.suspend(last).status()).isEqualTo(APPLIED);
        assertThat(lab.stateOf(first)).isEqualTo("RUNNING");
        assertThat(rig.act(Action.TERMINATE, last).status()).isEqualTo(APPLIED);
        assertThat(lab.stateOf(last)).isEqualTo("CANCELLED");
        assertThat(lab.stateOf(first)).isEqualTo("RUNNING");
        untilTidy();
    }

    @Test
    void suspensionsShareAFenceThatKeepsOthersOutUntilTheLastEnds() throws Exception {
        String brief = running("alice", "-c2", "-w", "node01");
        String lengthy = running("alice", "-c2", "-w", "node01");
        lab.admin("scontrol", "update", "JobId=" + brief, "AdminComment={\"ticket\": 7}");
        rig.suspend(brief);
        assertThat(rig.outcomeOf(rig.decide.toSuspend(rig.subject(lengthy), ofHours(3)))
                        .status())
                .isEqualTo(APPLIED);
        String waiting = lab.sbatch("bob", SLEEP, "-w", "node01");
        until(() -> column(waiting, "Reason").contains("ReqNodeNotAvail"));

        assertThat(rig.after(ofHours(1)))
                .extracting(Outcome::decision, Outcome::status)
                .containsExactly(tuple("d1/end", APPLIED));
        assertThat(column(brief, "admin_comment")).isEqualTo("{\"ticket\": 7}");
        assertThat(lab.stateOf(lengthy)).isEqualTo("SUSPENDED");
        assertThat(lab.reservations()).containsExactly("corewarden-fence-node01");

        startWithAnEmptyJournal();
        assertThat(rig.executor.tick()).extracting(Outcome::status).containsExactly(APPLIED);
        assertThat(lab.reservations()).isEmpty();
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
        assertThat(rig.suspend(job))
                .matches(outcome ->
                        outcome.status() == FAILED && outcome.detail().contains("overlaps"));
        untilTidy("course");
        assertThat(column(job, "admin_comment")).isEmpty();
        assertThat(lab.stateOf(job)).isEqualTo("RUNNING");
        lab.admin("scontrol", "delete", "ReservationName=course");

        rig.suspend(job);
        lab.admin("scontrol", "delete", "ReservationName=corewarden-fence-node01");
        String intruder = running("bob", "-w", "node01");
        assertThat(rig.after(ofHours(1))).isEmpty();
        assertThat(lab.stateOf(job)).isEqualTo("SUSPENDED");
        assertThat(lab.reservations()).containsExactly("corewarden-fence-node01");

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
        rig.suspend(retaken);
        long suspendedAt = Instant.now().getEpochSecond();
        rig.suspend(heldMeanwhile);
        until(() -> Instant.now().getEpochSecond() > suspendedAt);
        lab.admin("sh", "-c", "scontrol resume $0; scontrol suspend $0; scontrol hold $1", retaken, heldMeanwhile);
        lab.admin("scontrol", "update", "NodeName=node02", "State=DRAIN", "Reason=bad fan");

        assertThat(rig.after(ofHours(1))).extracting(Outcome::status).containsExactly(SKIPPED, APPLIED);
        assertThat(rig.act(Action.RESUME, retaken).status()).isEqualTo(SKIPPED);
        assertThat(rig.drain("node02").status()).isEqualTo(SKIPPED);

        assertThat(lab.stateOf(retaken)).isEqualTo("SUSPENDED");
        assertThat(lab.stateOf(heldMeanwhile)).isEqualTo("RUNNING");
        assertThat(column(heldMeanwhile, "PriorityLong")).isEqualTo("0");
        assertThat(lab.admin("sinfo", "-h", "-n", "node02", "-o", "%E")).isEqualTo("bad fan");

        lab.admin("scontrol", "update", "NodeName=node02", "State=RESUME");
        until(() -> slurm.findNode("node02").orElseThrow().available());
        assertThat(rig.drain("NODE02.lab").status()).isEqualTo(APPLIED);
        assertThat(lab.admin("sinfo", "-h", "-n", "node02", "-o", "%T %E"))
                .isEqualTo("drained Corewarden: \"x\" State=RESUME");
        lab.admin("scontrol", "update", "NodeName=node02", "State=RESUME");
    }

    @Test
    void oneWaitingTaskOfAnArrayIsHeldAndListedApart() throws Exception {
        String task = lab.sbatch("alice", SLEEP, "--begin=now+1hour", "--array=1-3") + "_2";

        assertThat(rig.act(Action.HOLD, task).status()).isEqualTo(APPLIED);
        assertThat(slurm.poll().jobs())
                .filteredOn(job -> job.state() == JobState.HELD)
                .extracting(Job::id)
                .containsExactly(task);
        assertThat(rig.act(Action.RELEASE, task).status()).isEqualTo(APPLIED);
        assertThat(rig.job(task).state()).isEqualTo(JobState.QUEUED);
    }

    @Test
    void aSuspendedJobIsRequeuedWithoutAHoldAndAFinishedOneIsNotRevived() throws Exception {
        String id = running("alice");
        rig.suspend(id);
        assertThat(rig.act(Action.REQUEUE, id).status()).isEqualTo(APPLIED);
        untilTidy();
        assertThat(rig.job(id).state()).isEqualTo(JobState.QUEUED);
        lab.admin("scontrol", "update", "JobId=" + id, "StartTime=now");
        lab.awaitState(id, "RUNNING");

        // The job ends in the moment between the adapter's last look and its command.
        Commands real = new ChildProcesses(settings.commandDeadline());
        Commands racing = (argv, environment) -> {
            if (argv.contains("requeue")) {
                lab.admin("scancel", id);
                lab.awaitState(id, "CANCELLED");
            }
            return real.run(argv, environment);
        };
        new SlurmScheduler(new Client(racing, lab.binDirectory(), null, Map.of()), rig.clock).requeue(rig.job(id));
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

        assertThat(rig.act(Action.NOTIFY, second).status()).isEqualTo(APPLIED);
        until(() -> output("carol", leader).contains("Corewarden:"));
        assertThat(rig.suspend(second).detail()).contains("heterogeneous");
        assertThat(rig.act(Action.TERMINATE, second).status()).isEqualTo(APPLIED);
        assertThat(rig.job(leader + "+0").state()).isEqualTo(JobState.RUNNING);
    }

    @Test
    void aSuspensionEndsWhenAStoppedControllerIsBack() throws Exception {
        String id = running("alice");
        rig.suspend(id);
        Decision terminate = rig.decide.to(Action.TERMINATE, rig.subject(id));
        lab.stopController();
        try {
            assertThat(rig.outcomeOf(terminate).status()).isEqualTo(FAILED);
        } finally {
            lab.startController();
        }

        assertThat(rig.after(ofHours(1))).extracting(Outcome::status).containsExactly(APPLIED);
        assertThat(lab.stateOf(id)).isEqualTo("RUNNING");
    }

    /** Slurm says RUNNING before the node has launched the job, so this waits for its output. */
    private static String running(String user, String... options) {
        String id = lab.sbatch(user, "echo up; " + SLEEP, options);
        until(() -> output(user, id).contains("up"));
        return id;
    }

    private void untilTidy(String... othersReservations) {
        until(() -> {
            rig.after(Duration.ofSeconds(10));
            return rig.executor.openSuspensions() == 0;
        });
        assertThat(lab.reservations()).containsExactly(othersReservations);
    }

    private static String column(String id, String field) {
        return lab.admin("squeue", "-h", "-j", id, "-O", field + ":200");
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
