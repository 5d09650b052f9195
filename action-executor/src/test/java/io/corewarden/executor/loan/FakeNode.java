package io.corewarden.executor.loan;

import io.corewarden.bus.decision.Subject;
import io.corewarden.bus.state.Job;
import io.corewarden.bus.state.JobState;
import io.corewarden.bus.state.Node;
import io.corewarden.executor.scheduler.JobStatus;
import io.corewarden.executor.scheduler.JobStatus.Restraint;
import io.corewarden.executor.scheduler.Lender;
import io.corewarden.executor.scheduler.Lender.Deal;
import io.corewarden.executor.scheduler.Listing;
import io.corewarden.executor.scheduler.RefusedException;
import io.corewarden.executor.scheduler.Scheduler;
import io.corewarden.executor.scheduler.SchedulerException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A scheduler with one node that can lend. Like the real ones it resumes a job whether there is room or not, and
 * gives unfenced CPUs to whoever is first in the queue.
 */
final class FakeNode implements Scheduler {

    static final String NAME = "node01";

    static final class Task {
        String user;
        int cpus;
        JobState state = JobState.QUEUED;
        Restraint suspension = Restraint.NONE;
        String node = NAME;
        int runs;
        Instant started;
    }

    final Map<String, Task> tasks = new LinkedHashMap<>();
    final Map<String, Deal> fences = new LinkedHashMap<>();
    final Set<String> admitted = new HashSet<>();
    final Set<String> timed = new HashSet<>();

    /** Every command that took effect. */
    final List<String> effects = new ArrayList<>();

    /** Commands, such as {@code resume 1}, that exit 0 and do nothing. */
    final Set<String> ignored = new HashSet<>();

    /** Commands that fail and do nothing. */
    final Set<String> failing = new HashSet<>();

    int cpus = 2;
    int calls;
    int mostRunning;
    boolean down;
    boolean startsBorrowers = true;
    boolean fenceIsCertain = true;
    boolean resumesLater;
    int timesTended;
    Lender.Claims journal;
    String refusesToFence;
    Runnable atEachStep = () -> {};
    Runnable duringPoll = () -> {};

    private final Clock clock;

    FakeNode(Clock clock) {
        this.clock = clock;
    }

    void submit(String id, String user, int wanted) {
        Task task = new Task();
        task.user = user;
        task.cpus = wanted;
        tasks.put(id, task);
    }

    void start(String id) {
        Task task = tasks.get(id);
        task.runs++;
        task.started = clock.instant();
        move(id, JobState.RUNNING, Restraint.NONE);
    }

    void move(String id, JobState state, Restraint suspension) {
        Task task = tasks.get(id);
        if (task != null) {
            task.state = state;
            task.suspension = suspension;
            mostRunning = Math.max(mostRunning, running());
        }
    }

    void end(String id) {
        tasks.remove(id);
    }

    JobState state(String id) {
        return tasks.containsKey(id) ? tasks.get(id).state : null;
    }

    Subject subject(String id) {
        Task task = tasks.get(id);
        return new Subject(id, task.state == JobState.QUEUED ? null : "run-" + task.runs, task.user, NAME);
    }

    /** One scheduling pass. */
    void schedule() {
        tasks.forEach((id, task) -> {
            boolean letIn = admitted.contains(id) ? startsBorrowers : fences.isEmpty() && timed.isEmpty();
            if (task.state == JobState.QUEUED && letIn && running() + task.cpus <= cpus) {
                start(id);
            }
        });
    }

    @Override
    public Listing poll() throws SchedulerException {
        answer();
        List<Job> jobs = tasks.keySet().stream().map(this::job).toList();
        duringPoll.run();
        return new Listing(jobs, List.of(new Node(NAME, cpus, true, List.of("batch"))), List.of());
    }

    @Override
    public Optional<JobStatus> findJob(String id) throws SchedulerException {
        answer();
        return Optional.ofNullable(tasks.get(id))
                .map(task -> new JobStatus(
                        job(id), task.suspension, task.state == JobState.HELD ? Restraint.THEIRS : Restraint.NONE));
    }

    @Override
    public Optional<Node> findNode(String name) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void tell(Job job, String text) throws SchedulerException {
        command("tell " + job.id(), () -> {});
    }

