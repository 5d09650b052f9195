package io.corewarden.executor.core;

import io.corewarden.executor.journal.Ledger;
import io.corewarden.executor.loan.Loans;
import io.corewarden.executor.scheduler.JobStatus;
import io.corewarden.executor.scheduler.JobStatus.Restraint;
import io.corewarden.executor.scheduler.Scheduler;
import io.corewarden.executor.scheduler.SchedulerException;
import io.corewarden.executor.time.SteadyClock;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Undoes what the scheduler's marks show and the journal does not, as after a lost disk. It also takes the mark off
 * a job that an admin has released, so that the admin's next hold is not taken for ours. It leaves the jobs of
 * loans alone.
 */
final class Sweeper {

    static final Duration INTERVAL = Duration.ofMinutes(5);

    private static final Duration RETRY = Duration.ofSeconds(30);
    private static final Logger LOG = System.getLogger(Executor.class.getName());

    private final Scheduler scheduler;
    private final Ledger ledger;
    private final Suspensions suspensions;
    private final Loans loans;
    private final Clock timer;
    private Instant next = Instant.MIN;
    private @Nullable String failure;

    Sweeper(Scheduler scheduler, Ledger ledger, Suspensions suspensions, Loans loans, Clock clock) {
        this.scheduler = scheduler;
        this.ledger = ledger;
        this.suspensions = suspensions;
        this.loans = loans;
        this.timer = new SteadyClock(clock);
    }

    void tick() {
        if (timer.instant().isBefore(next)) {
            return;
        }
        next = timer.instant().plus(loans.whyIncomplete().isPresent() ? RETRY : INTERVAL);
        failure = null;
        try {
            scheduler.marked().forEach(this::tidy);
            scheduler.unfence();
        } catch (SchedulerException e) {
            retryAfter(e);
        }
    }

    /** Why the last sweep was not complete. */
    Optional<String> failure() {
        return Optional.ofNullable(failure);
    }

    /** Sweeps one job now or, failing that, at the next sweep. */
    void tidy(String job) {
        try {
            sweep(job);
        } catch (SchedulerException e) {
            retryAfter(e);
        }
    }

    private void retryAfter(SchedulerException e) {
        LOG.log(Level.DEBUG, "Could not sweep marks and fences: " + e.getMessage());
        failure = e.getMessage();
        next = timer.instant().plus(RETRY);
    }

    private void sweep(String job) throws SchedulerException {
        if (ledger.isBusyWith(job) || loans.mayHave(job)) {
            return;
        }
        Optional<JobStatus> status = scheduler.findJob(job);
        if (status.isPresent() && status.get().suspension() == Restraint.OURS) {
            suspensions.adopt(status.get().job());
        } else {
            scheduler.unmark(job);
        }
    }
}
