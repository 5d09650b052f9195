package io.corewarden.executor.contract;

import static io.corewarden.bus.decision.Outcome.Status.APPLIED;
import static io.corewarden.bus.decision.Outcome.Status.FAILED;
import static io.corewarden.bus.decision.Outcome.Status.SKIPPED;
import static io.corewarden.executor.contract.Testbed.Trait.ARRAY;
import static io.corewarden.executor.contract.Testbed.Trait.HELD_BY_OWNER;
import static io.corewarden.executor.contract.Testbed.Trait.HOSTILE_TEXT;
import static io.corewarden.executor.contract.Testbed.Trait.LATER;
import static io.corewarden.executor.contract.Testbed.Trait.NOT_RERUNNABLE;
import static io.corewarden.executor.contract.Testbed.Trait.ON_NODE01;
import static io.corewarden.executor.contract.Testbed.Trait.ON_NODE02;
import static io.corewarden.executor.contract.Testbed.Trait.TWO_CPUS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Subject;
import io.corewarden.bus.state.Job;
import io.corewarden.bus.state.Job.Placement;
import io.corewarden.bus.state.JobState;
import io.corewarden.bus.state.Node;
import io.corewarden.executor.check.Check;
import io.corewarden.executor.contract.Testbed.Trait;
import io.corewarden.executor.saved.SavedFile;
import io.corewarden.executor.scheduler.JobStatus;
import io.corewarden.executor.scheduler.JobStatus.Restraint;
import io.corewarden.executor.scheduler.Listing;
import io.corewarden.executor.scheduler.RefusedException;
import io.corewarden.executor.scheduler.Scheduler;
import io.corewarden.executor.scheduler.SchedulerException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.TestMethodOrder;

