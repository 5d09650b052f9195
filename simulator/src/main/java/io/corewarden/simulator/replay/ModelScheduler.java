package io.corewarden.simulator.replay;

import io.corewarden.bus.state.Job;
import io.corewarden.bus.state.JobState;
import io.corewarden.bus.state.Node;
import io.corewarden.executor.scheduler.JobStatus;
import io.corewarden.executor.scheduler.JobStatus.Restraint;
import io.corewarden.executor.scheduler.Lender;
import io.corewarden.executor.scheduler.Listing;
import io.corewarden.executor.scheduler.RefusedException;
import io.corewarden.executor.scheduler.Scheduler;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** The model's queue as the executor sees it. Every job must come to an end, so none is sent back or held. */
final class ModelScheduler implements Scheduler {

    private final UsageQueue queue;
    private final ModelLender lender;

    ModelScheduler(UsageQueue queue) {
        this.queue = queue;
        this.lender = new ModelLender(queue);
    }

    @Override
    public Listing poll() {
        return new Listing(
                queue.unfinished().stream().map(ModelJob::listed).toList(),
                queue.hosts.all.stream().map(Host::listed).toList(),
                List.of());
    }

    @Override
    public Optional<JobStatus> findJob(String id) {
        return queue.job(id)
                .map(job -> new JobStatus(
                        job.listed(),
                        job.state == JobState.SUSPENDED ? Restraint.OURS : Restraint.NONE,
                        Restraint.NONE));
    }

    @Override
    public Optional<Node> findNode(String name) {
        return queue.hosts.named(name).map(Host::listed);
    }

    @Override
    public Optional<Lender> lender() {
        return Optional.of(lender);
    }

    /** Nobody reads a replayed job's output. */
    @Override
    public void tell(Job job, String text) {}

    @Override
    public void suspend(Job job, Duration length) throws RefusedException {
        ModelJob running = running(job);
        if (running.fence != null) {
            throw new RefusedException("it is part of a loan");
        }
        queue.suspend(running);
    }

    @Override
    public void resume(Job job) {
        queue.job(job.id())
                .filter(found -> found.state == JobState.SUSPENDED && found.fence == null)
                .ifPresent(queue::resume);
    }

    @Override
    public void requeue(Job job) throws RefusedException {
        throw notModelled();
    }

    @Override
    public void terminate(Job job) throws RefusedException {
        queue.end(running(job));
    }

    @Override
    public void hold(Job job) throws RefusedException {
        throw notModelled();
    }

    @Override
    public void release(Job job) throws RefusedException {
        throw notModelled();
    }

    @Override
    public void drain(Node node, String reason) throws RefusedException {
        throw notModelled();
    }

    private ModelJob running(Job job) throws RefusedException {
        return queue.job(job.id())
                .filter(found -> found.state == JobState.RUNNING)
                .orElseThrow(() -> new RefusedException("it is not running"));
    }

    private static RefusedException notModelled() {
        return new RefusedException("a replayed cluster only lends, suspends and terminates");
    }
}
