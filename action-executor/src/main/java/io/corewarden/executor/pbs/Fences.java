package io.corewarden.executor.pbs;

import io.corewarden.executor.pbs.Gate.Position;
import io.corewarden.executor.pbs.Mark.Fence;
import io.corewarden.executor.pbs.Mark.Lent;
import io.corewarden.executor.pbs.Mark.Stopped;
import io.corewarden.executor.scheduler.RefusedException;
import io.corewarden.executor.scheduler.SchedulerException;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * Writes a host's marks, and sets each of its vnodes' {@link Gate} to match. A state and its mark go in one directive,
 * so a crash cannot part them.
 *
 * <p>A shut vnode is {@code offline_by_mom}. PBS treats and shows that as {@code offline}, but keeps it apart from an
 * admin's, which therefore stays when ours is lifted. A restart of the server forgets that state, so the vnode also gets
 * a {@code max_running} of 0. That alone would not do: the scheduler starts exclusive jobs on an empty vnode in spite
 * of it. A vnode that is ajar has only a {@code max_running}.
 */
record Fences(Client client, Cluster cluster) {
    /** A {@code max_group_run} that limits nobody, and says that the vnode's {@code max_running} is ours. */
    static final String TAG = "999999";

    /** What the server writes when a failed hook sets {@code offline_by_mom}. */
    private static final String BY_A_HOOK = "offlined by hook";

    private static final Logger LOG = System.getLogger(PbsScheduler.class.getName());

    private enum Manner {
        ADJUSTING,
        INSISTING,
        RECLAIMING
    }

    /** Adds a mark, and fences the host for it even if an admin has lifted an earlier fence. */
    void raise(Host host, Mark mark) throws SchedulerException {
        for (Vnode vnode : host.vnodes()) {
            vnode.comment().with(mark).with(new Fence()).requireWritable(vnode.name());
        }
        apply(host, host.marks().with(mark), Manner.INSISTING);
    }

    /** Changes a host's marks, and lets its gates follow. A host that has been deleted needs nothing. */
    void change(String name, UnaryOperator<Comment> edit) throws SchedulerException {
        Host host = cluster.host(name).orElse(null);
        if (host != null) {
            adjust(host, edit.apply(host.marks()));
        }
    }

    /** Writes these marks, and lets the gates follow the jobs. */
    void adjust(Host host, Comment marks) throws SchedulerException {
        apply(host, marks, Manner.ADJUSTING);
    }

    /** As {@link #adjust}, for a host that the journal says we may have fenced and whose marks were overwritten. */
    void reclaim(Host host, Comment marks) throws SchedulerException {
        apply(host, marks, Manner.RECLAIMING);
    }

    static boolean showsAny(Host host) {
        return host.vnodes().stream().anyMatch(vnode -> !vnode.comment().marks().isEmpty() || vnode.ourLimit() != null);
    }

    /** PBS resumes no job on a vnode that is down, or that somebody else has taken offline. */
    static void requireInService(Host host) throws RefusedException {
        for (Vnode vnode : host.withCpus()) {
            if (!vnode.isSound() || (vnode.isOffline() && !vnode.comment().isFence())) {
                throw new RefusedException("The vnode " + vnode.name() + " is " + String.join(",", vnode.states())
                        + ", and PBS resumes no job there.");
            }
        }
    }

    /**
     * Hands a suspended job to the scheduler, which takes it in the ordinary order of the queue. Only a manager can put
     * it first, by giving it a time of preemption, and not for a subjob.
     */
    void park(PbsJob job) throws SchedulerException {
        if (!job.isParked() && !Names.isSubjob(job.id())) {
            try {
                client.change("qalter", "-W", "ptime=" + job.submitted().getEpochSecond(), job.id());
            } catch (RefusedException e) {
                LOG.log(Level.DEBUG, "Job " + job.id() + " keeps its place in the queue: " + e.getMessage());
            }
        }
        askToResume(job.id());
    }

