package io.corewarden.executor.gridengine;

import io.corewarden.bus.state.Job;
import io.corewarden.bus.state.JobState;
import io.corewarden.bus.state.Node;
import io.corewarden.bus.text.NodeNames;
import io.corewarden.executor.command.Commands;
import io.corewarden.executor.gridengine.Details.Detail;
import io.corewarden.executor.scheduler.JobStatus;
import io.corewarden.executor.scheduler.JobStatus.Restraint;
import io.corewarden.executor.scheduler.Lender;
import io.corewarden.executor.scheduler.Listing;
import io.corewarden.executor.scheduler.RefusedException;
import io.corewarden.executor.scheduler.Scheduler;
import io.corewarden.executor.scheduler.SchedulerException;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Grid Engine, through qstat, qhost, qselect, qquota, qconf, qmod, qalter and qdel. Acting needs a manager. */
public final class GridEngineScheduler implements Scheduler {

    private final Client client;
    private final Clock clock;
    private final Details details;
    private final Answers answers;
    private final Marks marks;
    private final Setup setup;
    private final GridEngineLender lender;

    public GridEngineScheduler(Commands commands, GridEngineSettings settings, Map<String, String> environment) {
        this(new Client(commands, settings, environment), Clock.systemUTC());
    }

    GridEngineScheduler(Client client, Clock clock) {
        this.client = client;
        this.clock = clock;
        this.details = new Details(client, clock);
        this.answers = new Answers(client, clock);
        this.marks = new Marks(client);
        this.setup = new Setup(client);
        this.lender = new GridEngineLender(client);
    }

    @Override
    public Listing poll() throws SchedulerException {
        Qstat listing = Qstat.ask(client);
        List<ExecHost> hosts = ExecHost.ask(client);
        List<Quota> quotas = Quota.all(client);
        List<String> problems = new ArrayList<>(listing.problems());
        details.refresh(listing.rows(), problems);
        answers.forgetOld();
        Resources resources = Resources.parse(answers.to(List.of("qconf", "-sc")));
        if (resources.byName().isEmpty()) {
            throw new SchedulerException("qconf -sc shows no complexes. Is this host an admin or a submit host?");
        }
        Requests requests = new Requests(answers, resources, listing, quotas, clock.instant());
        List<Job> jobs = new ArrayList<>();
        for (ListedJob job : ListedJob.of(listing)) {
            Optional<Detail> detail = details.of(job.row());
            jobs.add(job.toJob(detail, requests.of(job.row(), detail), resources, listing.timed()));
        }
        Map<String, List<Quota>> byHost = Quota.by("hosts", NodeNames::canonical, quotas);
        List<Node> nodes = hosts.stream()
                .map(host -> host.toNode(byHost.getOrDefault(NodeNames.canonical(host.name()), List.of())))
                .toList();
        return new Listing(jobs, nodes, problems);
    }

    @Override
    public Optional<JobStatus> findJob(String id) throws SchedulerException {
        JobId parsed = JobId.of(id);
        Qstat listing = Qstat.ask(client);
        Row row = listing.find(parsed).orElse(null);
        if (row == null) {
            return Optional.empty();
        }
        return Optional.of(new JobStatus(
                ListedJob.of(listing, parsed).toJob(details.of(row)),
                whoseSuspension(row, id),
                whoseHold(row, parsed)));
    }

    @Override
    public Optional<Node> findNode(String name) throws SchedulerException {
        List<Quota> quotas = Quota.all(client);
        return ExecHost.find(ExecHost.ask(client), name).map(host -> host.toNode(quotas));
    }

    @Override
    public void tell(Job job, String text) throws RefusedException {
        throw new RefusedException("Grid Engine cannot write into a job's output."
                + " Configure mail or a webhook under 'notices' in corewarden.yaml.");
    }

    /** A suspended job keeps its slots, so it needs no fence. */
    @Override
    public void suspend(Job job, Duration length) throws SchedulerException {
        Job.Run run = job.run();
        if (run == null) {
            throw new RefusedException("The job is not running.");
        }
        if (run.placements().size() > 1) {
            throw new RefusedException("Grid Engine would stop only the master task of a job that spans hosts.");
        }
        setup.require("tell its own suspensions from an admin's");
        marks.add(Marks.suspended(idOf(job), run.id()));
        client.change("qmod", "-sj", idOf(job));
    }

