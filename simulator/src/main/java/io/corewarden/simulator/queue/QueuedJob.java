package io.corewarden.simulator.queue;

import io.corewarden.bus.state.Hazard;
import io.corewarden.bus.state.Job;
import io.corewarden.bus.state.JobState;
import io.corewarden.bus.state.Node;
import io.corewarden.bus.state.Request;
import io.corewarden.executor.scheduler.JobStatus;
import io.corewarden.executor.scheduler.JobStatus.Restraint;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A job in the queue's books. */
final class QueuedJob {

    final String id;
    final int cpus;
    boolean suspended;
    boolean held;
    boolean expedited;
    Request request = Request.ANY_NODE;
    List<Hazard> hazards = List.of();
    String queue = SmallQueue.NAME;
    String group;
    String account;

    private final String name;
    private final String user;
    private final @Nullable Long uid;
    private final Instant submitted;
    private Job.@Nullable Run run;
    private int starts;

    QueuedJob(String id, String name, String user, @Nullable Long uid, int cpus, Instant submitted) {
        this.id = id;
        this.name = name;
        this.user = user;
        this.group = user + "-lab";
        this.account = user + "-grant";
        this.uid = uid;
        this.cpus = cpus;
        this.submitted = submitted;
    }

    void start(String node, Instant now) {
        run = new Job.Run(String.valueOf(++starts), id, now, List.of(new Job.Placement(node, cpus)));
    }

    void requeue() {
        run = null;
        suspended = false;
    }

    boolean isWaiting() {
        return run == null && !held;
    }

    boolean hasStarted() {
        return run != null;
    }

    /** Room aside. Memory is not booked here, and a job that needs several nodes never starts. */
    boolean canRunOn(Node node) {
        return node.available()
                && request.obstacle() == null
                && request.nodes() == 1
                && (request.queues().isEmpty() || !Collections.disjoint(request.queues(), node.queues()))
                && node.features().containsAll(request.features())
                && (request.onlyNodes().isEmpty() || request.onlyNodes().contains(node.name()))
                && !request.exceptNodes().contains(node.name());
    }

    Optional<String> node() {
        return Optional.ofNullable(run)
                .map(started -> started.placements().get(0).node());
    }

    int runningOn(String node) {
        return !suspended && node().filter(node::equals).isPresent() ? cpus : 0;
    }

    Job listed() {
        return new Job(
                id,
                name,
                user,
                uid,
                group,
                account,
                queue,
                state(),
                cpus,
                submitted,
                run,
                isWaiting() ? request : null,
                hazards);
    }

    /** Nobody but the executor restrains jobs here. */
    JobStatus status() {
        return new JobStatus(
                listed(), suspended ? Restraint.OURS : Restraint.NONE, held ? Restraint.OURS : Restraint.NONE);
    }

    private JobState state() {
        if (run == null) {
            return held ? JobState.HELD : JobState.QUEUED;
        }
        return suspended ? JobState.SUSPENDED : JobState.RUNNING;
    }
}
