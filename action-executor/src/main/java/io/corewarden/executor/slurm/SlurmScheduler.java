package io.corewarden.executor.slurm;

import io.corewarden.bus.state.Job;
import io.corewarden.bus.state.JobState;
import io.corewarden.bus.state.Node;
import io.corewarden.bus.text.NodeNames;
import io.corewarden.executor.ExecutorSettings;
import io.corewarden.executor.command.Commands;
import io.corewarden.executor.scheduler.JobStatus;
import io.corewarden.executor.scheduler.JobStatus.Restraint;
import io.corewarden.executor.scheduler.Lender;
import io.corewarden.executor.scheduler.Listing;
import io.corewarden.executor.scheduler.RefusedException;
import io.corewarden.executor.scheduler.Scheduler;
import io.corewarden.executor.scheduler.SchedulerException;
import io.corewarden.executor.slurm.Marks.Suspended;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Slurm, through squeue, sinfo, scontrol and scancel. Acting needs root or the SlurmUser. */
public final class SlurmScheduler implements Scheduler {

    private final Client client;
    private final Placements placements;
    private final Fences fences;
    private final Suspender suspender;
    private final Configuration configuration;
    private final Waiting waiting;
    private final Lender lender;

    public SlurmScheduler(Commands commands, ExecutorSettings settings, Map<String, String> environment) {
        this(new Client(commands, settings.slurmBinDirectory(), settings.slurmConf(), environment), Clock.systemUTC());
    }

    SlurmScheduler(Client client, Clock clock) {
        JobDetails details = new JobDetails(client);
        this.client = client;
        this.placements = new Placements(details);
        this.fences = new Fences(client, clock);
        this.suspender = new Suspender(client, details, fences);
        this.configuration = new Configuration(client, clock);
        this.waiting = new Waiting(client, configuration);
        this.lender = new SlurmLender(
                client,
                suspender,
                new LoanCheck(client, configuration, waiting),
                details,
                new LoanFences(client, clock));
    }

    @Override
    public Listing poll() throws SchedulerException {
        List<String> problems = new ArrayList<>();
        List<SlurmJob> jobs = client.allJobs(problems);
        List<Node> nodes = Rows.nodes(client.sinfo(), configuration.booksMemory(), problems);
        return new Listing(waiting.complete(placements.place(jobs, nodes, problems), jobs), nodes, problems);
    }

    /** The placements of a run on several nodes are upper bounds here. */
    @Override
    public Optional<JobStatus> findJob(String id) throws SchedulerException {
        SlurmJob job = client.job(id).orElse(null);
        if (job == null) {
            return Optional.empty();
        }
        return Optional.of(
                new JobStatus(job.placed(Placements.upperBound(job, Map.of())), suspender.whose(job), whoseHold(job)));
    }

    /** Found in the whole listing, since Slurm would take a name such as {@code ALL} for many nodes. */
    @Override
    public Optional<Node> findNode(String name) throws SchedulerException {
        List<Node> alike = Rows.nodes(client.sinfo(), new ArrayList<>()).stream()
                .filter(node -> NodeNames.canonical(node.name()).equals(NodeNames.canonical(name)))
                .toList();
        return alike.stream()
                .filter(node -> alike.size() == 1 || node.name().equals(name))
                .findFirst();
    }

    /**
     * Unlike the other commands, notify reads only the number at the start of an id, so {@code 5_1} would reach
     * another task of the array. For {@code 8+1} that number is right: the first component has the output file.
     */
    @Override
    public void tell(Job job, String text) throws SchedulerException {
        String number = job.run() == null || isComponent(job)
                ? job.id().replaceFirst("\\+.*", "")
                : job.run().localId();
        client.scontrol("notify", number, text);
    }

    @Override
    public void suspend(Job job, Duration length) throws SchedulerException {
        refuseComponent(job, "suspend");
        suspender.suspend(outsideLoans(afresh(job)), length);
    }