    @Override
    public void resume(Job job) throws SchedulerException {
        client.change("qmod", "-usj", idOf(job));
    }

    /** Never by force: an owner or a queue that says a job is not rerunnable knows best. */
    @Override
    public void requeue(Job job) throws SchedulerException {
        client.change("qmod", "-rj", idOf(job));
    }

    @Override
    public void terminate(Job job) throws SchedulerException {
        client.change("qdel", idOf(job));
    }

    /** An operator's hold, which the owner cannot lift. */
    @Override
    public void hold(Job job) throws SchedulerException {
        setup.require("tell its own holds from an admin's");
        marks.add(Marks.held(idOf(job)));
        client.change("qalter", "-h", "o", idOf(job));
    }

    @Override
    public void release(Job job) throws SchedulerException {
        client.change("qalter", "-h", "O", idOf(job));
    }

    /** Grid Engine has no place for the reason. */
    @Override
    public void drain(Node node, String reason) throws SchedulerException {
        client.change("qmod", "-d", "*@" + node.name());
    }

    /** The queue's slots on that host, and the host's own cap if it has one. Slots above a cap are left as they are. */
    @Override
    public void setCpus(Node node, int cpus) throws SchedulerException {
        ExecHost host = ExecHost.find(ExecHost.ask(client), node.name())
                .orElseThrow(() -> new RefusedException("Grid Engine has no host " + node.name() + "."));
        if (!host.isSettable(Quota.all(client))
                || !Note.parseAll(host.name(), host.note()).isEmpty()) {
            throw new RefusedException(
                    "The slots of " + host.name() + " are bound by several queues, a quota or a loan.");
        }
        Slots queue = host.queues().get(0);
        if (host.cap().isPresent()) {
            new ComplexValues(client, host.name()).set(Map.of("slots", String.valueOf(cpus)));
        }
        if (host.cap().isEmpty() || queue.total() < cpus) {
            client.change(
                    "qconf",
                    "-mattr",
                    "queue",
                    "slots",
                    String.valueOf(cpus),
                    queue.instance().text());
        }
    }

    @Override
    public Optional<Lender> lender() {
        return Optional.of(lender);
    }

    @Override
    public List<String> marked() throws SchedulerException {
        return marks.read().stream().map(Marks::jobOf).distinct().toList();
    }

    @Override
    public void unmark(String job) throws SchedulerException {
        List<String> over = new ArrayList<>(marks.read());
        over.removeIf(mark -> !Marks.jobOf(mark).equals(job));
        if (over.isEmpty()) {
            return;
        }
        JobId id = JobId.of(job);
        Row row = Qstat.ask(client).find(id).orElse(null);
        if (row != null && row.has("s")) {
            over.remove(Marks.suspended(job, row.run()));
        }
        if (row != null && whoseHold(row, id) == Restraint.OURS) {
            over.remove(Marks.held(job));
        }
        marks.remove(over);
    }

    /** Ours even if its queue is suspended too: lifting ours leaves the queue's in force. */
    private Restraint whoseSuspension(Row row, String id) throws SchedulerException {
        if (row.state() != JobState.SUSPENDED) {
            return Restraint.NONE;
        }
        boolean ours =
                row.has("s") && (marks.read().contains(Marks.suspended(id, row.run())) || lender.hasStopped(id, row));
        return ours ? Restraint.OURS : Restraint.THEIRS;
    }

    private Restraint whoseHold(Row row, JobId id) throws SchedulerException {
        if (!row.has("h")) {
            return Restraint.NONE;
        }
        boolean ours = marks.read().contains(Marks.held(id.text())) && Qstat.isHeld(client, "ho", row, id);
        return ours ? Restraint.OURS : Restraint.THEIRS;
    }

    private static String idOf(Job job) throws RefusedException {
        return JobId.of(job.id()).text();
    }
}
