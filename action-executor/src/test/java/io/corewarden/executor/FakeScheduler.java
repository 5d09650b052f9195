package io.corewarden.executor;

import io.corewarden.bus.decision.Subject;
import io.corewarden.bus.state.Job;
import io.corewarden.bus.state.JobState;
import io.corewarden.bus.state.Node;
import io.corewarden.executor.scheduler.JobStatus;
import io.corewarden.executor.scheduler.JobStatus.Restraint;
import io.corewarden.executor.scheduler.Listing;
import io.corewarden.executor.scheduler.RefusedException;
import io.corewarden.executor.scheduler.Scheduler;
import io.corewarden.executor.scheduler.SchedulerException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;

/** One node, and alice's job 77 in its first run. Its fields are the ways in which a scheduler goes wrong. */
public class FakeScheduler implements Scheduler {

    public static final Subject FIRST_RUN = new Subject("77", "run-1", "alice", "node01");

    /** Every command that took effect. */
    public final List<String> effects = new CopyOnWriteArrayList<>();

    /** Null once the job has left. */
    public volatile JobState state = JobState.RUNNING;

    public volatile int runs = 1;
    public volatile Restraint suspension = Restraint.NONE;
    public volatile Restraint hold = Restraint.NONE;
    public volatile boolean marked;
    public volatile boolean fenced;
    public volatile boolean drained;

    public volatile boolean down;
    public volatile boolean ignoresCommands;
    public volatile boolean commandsTimeOut;
    public volatile boolean cannotFence;

    /** Runs before and after everything that the scheduler does. */
    public volatile Runnable atEachStep = () -> {};

    public volatile Runnable afterCommand = () -> {};

    public void suspendAs(Restraint whose) {
        state = JobState.SUSPENDED;
        suspension = whose;
    }

    public void moveTo(JobState next) {
        state = next;
        suspension = Restraint.NONE;
    }

    @Override
    public Listing poll() throws SchedulerException {
        return new Listing(findJob("77").map(JobStatus::job).stream().toList(), List.of(node()), List.of());
    }

    @Override
    public Optional<JobStatus> findJob(String id) throws SchedulerException {
        answer();
        JobState now = state;
        if (now == null || !id.equals("77")) {
            return Optional.empty();
        }
        Job.Run run = now == JobState.RUNNING || now == JobState.SUSPENDED
                ? new Job.Run("run-" + runs, id, Instant.EPOCH, List.of(new Job.Placement("node01", 1)))
                : null;
        Job job = new Job(id, "md", "alice", 1001L, null, null, "batch", now, 1, Instant.EPOCH, run);
        return Optional.of(new JobStatus(job, suspension, hold));
    }

    @Override
    public Optional<Node> findNode(String name) throws SchedulerException {
        answer();
        return Optional.of(node()).filter(node -> node.name().equals(name));
    }

    @Override
    public void tell(Job job, String text) throws SchedulerException {
        command(text, () -> {});
    }

    @Override
    public void suspend(Job job, Duration length) throws SchedulerException {
        marked = true;
        answer();
        if (cannotFence) {
            throw new RefusedException("The node cannot be fenced.");
        }
        fenced = true;
        command("suspend", () -> suspendAs(Restraint.OURS));
    }

    @Override
    public void resume(Job job) throws SchedulerException {
        command("resume", () -> moveTo(JobState.RUNNING));
    }

    @Override
    public void requeue(Job job) throws SchedulerException {
        command("requeue", () -> moveTo(JobState.QUEUED));
    }

    @Override
    public void terminate(Job job) throws SchedulerException {
        command("terminate", () -> moveTo(null));
    }

    @Override
    public void hold(Job job) throws SchedulerException {
        marked = true;
        command("hold", () -> hold = Restraint.OURS);
    }

    @Override
    public void release(Job job) throws SchedulerException {
        command("release", () -> hold = Restraint.NONE);
    }

    @Override
    public void drain(Node node, String reason) throws SchedulerException {
        command("drain", () -> drained = true);
    }

    @Override
    public List<String> marked() throws SchedulerException {
        answer();
        return marked ? List.of("77") : List.of();
    }

    @Override
    public void unmark(String job) throws SchedulerException {
        answer();
        marked = suspension == Restraint.OURS || hold == Restraint.OURS;
    }

    @Override
    public void unfence() throws SchedulerException {
        answer();
        fenced = fenced && marked;
    }

    private Node node() {
        return new Node("node01", 4, !drained, List.of("batch"));
    }

    private void command(String name, Runnable effect) throws SchedulerException {
        answer();
        if (!ignoresCommands) {
            effect.run();
            effects.add(name);
        }
        afterCommand.run();
        atEachStep.run();
        if (commandsTimeOut) {
            throw new SchedulerException("no answer in 20s");
        }
    }

    private void answer() throws SchedulerException {
        atEachStep.run();
        if (down) {
            throw new SchedulerException("the controller is down");
        }
    }
}