    /** For a job that is parked already, this only starts a scheduling cycle. */
    private void askToResume(String job) throws SchedulerException {
        try {
            client.change("qsig", "-s", "resume", Cluster.requireJob(job));
        } catch (RefusedException e) {
            // It may have been resumed a moment ago.
            if (cluster.job(job).filter(PbsJob::isSuspended).isPresent()) {
                throw e;
            }
        }
    }

    private void apply(Host host, Comment wanted, Manner manner) throws SchedulerException {
        Map<String, PbsJob> jobs = cluster.jobs(jobsIn(wanted));
        Comment marks = wanted;
        for (Stopped stop : wanted.all(Stopped.class)) {
            PbsJob job = jobs.get(stop.job());
            marks = job != null && stop.isOf(job) && job.isParked() ? marks.with(stop.asParked()) : marks;
        }
        List<String> due = new ArrayList<>();
        boolean loosened = false;
        for (Vnode vnode : host.naturalFirst()) {
            Gate gate = Gate.of(vnode, marks, jobs);
            loosened |= set(vnode, vnode.name().equals(host.natural().name()) ? marks : vnode.comment(), gate, manner);
            due.addAll(gate.due());
        }
        // Nothing that was done to the vnodes starts a cycle, and the next may be ten minutes away.
        if (!due.isEmpty() && loosened) {
            askToResume(due.get(0));
        } else if (loosened && cluster.server().isTrue("scheduling")) {
            client.qmgr("set server scheduling = True");
        }
    }

    /** Says whether the vnode now lets more in. */
    private boolean set(Vnode vnode, Comment marks, Gate gate, Manner manner) throws SchedulerException {
        // Taking somebody else's offline for ours is harmless, since only our own bit is ever lifted.
        boolean wasOurs = vnode.comment().isFence()
                || ((manner == Manner.RECLAIMING || Objects.equals(vnode.ourLimit(), 0))
                        && vnode.isOffline()
                        && !vnode.comment().words().startsWith(BY_A_HOOK));
        boolean shut = gate.position() == Position.SHUT && (wasOurs || !vnode.isOffline());
        Comment comment = shut ? marks.with(new Fence()) : marks.without(Fence.class::isInstance);
        boolean limited = (shut || gate.position() == Position.AJAR) && !vnode.limits();
        Integer limit = limited
                ? Integer.valueOf(shut ? 0 : vnode.jobs().size() + gate.due().size())
                : null;
        Integer oldLimit = vnode.ourLimit();
        List<String> settings = new ArrayList<>();
        if (limit != null && !limit.equals(oldLimit)) {
            settings.add("max_running = " + limit + ", max_group_run = " + TAG);
        }
        // A fence that has its mark but is not in force may have been lifted by an admin.
        if (shut && !vnode.isOffline() && (manner == Manner.INSISTING || !wasOurs)) {
            settings.add("state += offline_by_mom");
        }
        boolean lifted = !shut && wasOurs && vnode.isOffline();
        if (lifted) {
            settings.add("state -= offline_by_mom");
        }
        if (!comment.text().equals(vnode.comment().text())) {
            settings.add("comment = " + comment.quoted());
        }
        if (!settings.isEmpty()) {
            client.qmgr("set node " + vnode.name() + " " + String.join(", ", settings));
        }
        if (limit == null && oldLimit != null) {
            client.qmgr("unset node " + vnode.name() + " max_running, max_group_run");
        }
        return lifted || (!shut && oldLimit != null && (limit == null || limit > oldLimit));
    }

    private static Set<String> jobsIn(Comment marks) {
        Set<String> ids = new LinkedHashSet<>();
        if (marks.all(Lent.class).stream().noneMatch(Lent::opening)) {
            marks.all(Stopped.class).forEach(stop -> ids.add(stop.job()));
            marks.all(Lent.class).forEach(loan -> ids.add(loan.borrower()));
        }
        return ids;
    }
}