/** What the executor relies on in every adapter. A new adapter passes it with a {@link Testbed} of its own. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
public abstract class SchedulerContract {

    private Testbed cluster;
    private Scheduler adapter;
    private Rig rig;
    private boolean stopped;

    /** With no jobs. */
    protected abstract Testbed testbed(String test) throws Exception;

    @BeforeEach
    void connect(TestInfo test) throws Exception {
        cluster = testbed(test.getTestMethod().orElseThrow().getName());
        restart();
    }

    @AfterEach
    void emptyTheCluster() {
        if (!stopped) {
            cluster.reset();
        }
    }

    @Test
    void jobsAndNodesAreListedAsTheyAreLiveAndSaved() throws Exception {
        String running = running("alice", TWO_CPUS, ON_NODE02, HOSTILE_TEXT);
        String queued = submit("bob", TWO_CPUS, ON_NODE02, HOSTILE_TEXT);
        String held = submit("carol", HELD_BY_OWNER);

        Listing live = adapter.poll();
        Listing saved = cluster.reader()
                .read(cluster.savedListings().stream()
                        .map(text -> new SavedFile("saved", text))
                        .toList());

        for (Listing listing : List.of(live, saved)) {
            assertThat(listing.problems()).isEmpty();
            // A file may show the jobs that have lately ended.
            assertThat(listing.jobs())
                    .filteredOn(job -> job.state() != JobState.OTHER || listing.equals(live))
                    .extracting(Job::id, Job::user, Job::state, Job::cpus, SchedulerContract::placements)
                    .containsExactlyInAnyOrder(
                            tuple(running, "alice", JobState.RUNNING, 2, List.of(new Placement("node02", 2))),
                            tuple(queued, "bob", JobState.QUEUED, 2, List.of()),
                            tuple(held, "carol", JobState.HELD, 1, List.of()));
            assertThat(listing.nodes())
                    .extracting(Node::name, Node::cpus, Node::available)
                    .containsExactlyInAnyOrder(tuple("node01", 2, true), tuple("node02", 2, true));
        }
        assertThat(live.jobs())
                .filteredOn(job -> job.id().equals(running))
                .extracting(Job::run)
                .containsExactly(rig.job(running).run());
        assertThat(rig.job(running).run().localId()).isEqualTo(cluster.idOnNode(running));
    }

    @Test
    void aSuspensionKeepsItsCpusAndIsStillOursAfterTheJournalIsLost() throws Exception {
        String before = cluster.configuration();
        String job = running("alice", TWO_CPUS, ON_NODE01);

        assertThat(rig.suspend(job).status()).isEqualTo(APPLIED);
        String rival = submit("bob", ON_NODE01);
        // It is behind the rival in the queue, so the scheduler has been past that one.
        running("bob", ON_NODE02);
        assertThat(cluster.stateOf(job)).isEqualTo("suspended");
        assertThat(cluster.stateOf(rival)).isEqualTo("queued");

        restart();
        assertThat(status(job).suspension()).isEqualTo(Restraint.OURS);
        assertThat(adapter.marked()).containsExactly(job);
        rig.runUntil(() -> cluster.stateOf(job).equals("running"));
        rig.runUntil(() -> adapter.marked().isEmpty() && cluster.configuration().equals(before));
        assertThat(cluster.stateOf(rival)).isEqualTo("queued");
    }

    @Test
    void anActionReachesOneTaskOfAnArrayAndLeavesAnAdminsSuspensionAlone() throws Exception {
        String array = submit("alice", ARRAY);
        String first = cluster.task(array, 1);
        String last = cluster.task(array, 2);
        await(first, "running");
        await(last, "running");
        assertThat(rig.job(first).run().localId()).isEqualTo(cluster.idOnNode(first));

        assertThat(rig.suspend(last).status()).isEqualTo(APPLIED);
        assertThat(cluster.stateOf(first)).isEqualTo("running");
        assertThat(rig.act(Action.RESUME, last).status()).isEqualTo(APPLIED);
        rig.runUntil(() -> adapter.marked().isEmpty());

        cluster.suspendAsAdmin(first);
        await(first, "suspended");
        assertThat(status(first).suspension()).isEqualTo(Restraint.THEIRS);
        assertThat(rig.act(Action.RESUME, first).status()).isEqualTo(SKIPPED);

        assertThat(rig.act(Action.TERMINATE, last).status()).isEqualTo(APPLIED);
        await(last, "gone");
        assertThat(adapter.findJob(last)).isEmpty();
        assertThat(cluster.stateOf(first)).isEqualTo("suspended");
    }

    @Test
    void ourOwnHoldIsReleasedAndAnAdminsLaterOneIsNot() throws Exception {
        String before = cluster.configuration();
        String job = submit("alice", LATER);

        assertThat(rig.act(Action.HOLD, job).status()).isEqualTo(APPLIED);
        assertThat(cluster.stateOf(job)).isEqualTo("held");
        assertThat(cluster.connect().findJob(job)).map(JobStatus::hold).contains(Restraint.OURS);
        assertThat(rig.act(Action.RELEASE, job).status()).isEqualTo(APPLIED);
        assertThat(cluster.stateOf(job)).isEqualTo("queued");
        assertThat(cluster.configuration()).isEqualTo(before);

        cluster.holdAsAdmin(job);
        assertThat(status(job).hold()).isEqualTo(Restraint.THEIRS);
        assertThat(rig.act(Action.RELEASE, job).status()).isEqualTo(SKIPPED);
        assertThat(cluster.stateOf(job)).isEqualTo("held");
    }

    @Test
    void aRequeuedJobIsANewRunAndOneThatForbidsItRunsOn() throws Exception {
        String job = running("alice");
        String once = running("bob", NOT_RERUNNABLE);
        Subject firstRun = rig.subject(job);
        Subject onlyRun = rig.subject(once);

        assertThat(rig.act(Action.REQUEUE, once).status()).isEqualTo(FAILED);
        assertThat(rig.subject(once)).isEqualTo(onlyRun);

        assertThat(rig.act(Action.REQUEUE, job).status()).isEqualTo(APPLIED);
        assertThat(rig.outcomeOf(rig.decide.to(Action.TERMINATE, firstRun)).status())
                .isEqualTo(SKIPPED);
        assertThat(rig.subject(job).run()).isNotEqualTo(firstRun.run());
        assertThat(cluster.stateOf(job)).isNotEqualTo("gone");
    }

    @Test
    void aNodeIsFoundInAnyCaseAndDomainAndDrainedAlone() throws Exception {
        assertThat(rig.drain("NODE02.example.org").status()).isEqualTo(APPLIED);

        assertThat(adapter.poll().nodes())
                .extracting(Node::name, Node::available)
                .containsExactlyInAnyOrder(tuple("node01", true), tuple("node02", false));
        assertThat(rig.drain("node02").status()).isEqualTo(SKIPPED);
    }

    @Test
    void nothingThatCouldNameSeveralJobsOrNodesIsTakenForOne() throws Exception {
        for (String id : List.of("", "1,2", "1 2", "*", "job", "--user=bob", "1\n")) {
            assertThatThrownBy(() -> adapter.findJob(id), id).isInstanceOf(RefusedException.class);
        }
        for (String name : List.of("ALL", "*", "node0[1-2]", "node01,node02", "node03")) {
            assertThat(adapter.findNode(name)).as(name).isEmpty();
        }
        assertThat(adapter.findJob("999999")).isEmpty();
        assertThat(adapter.poll().jobs()).isEmpty();
    }

    @Test
    void theCheckupPassesAHealthyClusterAndKnowsWhoMayNotAct() throws Exception {
        String before = cluster.configuration();

        assertThat(cluster.checkup().rights(cluster.account()))
                .singleElement()
                .extracting(Check::status)
                .isIn(Check.Status.OK, Check.Status.NOTE);
        assertThat(cluster.checkup().rights("alice")).extracting(Check::status).containsExactly(Check.Status.PROBLEM);
        assertThat(cluster.checkup().loans()).noneMatch(check -> check.status() == Check.Status.PROBLEM);
        assertThat(cluster.configuration()).isEqualTo(before);
    }

    @Test
    @Order(Integer.MAX_VALUE)
    void aServerThatIsDownIsNeitherAnEmptyClusterNorAJobThatHasEnded() {
        String job = submit("alice", LATER);
        stopped = true;
        cluster.stop();

        assertThatThrownBy(adapter::poll).isExactlyInstanceOf(SchedulerException.class);
        assertThatThrownBy(() -> adapter.findJob(job)).isExactlyInstanceOf(SchedulerException.class);
    }

    private void restart() {
        adapter = cluster.connect();
        rig = new Rig(adapter, cluster.pause());
    }

    private String submit(String user, Trait... traits) {
        return cluster.submit(user, List.of(traits));
    }

    private String running(String user, Trait... traits) {
        String job = submit(user, traits);
        await(job, "running");
        return job;
    }

    private void await(String job, String state) {
        rig.until(() -> cluster.stateOf(job).equals(state));
    }

    private JobStatus status(String job) throws SchedulerException {
        return adapter.findJob(job).orElseThrow();
    }

    private static List<Placement> placements(Job job) {
        return job.run() == null ? List.of() : job.run().placements();
    }
}
