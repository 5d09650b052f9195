package io.corewarden.simulator.queue;

import io.corewarden.bus.state.Hazard;
import io.corewarden.bus.state.Job;
import io.corewarden.bus.state.Node;
import io.corewarden.bus.state.Request;
import io.corewarden.bus.text.NodeNames;
import io.corewarden.executor.scheduler.JobStatus;
import io.corewarden.executor.scheduler.Lender;
import io.corewarden.executor.scheduler.Listing;
import io.corewarden.executor.scheduler.RefusedException;
import io.corewarden.executor.scheduler.Scheduler;
import io.corewarden.executor.scheduler.SchedulerException;
import io.corewarden.simulator.queue.Runner.Change;
import java.time.Clock;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Starts one-node jobs in order, each on the first node with room. A suspended job keeps its CPUs. */
public final class SmallQueue implements Scheduler {

    static final String NAME = "batch";

    private final Clock clock;
    private final Runner runner;
    private final @Nullable Long uid;
    private final Map<String, Node> nodes = new LinkedHashMap<>();
    private final Map<String, QueuedJob> jobs = new LinkedHashMap<>();
    private final QueueLender lender = new QueueLender(this);
    private int submitted;
    private boolean down;

    /** With a {@code uid}, every job runs as that one account, whoever it is said to belong to. */
    public SmallQueue(Clock clock, Runner runner, @Nullable Long uid) {
        this.clock = clock;
        this.runner = runner;
        this.uid = uid;
    }

    public synchronized void addNode(String name, int cpus) {
        addNode(new Node(name, cpus, true, List.of(NAME)));
    }

    /** Adds a node, or replaces the one of that name. */
    public synchronized void addNode(Node node) {
        nodes.put(NodeNames.canonical(node.name()), node);
    }

    /** Takes a node out of the listing. End its jobs first. */
    public synchronized void removeNode(String name) {
        nodes.remove(NodeNames.canonical(name));
    }

    /** Gives the job's id. It starts at the next {@link #dispatch}. */
    public synchronized String submit(String user, String name, int cpus) {
        String id = String.valueOf(++submitted);
        jobs.put(id, new QueuedJob(id, name, user, uid, cpus, clock.instant()));
        return id;
    }

    /** Changes what a job needs, and what suspending it would risk. Until then: any node, and nothing. */
    public synchronized void describe(String id, Request request, List<Hazard> hazards) {
        QueuedJob job = Objects.requireNonNull(jobs.get(id), "no such job");
        job.request = request;
        job.hazards = List.copyOf(hazards);
    }

    /** Files a job under a queue, a group and an account; null keeps the usual one. */
    public synchronized void file(String id, @Nullable String queue, @Nullable String group, @Nullable String account) {
        QueuedJob job = Objects.requireNonNull(jobs.get(id), "no such job");
        job.queue = Objects.requireNonNullElse(queue, job.queue);
        job.group = Objects.requireNonNullElse(group, job.group);
        job.account = Objects.requireNonNullElse(account, job.account);
    }

    /** Lets a job start ahead of those that were not expedited. */
    public synchronized void expedite(String id) {
        Objects.requireNonNull(jobs.get(id), "no such job").expedited = true;
    }

    /** While true, the CPUs that a loan frees go to whichever job is next, as after a plain suspension. */
    public synchronized void setFencesLeak(boolean leaking) {
        lender.leaking = leaking;
    }

    /** Starts every waiting job that fits. */
    public synchronized void dispatch() throws SchedulerException {
        Map<String, Integer> taken = new HashMap<>();
        jobs.values().forEach(job -> job.node().ifPresent(node -> taken.merge(node, job.cpus, Integer::sum)));
        List<QueuedJob> waiting = jobs.values().stream()
                .filter(QueuedJob::isWaiting)
                .sorted(Comparator.comparing(job -> !job.expedited))
                .toList();
        for (QueuedJob job : waiting) {
            Optional<Node> room = roomFor(job, taken);
            if (room.isPresent()) {
                runner.change(job.listed(), Change.STARTED);
                job.start(room.get().name(), clock.instant());
                taken.merge(room.get().name(), job.cpus, Integer::sum);
            }
        }
    }

