package io.corewarden.executor.pbs;

import io.corewarden.executor.pbs.Mark.Lent;
import io.corewarden.executor.pbs.Mark.Stopped;
import io.corewarden.executor.scheduler.JobStatus.Restraint;
import io.corewarden.executor.scheduler.Lender.Claims;
import io.corewarden.executor.scheduler.RefusedException;
import io.corewarden.executor.scheduler.SchedulerException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Timed suspensions, and whose any suspension is. PBS shows ours and an admin's alike. */
final class Suspensions {
    /** Each host takes a fence of its own. */
    static final int MAX_HOSTS = 64;

    private static final String NOTE = "Suspended by Corewarden, which will resume it";

    private final Client client;
    private final Cluster cluster;
    private final Fences fences;
    private volatile Claims journal = (job, run) -> false;

    Suspensions(Client client, Cluster cluster, Fences fences) {
        this.client = client;
        this.cluster = cluster;
        this.fences = fences;
    }

    void consult(Claims claims) {
        journal = claims;
    }

    boolean isInTheJournal(String job, String run) {
        return journal.has(job, run);
    }

    Restraint whose(PbsJob job) throws SchedulerException {
        if (!job.isSuspended()) {
            return Restraint.NONE;
        }
        List<Host> hosts = hostsOf(job);
        boolean ours = isOurs(job, hosts);
        for (Host host : hosts) {
            Stopped stop = host.marks().stopOf(job).orElse(null);
            if (stop == null && ours && !job.isParked()) {
                // The marks were wiped, and without one the next sweep would lift the job's fence.
                fences.reclaim(host, host.marks().with(new Stopped(job.id(), job.run(), null, false, false)));
            } else if (stop != null && stop.loan() == null && !stop.parked() && job.isParked()) {
                // An admin's resume takes effect only once our fence is out of its way.
                fences.adjust(host, host.marks());
            }
        }
        return ours ? Restraint.OURS : Restraint.THEIRS;
    }

    /** The marks and fences come first, so that whatever a crash leaves behind can be traced to them. */
    void suspend(PbsJob job) throws SchedulerException {
        try {
            if (cluster.hostNamesOf(job).size() > MAX_HOSTS) {
                throw new RefusedException("It runs on more than " + MAX_HOSTS + " nodes.");
            }
            if (job.behindItsArray()) {
                throw new RefusedException(behindItsArray(job));
            }
            Optional<String> closed = cluster.rules().whyClosed(job.queue());
            if (closed.isPresent()) {
                throw new RefusedException("PBS would not resume it, since " + closed.get() + ".");
            }
            List<Host> hosts = hostsOf(job);
            for (Host host : hosts) {
                Fences.requireInService(host);
                if (!host.marks().all(Lent.class).isEmpty()) {
                    throw new RefusedException(host.name() + " has an open loan.");
                }
            }
            Stopped mark = new Stopped(job.id(), job.run(), null, note(job), false);
            for (Host host : hosts) {
                fences.raise(host, mark);
            }
        } catch (SchedulerException e) {
            throw new RefusedException("The job was not suspended. " + e.getMessage());
        }
        try {
            client.change("qsig", "-s", "suspend", job.id());
        } catch (RefusedException e) {
            // If an admin has just suspended it, the marks would pass that off as ours.
            for (String host : cluster.hostNamesOf(job)) {
                fences.change(host, marks -> withoutTimed(marks, job.id()));
            }
            throw e;
        }
    }

    void resume(PbsJob job) throws SchedulerException {
        fences.park(job);
        List<Host> hosts = hostsOf(job);
        for (Host host : hosts) {
            Comment marks = host.marks().with(new Stopped(job.id(), job.run(), null, false, true));
            if (host.marks().stopOf(job).isPresent()) {
                fences.adjust(host, marks);
            } else {
                fences.reclaim(host, marks);
            }
        }
        for (Host host : hostsOf(job)) {
            requireResumable(host);
        }
    }

    static String behindItsArray(PbsJob job) {
        return "PBS would start every waiting subjob of its array before it resumed job " + job.id() + ".";
    }

    /** Not a refusal: the job is parked, and goes on as soon as the vnode is back. */
    static void requireResumable(Host host) throws SchedulerException {
        try {
            Fences.requireInService(host);
        } catch (RefusedException e) {
            throw new SchedulerException(e.getMessage() + " The job goes on once the vnode is back in service.", e);
        }
    }

    List<String> marked(Hosts hosts) {
        return hosts.all().stream()
                .flatMap(host -> host.marks().all(Stopped.class).stream())
                .filter(stop -> stop.loan() == null)
                .map(Stopped::job)
                .distinct()
                .toList();
    }

    /** Takes the job's marks off, unless we still have it suspended. */
    void unmark(String id) throws SchedulerException {
        List<Host> marked = cluster.allHosts().all().stream()
                .filter(host -> !withoutTimed(host.marks(), id).equals(host.marks()))
                .toList();
        if (marked.isEmpty()
                || cluster.job(id)
                        .filter(job -> job.isSuspended() && isOurs(job, marked))
                        .isPresent()) {
            return;
        }
        for (Host host : marked) {
            fences.change(host.name(), marks -> withoutTimed(marks, id));
        }
    }

    /** The marks decide. Setting a node's comment or restarting the server wipes them, and then the journal does. */
    private boolean isOurs(PbsJob job, List<Host> hosts) {
        if (job.letter() != 'S') {
            return false;
        }
        for (Host host : hosts) {
            Stopped stop = host.marks().stopOf(job).orElse(null);
            if (stop != null) {
                boolean resumedSince = stop.parked() || (stop.noted() && job.lastEvent() == PbsJob.Event.RUN);
                return job.isParked() || !resumedSince;
            }
            if (host.marks().all(Lent.class).stream()
                    .anyMatch(
                            loan -> loan.hasVictim(job.id()) || loan.borrower().equals(job.id()))) {
                return false;
            }
        }
        return journal.has(job.id(), job.run());
    }

    /** Tells the owner, and shows later whether the job has run since. A subjob has no comment of its own. */
    private boolean note(PbsJob job) throws SchedulerException {
        if (Names.isSubjob(job.id())) {
            return false;
        }
        try {
            client.change("qalter", "-W", "comment=" + NOTE, job.id());
            return true;
        } catch (RefusedException e) {
            return false;
        }
    }

    private List<Host> hostsOf(PbsJob job) throws SchedulerException {
        List<String> names = cluster.hostNamesOf(job);
        List<Host> hosts = new ArrayList<>();
        if (names.size() == 1) {
            cluster.host(names.get(0)).ifPresent(hosts::add);
        } else {
            Hosts all = cluster.allHosts();
            names.forEach(name -> all.named(name).ifPresent(hosts::add));
        }
        return hosts;
    }

    private static Comment withoutTimed(Comment marks, String job) {
        return marks.without(mark -> mark instanceof Stopped stop
                && stop.loan() == null
                && stop.job().equals(job));
    }
}
