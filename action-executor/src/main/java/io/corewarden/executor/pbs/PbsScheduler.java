package io.corewarden.executor.pbs;

import io.corewarden.bus.state.Job;
import io.corewarden.bus.state.JobState;
import io.corewarden.bus.state.Node;
import io.corewarden.bus.text.Text;
import io.corewarden.executor.command.Commands;
import io.corewarden.executor.pbs.Mark.Stopped;
import io.corewarden.executor.scheduler.JobStatus;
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
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** OpenPBS and PBS Professional, through their client commands. Acting needs an operator, and no more. */
public final class PbsScheduler implements Scheduler {
    private static final int MAX_MESSAGE = 2_000;
    private static final int MAX_REASON = 200;

    /** qmsg silently cuts a message at about 256 bytes. This ends a line between words where it can. */
    private static final Pattern LINE = Pattern.compile("\\S.{0,249}(?= |$)|\\S{250}");

    private final Client client;
    private final Cluster cluster;
    private final Groups groups;
    private final Fences fences;
    private final Suspensions suspensions;
    private final Holds holds;
    private final Lender lender;

    public PbsScheduler(Commands commands, PbsSettings settings, Map<String, String> environment) {
        this.client = new Client(commands, settings, environment);
        this.cluster = new Cluster(client);
        this.groups = new Groups(client, Clock.systemUTC());
        this.fences = new Fences(client, cluster);
        this.suspensions = new Suspensions(client, cluster, fences);
        this.holds = new Holds(client, cluster);
        this.lender = new PbsLender(client, cluster, fences, suspensions, new LoanCheck(cluster, groups));
    }

    @Override
    public Listing poll() throws SchedulerException {
        List<String> problems = new ArrayList<>();
        Rules rules = cluster.rules();
        Qstat listing = cluster.allJobs();
        Hosts hosts = cluster.allHosts(problems::add);
        problems.addAll(listing.problems());
        List<PbsJob> listed = listing.jobs();
        requireAllJobs(rules, listed, hosts);
        groups.learn(listed);
        Requests requests = new Requests(rules, new Limits(rules, listed, groups::of), hosts);
        List<Job> jobs = listed.stream()
                .filter(job -> !job.isOver())
                .map(job -> Jobs.of(
                        job,
                        job.state(),
                        hosts,
                        groups.of(job),
                        job.state() == JobState.QUEUED ? requests.of(job) : null))
                .toList();
        List<Node> nodes = hosts.all().stream()
                .map(host -> host.toNode(rules.queuesOf(host)))
                .toList();
        return new Listing(jobs, nodes, problems);
    }

    @Override
    public Optional<JobStatus> findJob(String id) throws SchedulerException {
        PbsJob job = cluster.job(id).orElse(null);
        if (job == null) {
            return Optional.empty();
        }
        // A deleted job keeps its state until its processes are gone, which takes a suspended one about 25 s.
        JobState state = job.lastEvent() == PbsJob.Event.DELETION ? JobState.OTHER : job.state();
        return Optional.of(new JobStatus(
                Jobs.of(job, state, cluster.layoutFor(job), groups.of(job), null),
                suspensions.whose(job),
                holds.whose(job)));
    }

    @Override
    public Optional<Node> findNode(String name) throws SchedulerException {
        Rules rules = cluster.rules();
        return cluster.allHosts().named(name).map(host -> host.toNode(rules.queuesOf(host)));
    }

    /** Into the job's standard error. */
    @Override
    public void tell(Job job, String text) throws SchedulerException {
        Matcher line = LINE.matcher(Text.printable(text, MAX_MESSAGE).replaceAll("[^ -~]", "?"));
        while (line.find()) {
            // A job that has gone did not get it, so this must not pass for a delivery as other commands do.
            client.insist("qmsg", "-E", "--", line.group().strip(), Cluster.requireJob(job.id()));
        }
    }

    /** The fence lasts until it is lifted, whatever the length. */
    @Override
    public void suspend(Job job, Duration length) throws SchedulerException {
        suspensions.suspend(sameRun(job)
                .filter(found -> found.state() == JobState.RUNNING)
                .orElseThrow(() -> new RefusedException("The job is not running.")));
    }