    @Override
    public void suspend(Job job, Duration length) throws SchedulerException {
        timed.add(job.id());
        command("suspend " + job.id(), () -> move(job.id(), JobState.SUSPENDED, Restraint.OURS));
    }

    @Override
    public void resume(Job job) throws SchedulerException {
        command("plain resume " + job.id(), () -> move(job.id(), JobState.RUNNING, Restraint.NONE));
    }

    @Override
    public void requeue(Job job) throws SchedulerException {
        command("requeue " + job.id(), () -> move(job.id(), JobState.QUEUED, Restraint.NONE));
    }

    @Override
    public void terminate(Job job) throws SchedulerException {
        command("terminate " + job.id(), () -> end(job.id()));
    }

    @Override
    public void hold(Job job) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void release(Job job) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void drain(Node node, String reason) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void unmark(String job) throws SchedulerException {
        answer();
        if (state(job) != JobState.SUSPENDED) {
            timed.remove(job);
        }
    }

    /** Also the victims of loans, which the sweeper must not take for forgotten suspensions. */
    @Override
    public List<String> marked() throws SchedulerException {
        answer();
        return tasks.keySet().stream()
                .filter(id -> timed.contains(id) || tasks.get(id).suspension == Restraint.OURS)
                .toList();
    }

    @Override
    public Optional<Lender> lender() {
        return Optional.of(new FakeLender());
    }

    private final class FakeLender implements Lender {
        @Override
        public boolean fence(Deal deal) throws SchedulerException {
            if (refusesToFence != null) {
                throw new RefusedException(refusesToFence);
            }
            command("fence", () -> fences.put(deal.loan().id(), deal));
            return fenceIsCertain;
        }

        @Override
        public void stop(Deal deal, String job) throws SchedulerException {
            command("stop " + job, () -> change(job, JobState.RUNNING, JobState.SUSPENDED, Restraint.OURS));
        }

        @Override
        public void admit(Deal deal) throws SchedulerException {
            command("admit", () -> admitted.add(deal.borrower()));
        }

        @Override
        public void shut(Deal deal) throws SchedulerException {
            command("shut", () -> admitted.remove(deal.borrower()));
        }

        @Override
        public boolean hasRoomFor(Deal deal, String job) throws SchedulerException {
            answer();
            return tasks.containsKey(job) && running() + tasks.get(job).cpus <= cpus;
        }

        @Override
        public void resume(Deal deal, String job) throws SchedulerException {
            if (!resumesLater) {
                command("resume " + job, () -> change(job, JobState.SUSPENDED, JobState.RUNNING, Restraint.NONE));
            }
        }

        @Override
        public boolean resumesLater() {
            return resumesLater;
        }

        @Override
        public void tend(Deal deal) {
            timesTended++;
        }

        @Override
        public void consult(Claims claims) {
            journal = claims;
        }

        @Override
        public void renew(Deal deal) throws SchedulerException {
            command("renew", () -> {});
        }

        @Override
        public void clear(Deal deal) throws SchedulerException {
            command("clear", () -> fences.remove(deal.loan().id()));
        }

        @Override
        public List<Deal> marked() throws SchedulerException {
            answer();
            return List.copyOf(fences.values());
        }
    }

    private void change(String id, JobState from, JobState to, Restraint suspension) {
        if (state(id) == from) {
            move(id, to, suspension);
        }
    }

    private int running() {
        return tasks.values().stream()
                .filter(task -> task.state == JobState.RUNNING && task.node.equals(NAME))
                .mapToInt(task -> task.cpus)
                .sum();
    }

    private Job job(String id) {
        Task task = tasks.get(id);
        Job.Run run = task.state == JobState.QUEUED || task.state == JobState.HELD
                ? null
                : new Job.Run("run-" + task.runs, id, task.started, List.of(new Job.Placement(task.node, task.cpus)));
        return new Job(id, "md", task.user, null, null, null, "batch", task.state, task.cpus, Instant.EPOCH, run);
    }

    private void command(String name, Runnable effect) throws SchedulerException {
        answer();
        if (failing.contains(name)) {
            throw new SchedulerException("no answer in 20s");
        }
        if (!ignored.contains(name)) {
            effect.run();
            effects.add(name);
        }
        atEachStep.run();
    }

    private void answer() throws SchedulerException {
        calls++;
        atEachStep.run();
        if (down) {
            throw new SchedulerException("the controller is down");
        }
    }
}
