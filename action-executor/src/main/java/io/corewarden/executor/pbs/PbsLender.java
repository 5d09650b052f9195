package io.corewarden.executor.pbs;

import io.corewarden.bus.decision.Subject;
import io.corewarden.bus.state.JobState;
import io.corewarden.executor.pbs.Mark.Lent;
import io.corewarden.executor.pbs.Mark.Stopped;
import io.corewarden.executor.scheduler.Lender;
import io.corewarden.executor.scheduler.RefusedException;
import io.corewarden.executor.scheduler.SchedulerException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * Loans on PBS. Suspending a job starts a scheduling cycle that gives its CPUs away, so the order is:
 *
 * <pre>
 * take the host offline; qsig -s suspend each victim; qrun -H the borrower; qsig -s resume each victim; lift the fence
 * </pre>
 *
 * The early resume only parks the victims. From then on the scheduler resumes them when they have room, with or
 * without us, and {@link #tend} keeps that room for them. A plain qrun is never used: it preempts whom it likes.
 */
record PbsLender(Client client, Cluster cluster, Fences fences, Suspensions suspensions, LoanCheck check)
        implements Lender {

    @Override
    public boolean fence(Deal deal) throws SchedulerException {
        Host host = require(deal);
        if (host.marks().all(Lent.class).stream()
                .anyMatch(other -> other.opening() && !other.id().equals(idOf(deal)))) {
            return false;
        }
        check.beforeFencing(deal, host);
        Comment fullest = host.marks().with(Lent.of(deal, true));
        for (Subject victim : deal.loan().victims()) {
            fullest = fullest.with(stopOf(deal, victim, true));
        }
        fullest.requireWritable(host.natural().name());
        // Read again, so as not to write back a comment that has changed during the check.
        Host fresh = require(deal);
        Fences.requireInService(fresh);
        fences.raise(fresh, Lent.of(deal, true));
        return true;
    }

    @Override
    public void stop(Deal deal, String id) throws SchedulerException {
        PbsJob job = cluster.job(id).filter(found -> isParty(deal, found)).orElse(null);
        if (job == null) {
            return;
        }
        if (job.isSuspended()) {
            throw new RefusedException("PBS sends no signal to a job that it shows as suspended.");
        }
        Host host = require(deal);
        if (!id.equals(deal.borrower())) {
            requireFenced(deal, host);
        }
        Stopped mark = new Stopped(id, job.run(), idOf(deal), false, false);
        fences.adjust(host, host.marks().with(mark));
        try {
            client.change("qsig", "-s", "suspend", id);
        } catch (RefusedException e) {
            // If an admin has just suspended it, the mark would pass that off as ours.
            fences.change(host.name(), marks -> marks.without(mark::equals));
            throw e;
        }
    }

    @Override
    public void admit(Deal deal) throws SchedulerException {
        if (cluster.job(deal.borrower()).filter(job -> job.start() == null).isEmpty()) {
            return;
        }
        Host host = require(deal);
        requireFenced(deal, host);
        client.change("qrun", "-H", check.seats(deal, host), Cluster.requireJob(deal.borrower()));
    }

    @Override
    public void shut(Deal deal) throws SchedulerException {
        tend(deal);
    }

    /**
     * Parks what is not yet parked, and moves the host's gates. A recalled borrower is parked only once its victims
     * run, or the scheduler might resume it in their place.
     */
    @Override
    public void tend(Deal deal) throws SchedulerException {
        Host host = cluster.host(deal.loan().node()).orElse(null);
        if (host == null) {
            return;
        }
        Comment marks = host.marks();
        boolean overwritten = marks.loan(idOf(deal)).isEmpty();
        if (overwritten) {
            List<Stopped> lost = stopsInTheJournal(deal);
            if (lost.isEmpty()) {
                return;
            }
            for (Stopped stop : lost) {
                marks = marks.with(stop);
            }
        }
        marks = marks.with(Lent.of(deal, false));
        List<Stopped> stops = marks.all(Stopped.class).stream()
                .filter(stop -> idOf(deal).equals(stop.loan()))
                .toList();
        Map<String, PbsJob> jobs = cluster.jobs(stops.stream().map(Stopped::job).toList());
        List<Stopped> suspended = stops.stream()
                .filter(stop -> Optional.ofNullable(jobs.get(stop.job()))
                        .filter(job -> stop.isOf(job) && job.isSuspended() && (job.isParked() || !stop.parked()))
                        .isPresent())
                .toList();
        for (Stopped stop : stops) {
            boolean waitsItsTurn = stop.job().equals(deal.borrower()) && suspended.size() > 1;
            if (!suspended.contains(stop)) {
                // A command that was never confirmed may yet suspend it, and the mark must then still say by whom.
                marks = stop.parked() ? marks.without(stop::equals) : marks;
            } else if (!stop.parked() && !waitsItsTurn) {
                fences.park(Objects.requireNonNull(jobs.get(stop.job())));
                marks = marks.with(stop.asParked());
            }
        }
        if (overwritten) {
            fences.reclaim(host, marks);
        } else {
            fences.adjust(host, marks);
        }
    }

    @Override
    public boolean hasRoomFor(Deal deal, String id) throws SchedulerException {
        PbsJob job = cluster.job(id).orElse(null);
        Host host = cluster.host(deal.loan().node()).orElse(null);
        return job == null
                || host == null
                || host.vnodes().stream().allMatch(vnode -> Room.on(vnode).holds(Room.neededBy(job, vnode)));
    }

    @Override
    public void resume(Deal deal, String id) throws SchedulerException {
        tend(deal);
        PbsJob job = cluster.job(id).filter(PbsJob::isSuspended).orElse(null);
        if (job == null) {
            return;
        }
        fences.park(job);
        Host host = cluster.host(deal.loan().node()).orElse(null);
        if (host != null) {
            Suspensions.requireResumable(host);
        }
    }

    @Override
    public boolean resumesLater() {
        return true;
    }

    @Override
    public void clear(Deal deal) throws SchedulerException {
        fences.change(
                deal.loan().node(),
                marks -> marks.without(
                        mark -> (mark instanceof Lent loan && loan.id().equals(idOf(deal)))
                                || (mark instanceof Stopped stop && idOf(deal).equals(stop.loan()))));
    }

    @Override
    public List<Deal> marked() throws SchedulerException {
        return cluster.allHosts().all().stream()
                .flatMap(host -> host.marks().all(Lent.class).stream().map(loan -> loan.on(host.name())))
                .toList();
    }

    @Override
    public void consult(Claims journal) {
        suspensions.consult(journal);
    }

    /** What the marks said before somebody overwrote the node's comment. */
    private List<Stopped> stopsInTheJournal(Deal deal) throws SchedulerException {
        List<Stopped> stops = new ArrayList<>();
        deal.loan().victims().forEach(victim -> stops.add(stopOf(deal, victim, false)));
        cluster.job(deal.borrower())
                .filter(job -> job.state() == JobState.SUSPENDED)
                .ifPresent(job -> stops.add(new Stopped(job.id(), job.run(), idOf(deal), false, false)));
        stops.removeIf(stop -> !suspensions.isInTheJournal(stop.job(), stop.run()));
        return stops;
    }

    private Host require(Deal deal) throws SchedulerException {
        return cluster.host(deal.loan().node())
                .orElseThrow(() ->
                        new RefusedException("PBS has no node " + deal.loan().node() + "."));
    }

    private static void requireFenced(Deal deal, Host host) throws RefusedException {
        if (host.marks().loan(idOf(deal)).filter(Lent::opening).isEmpty()
                || !host.withCpus().stream()
                        .allMatch(vnode -> vnode.isOffline() && vnode.comment().isFence())) {
            throw new RefusedException("Somebody has changed the state or the comment of " + host.name() + ".");
        }
    }

    /** False for a job that has been requeued since. */
    private static boolean isParty(Deal deal, PbsJob job) {
        return job.id().equals(deal.borrower())
                ? job.start() != null
                : deal.loan().victims().stream()
                        .anyMatch(victim ->
                                job.id().equals(victim.job()) && job.run().equals(victim.run()));
    }

    private static Stopped stopOf(Deal deal, Subject victim, boolean parked) {
        return new Stopped(
                Objects.requireNonNull(victim.job()), Objects.requireNonNull(victim.run()), idOf(deal), false, parked);
    }

    private static String idOf(Deal deal) {
        return deal.loan().id();
    }
}