    @Override
    public void resume(Job job) throws SchedulerException {
        PbsJob found = sameRun(job).filter(PbsJob::isSuspended).orElse(null);
        if (found != null) {
            suspensions.resume(found);
        }
    }

    /** A suspended job takes force, which would also override an owner who says that it cannot be rerun. */
    @Override
    public void requeue(Job job) throws SchedulerException {
        PbsJob found = sameRun(job).orElse(null);
        if (found != null && found.isSuspended() && found.rerunnable()) {
            client.change("qrerun", "-W", "force", found.id());
        } else if (found != null) {
            client.change("qrerun", found.id());
        }
    }

    /** Never twice: each qdel of a suspended job puts its end off. */
    @Override
    public void terminate(Job job) throws SchedulerException {
        if ((job.run() == null ? cluster.job(job.id()).filter(found -> found.start() == null) : sameRun(job))
                .filter(found -> found.lastEvent() != PbsJob.Event.DELETION)
                .isPresent()) {
            client.change("qdel", job.id());
        }
    }

    @Override
    public void hold(Job job) throws SchedulerException {
        holds.hold(Cluster.requireJob(job.id()));
    }

    @Override
    public void release(Job job) throws SchedulerException {
        holds.release(Cluster.requireJob(job.id()));
    }

    /** A plain offline, as an admin would set it and can clear it. */
    @Override
    public void drain(Node node, String reason) throws SchedulerException {
        Host host = require(node);
        if (!host.marks().all(Stopped.class).isEmpty()) {
            throw new RefusedException(
                    "Corewarden has jobs suspended on " + host.name() + ", and PBS resumes none on an offline node.");
        }
        String why = Text.printable(reason, MAX_REASON).replaceAll("[\"'{}]", "");
        for (Vnode vnode : host.vnodes()) {
            Comment old = vnode.comment();
            Comment comment = new Comment(old.words().isEmpty() ? why : old.words() + "; " + why, old.marks());
            if (!vnode.isOffline() || old.isFence()) {
                client.qmgr("set node " + vnode.name() + " state += offline, comment = " + comment.quoted());
            }
        }
    }

    /** Never by {@code unset}, after which PBS shows the hardware's count but goes on using the old one. */
    @Override
    public void setCpus(Node node, int cpus) throws SchedulerException {
        Host host = require(node);
        if (!host.hasOneCount()) {
            throw new RefusedException(
                    "The CPUs of " + host.name() + " are set on one or several vnodes other than its own.");
        }
        client.qmgr("set node " + host.natural().name() + " resources_available.ncpus = " + cpus);
    }

    @Override
    public Optional<Lender> lender() {
        return Optional.of(lender);
    }

    @Override
    public List<String> marked() throws SchedulerException {
        return Stream.concat(suspensions.marked(cluster.allHosts()).stream(), holds.marked().stream())
                .distinct()
                .toList();
    }

    @Override
    public void unmark(String job) throws SchedulerException {
        suspensions.unmark(job);
        holds.unmark(job);
    }

    @Override
    public void unfence() throws SchedulerException {
        for (Host host : cluster.allHosts().all()) {
            if (Fences.showsAny(host)) {
                fences.change(host.name(), marks -> marks);
            }
        }
    }

    /** With {@code query_other_jobs} off, an account that is no operator sees its own jobs and no error. */
    private static void requireAllJobs(Rules rules, List<PbsJob> listed, Hosts hosts) throws SchedulerException {
        if (rules.server().isTrue("query_other_jobs")) {
            return;
        }
        long running = listed.stream().filter(job -> job.start() != null).count();
        long onNodes = hosts.all().stream()
                .flatMap(host -> host.vnodes().stream())
                .flatMap(vnode -> vnode.jobs().stream())
                .distinct()
                .count();
        if (running * 2 < onNodes) {
            throw new SchedulerException("qstat shows " + running + " running jobs, and the nodes have " + onNodes
                    + ". Since query_other_jobs is off, this account must be a PBS operator to see them all.");
        }
    }

    private Optional<PbsJob> sameRun(Job job) throws SchedulerException {
        Job.Run run = job.run();
        return cluster.job(job.id()).filter(found -> run != null && found.run().equals(run.id()));
    }

    private Host require(Node node) throws SchedulerException {
        return cluster.host(node.name())
                .orElseThrow(() -> new RefusedException("PBS has no node " + node.name() + "."));
    }
}
