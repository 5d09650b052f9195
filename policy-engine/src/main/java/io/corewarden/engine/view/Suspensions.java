package io.corewarden.engine.view;

import io.corewarden.api.JobRun;
import io.corewarden.bus.state.Job;
import io.corewarden.bus.state.JobState;
import io.corewarden.engine.state.Table;
import java.time.Instant;
import java.util.Optional;

/** How often each run has been suspended, by anybody. No scheduler keeps that count. */
public final class Suspensions {

    /**
     * One run's count.
     *
     * @param last when the latest suspension was noticed
     * @param lasting whether that one is still in force
     */
    public record Tally(String job, String run, int count, Instant last, boolean lasting) {}

    private final Table<Tally> tallies;

    public Suspensions(Table<Tally> tallies) {
        this.tallies = tallies;
    }

    /** Catches up with a listing that can be believed. */
    public void follow(SchedulerState scheduler, Instant now) {
        for (Tally tally : tallies.rows()) {
            Job job = scheduler.job(tally.job()).orElse(null);
            if (job == null || job.run() == null || !job.run().id().equals(tally.run())) {
                tallies.remove(tally.job());
            } else if (tally.lasting() && job.state() == JobState.RUNNING) {
                tallies.put(tally.job(), new Tally(tally.job(), tally.run(), tally.count(), tally.last(), false));
            }
        }
        for (JobRun run : scheduler.layout().suspended()) {
            if (since(run.id()).isEmpty()) {
                tallies.put(run.id(), new Tally(run.id(), run.run(), count(run.id()) + 1, now, true));
            }
        }
    }

    /** The run was suspended at some time after {@code from}, perhaps too briefly for any poll to show it. */
    public void happened(String job, String run, Instant from, Instant now) {
        if (tallies.get(job)
                .filter(tally -> tally.last().isAfter(from) || !tally.run().equals(run))
                .isEmpty()) {
            tallies.put(job, new Tally(job, run, count(job) + 1, now, false));
        }
    }

    int count(String job) {
        return tallies.get(job).map(Tally::count).orElse(0);
    }

    /** Since when the job is known to have been suspended, if it is. */
    Optional<Instant> since(String job) {
        return tallies.get(job).filter(Tally::lasting).map(Tally::last);
    }
}
