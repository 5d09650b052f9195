package io.corewarden.simulator.faults;

import io.corewarden.executor.scheduler.JobStatus.Restraint;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Watches for suspensions and fences that have lost their reason. The executor gets time to end them, which begins anew
 * whenever it is dead or the scheduler fails it. A dead engine or bus, a full disk and a wrong clock are no excuse.
 */
final class RestraintAudit {

    /** A loan is looked at once a minute if no poll shows a change. */
    private static final long TO_RESUME_MILLIS = 90_000;

    /** A fence that the scheduler only pretended to remove waits for the next sweep. */
    private static final long TO_UNFENCE_MILLIS = 330_000;

    private final World world;
    private Map<String, Long> needlessSince = new HashMap<>();
    private long hindered;
    private int hindrances;

    RestraintAudit(World world) {
        this.world = world;
    }

    /** The scheduler has failed the executor. */
    void hindered() {
        hindrances++;
        excused();
    }

    void excused() {
        hindered = world.now();
    }

    void step() {
        Map<String, Long> needless = new HashMap<>();
        for (TrueJob job : world.cluster.jobs) {
            if (job.suspension == Restraint.OURS && !hasReason(job)) {
                watch(job + " is suspended", TO_RESUME_MILLIS, needless);
            }
        }
        for (Host host : world.cluster.hosts.values()) {
            if (host.isFenced() && world.cluster.cpusOn(host, job -> job.suspension == Restraint.OURS) == 0) {
                watch(host.name + " is fenced", TO_UNFENCE_MILLIS, needless);
            }
        }
        needlessSince = needless;
    }

    /** A restore that meets no fault leaves no timed suspension, and no loan whose borrower does not run. */
    void across(Runnable restore) {
        boolean settled = world.controller.isIdle();
        int before = hindrances;
        long began = world.now();
        List<TrueJob> owed = world.cluster.jobs(this::isOwedByRestore);
        restore.run();
        for (TrueJob job : owed) {
            if (settled && hindrances == before && isOwedByRestore(job) && job.run.lastSuspendedByUs < began) {
                world.broken(Check.RESTORED, job + " is still suspended after a restore");
            }
        }
    }

    private boolean isOwedByRestore(TrueJob job) {
        return job.suspension == Restraint.OURS && world.cluster.hasRoomFor(job) && !servesALoan(job);
    }

    private void watch(String what, long patience, Map<String, Long> needless) {
        long since = needlessSince.getOrDefault(what, world.now());
        needless.put(what, since);
        if (world.now() - Math.max(since, hindered) > patience) {
            world.broken(Check.NOTHING_STAYS, what + " for no reason, since " + (world.now() - since) / 1000 + " s");
        }
    }

    private boolean hasReason(TrueJob job) {
        return world.now() < job.suspendedUntil || !world.cluster.hasRoomFor(job) || servesALoan(job);
    }

    /** A victim waits while the borrower may want the CPUs. A recalled borrower waits behind the node's other loans. */
    private boolean servesALoan(TrueJob job) {
        if (job.suspendedFor == null) {
            return false;
        }
        TrueJob borrower = world.cluster.everyJob.get(job.suspendedFor.borrower());
        if (!borrower.equals(job)) {
            return borrower.isOn(job.run.host) && borrower.suspension != Restraint.OURS;
        }
        return world.cluster.cpusOn(
                        job.run.host,
                        other -> other.suspension == Restraint.OURS
                                && other.suspendedFor != null
                                && !other.suspendedFor.borrower().equals(other.id))
                > 0;
    }
}