    private Optional<Node> roomFor(QueuedJob job, Map<String, Integer> taken) {
        return nodes.values().stream()
                .filter(node -> lender.letsStart(job, node, taken.getOrDefault(node.name(), 0)) && job.canRunOn(node))
                .findFirst();
    }

    int running(Node node) {
        return jobs.values().stream()
                .mapToInt(job -> job.runningOn(node.name()))
                .sum();
    }

    /** The job has ended by itself. */
    public synchronized void finish(String id) {
        jobs.remove(id);
    }

    /** While down it answers nobody, and its jobs run on. */
    public synchronized void setDown(boolean down) {
        this.down = down;
    }

    /** The truth, also while it is down. */
    public synchronized Listing listing() {
        return new Listing(
                jobs.values().stream().map(QueuedJob::listed).toList(), List.copyOf(nodes.values()), List.of());
    }

    @Override
    public synchronized Listing poll() throws SchedulerException {
        requireUp();
        return listing();
    }

    @Override
    public synchronized Optional<JobStatus> findJob(String id) throws SchedulerException {
        requireUp();
        return Optional.ofNullable(jobs.get(id)).map(QueuedJob::status);
    }

    @Override
    public synchronized Optional<Node> findNode(String name) throws SchedulerException {
        requireUp();
        return Optional.ofNullable(nodes.get(NodeNames.canonical(name)));
    }

    @Override
    public synchronized void tell(Job job, String text) throws SchedulerException {
        runner.tell(find(job).listed(), text);
    }

    @Override
    public synchronized void suspend(Job job, Duration length) throws SchedulerException {
        change(job, Change.SUSPENDED).suspended = true;
    }

    @Override
    public synchronized void resume(Job job) throws SchedulerException {
        change(job, Change.RESUMED).suspended = false;
    }

    @Override
    public synchronized void requeue(Job job) throws SchedulerException {
        change(job, Change.REQUEUED).requeue();
    }

    @Override
    public synchronized void terminate(Job job) throws SchedulerException {
        jobs.remove(change(job, Change.TERMINATED).id);
    }

    @Override
    public synchronized void hold(Job job) throws SchedulerException {
        change(job, Change.HELD).held = true;
    }

    @Override
    public synchronized void release(Job job) throws SchedulerException {
        change(job, Change.RELEASED).held = false;
    }

    @Override
    public synchronized void drain(Node node, String reason) throws SchedulerException {
        requireUp();
        nodes.put(
                NodeNames.canonical(node.name()),
                new Node(
                        node.name(),
                        node.cpus(),
                        false,
                        node.queues(),
                        node.features(),
                        node.elastic(),
                        node.unbookedMemoryBytes(),
                        node.capacity()));
    }

    @Override
    public synchronized void setCpus(Node node, int cpus) throws SchedulerException {
        requireUp();
        addNode(new Node(
                node.name(),
                cpus,
                node.available(),
                node.queues(),
                node.features(),
                node.elastic(),
                node.unbookedMemoryBytes(),
                node.capacity()));
    }

    @Override
    public Optional<Lender> lender() {
        return Optional.of(lender);
    }

    Optional<QueuedJob> job(String id) throws SchedulerException {
        requireUp();
        return Optional.ofNullable(jobs.get(id));
    }

    QueuedJob change(Job job, Change change) throws SchedulerException {
        QueuedJob found = find(job);
        runner.change(found.listed(), change);
        return found;
    }

    private QueuedJob find(Job job) throws SchedulerException {
        requireUp();
        QueuedJob found = jobs.get(job.id());
        if (found == null) {
            throw new RefusedException("job " + job.id() + " has finished");
        }
        return found;
    }

    void requireUp() throws SchedulerException {
        if (down) {
            throw new SchedulerException("the queue does not answer");
        }
    }
}