    @Override
    public void resume(Job job) throws SchedulerException {
        suspender.resume(outsideLoans(afresh(job)));
    }

    @Override
    public void requeue(Job job) throws SchedulerException {
        refuseComponent(job, "requeue");
        SlurmJob found = afresh(job);
        Suspended mark = found.marks().suspension();
        if (mark != null) {
            // The last moment at which a real hold can be told from the one that requeueing will leave.
            client.mark(
                    found,
                    found.marks()
                            .withSuspension(new Suspended(mark.run(), mark.usedSeconds(), mark.at(), found.held())));
        }
        // Without "Incomplete" a job that has just finished would run again.
        client.scontrol("requeue", "Incomplete", job.id());
    }

    @Override
    public void terminate(Job job) throws SchedulerException {
        client.scancel(job.id());
    }

    @Override
    public void hold(Job job) throws SchedulerException {
        SlurmJob found = afresh(job);
        if (found.held()) {
            throw new RefusedException("Somebody else has just held the job.");
        }
        client.mark(found, found.marks().withHold(true));
        client.scontrol("hold", job.id());
    }

    @Override
    public void release(Job job) throws SchedulerException {
        client.scontrol("release", job.id());
    }

    @Override
    public void drain(Node node, String reason) throws SchedulerException {
        client.scontrol("update", "NodeName=" + node.name(), "State=DRAIN", "Reason=" + reason);
    }

    @Override
    public Optional<Lender> lender() {
        return Optional.of(lender);
    }

    /** A loan's jobs are left to the lender. */
    @Override
    public List<String> marked() throws SchedulerException {
        return client.markedJobs().stream()
                .filter(job -> job.marks().loan() == null)
                .map(SlurmJob::id)
                .filter(SlurmJob.ONE_JOB.asMatchPredicate())
                .toList();
    }

    @Override
    public void unmark(String id) throws SchedulerException {
        SlurmJob job = client.job(id).orElse(null);
        if (job == null || !job.marks().any()) {
            return;
        }
        if (job.job().state() == JobState.OTHER) {
            throw new SchedulerException("job " + id + " is " + job.slurmState() + ", and may come back");
        }
        client.mark(job, suspender.settle(job));
    }

    @Override
    public void unfence() throws SchedulerException {
        Set<String> needless = new HashSet<>(fences.standing().keySet());
        if (!needless.isEmpty()) {
            client.markedJobs().stream()
                    .filter(job ->
                            job.marks().suspension() != null && job.marks().loan() == null)
                    .forEach(job -> job.nodes().forEach(needless::remove));
            fences.remove(needless);
        }
    }

    private static Restraint whoseHold(SlurmJob job) {
        if (!job.held()) {
            return Restraint.NONE;
        }
        return job.marks().hold() && job.reason().equals(SlurmJob.HELD_BY_ADMIN) ? Restraint.OURS : Restraint.THEIRS;
    }

    /** With what only Slurm needs to know. Nothing has been asked of it yet, so any failure here is a refusal. */
    private SlurmJob afresh(Job job) throws RefusedException {
        String run = job.run() == null ? "" : job.run().id();
        try {
            return client.job(job.id())
                    .filter(now -> now.runId().equals(run) && now.job().state() == job.state())
                    .orElseThrow(() -> new SchedulerException("The job has just changed its state."));
        } catch (SchedulerException e) {
            throw new RefusedException(e.getMessage());
        }
    }

    private static SlurmJob outsideLoans(SlurmJob job) throws RefusedException {
        if (job.marks().loan() != null) {
            throw new RefusedException("The job is part of a loan, which alone suspends and resumes it.");
        }
        return job;
    }

    private static void refuseComponent(Job job, String verb) throws RefusedException {
        if (isComponent(job)) {
            throw new RefusedException("Slurm cannot " + verb + " one component of a heterogeneous job.");
        }
    }

    private static boolean isComponent(Job job) {
        return job.id().contains("+");
    }
}
