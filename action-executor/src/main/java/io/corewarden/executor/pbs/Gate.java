package io.corewarden.executor.pbs;

import io.corewarden.executor.pbs.Mark.Lent;
import io.corewarden.executor.pbs.Mark.Stopped;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a vnode may let in, given the jobs that we have suspended on its host. The scheduler resumes a parked job
 * when it has room, but reserves nothing for it: a wide job starves while narrow ones take each CPU that
 * comes free. And it resumes nothing on a vnode that is offline.
 *
 * @param due the parked jobs that have room on it now
 */
record Gate(Position position, List<String> due) {
    enum Position {
        OPEN,
        /** Lets in the jobs that are due, and otherwise one job for each that ends. */
        AJAR,
        SHUT
    }

    /** {@code jobs} has those of the marks' jobs that still exist. */
    static Gate of(Vnode vnode, Comment marks, Map<String, PbsJob> jobs) {
        if (vnode.cpus() > 0 && marks.all(Lent.class).stream().anyMatch(Lent::opening)) {
            return new Gate(Position.SHUT, List.of());
        }
        Room free = Room.on(vnode);
        List<String> due = new ArrayList<>();
        List<Stopped> waiting = new ArrayList<>();
        for (Stopped stop : marks.all(Stopped.class)) {
            PbsJob job = jobs.get(stop.job());
            if (job == null || !stop.isOf(job)) {
                continue;
            }
            Room needed = Room.neededBy(job, vnode);
            if (stop.parked() && !job.isParked()) {
                // The vnode was read first, so it does not show a job that has been resumed since.
                boolean unseen = !job.isSuspended() && !vnode.jobs().contains(job.id());
                free = unseen ? free.less(needed) : free;
            } else if (stop.parked() && free.holds(needed)) {
                free = free.less(needed);
                if (needed.cpus() > 0) {
                    due.add(job.id());
                }
            } else if (needed.cpus() > 0) {
                waiting.add(stop);
            }
        }
        boolean starving = false;
        boolean spare = false;
        for (Stopped stop : waiting) {
            PbsJob borrower = runningBorrower(stop, marks, jobs);
            starving |= borrower == null;
            spare |= borrower != null && Seat.cpusOf(borrower.seatsOn(vnode)) < owed(stop, waiting, vnode, jobs);
        }
        if (starving && due.isEmpty()) {
            return new Gate(Position.SHUT, due);
        }
        return new Gate(starving || spare ? Position.AJAR : Position.OPEN, due);
    }

    /** The job whose end will make room for a parked victim; null if there is none. */
    private static @Nullable PbsJob runningBorrower(Stopped stop, Comment marks, Map<String, PbsJob> jobs) {
        if (!stop.parked() || stop.loan() == null) {
            return null;
        }
        return marks.loan(stop.loan())
                .map(loan -> jobs.get(loan.borrower()))
                .filter(job -> job.start() != null && !job.isSuspended())
                .orElse(null);
    }

    /** The CPUs that all the waiting victims of one loan need. */
    private static int owed(Stopped victim, List<Stopped> waiting, Vnode vnode, Map<String, PbsJob> jobs) {
        return waiting.stream()
                .filter(other -> Objects.equals(other.loan(), victim.loan()))
                .map(other -> jobs.get(other.job()))
                .mapToInt(job -> job == null ? 0 : Room.neededBy(job, vnode).cpus())
                .sum();
    }
}
