package io.corewarden.executor.loan;

import io.corewarden.bus.decision.Subject;
import io.corewarden.executor.loan.Jobs.Standing;
import io.corewarden.executor.scheduler.Lender;
import io.corewarden.executor.scheduler.RefusedException;
import io.corewarden.executor.scheduler.SchedulerException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;

/** Suspends one of a loan's jobs and reads its state back, whatever the command said. */
record Stopper(Lender lender, Jobs jobs, Clock clock) {

    /** How long an unconfirmed command is watched in case it still takes effect. */
    static final Duration LATE_EFFECT = Duration.ofMinutes(1);

    /** Leaves alone a job that is not running. A job that runs on is an exception. */
    Standing stop(Account loan, Subject run) throws SchedulerException {
        Standing before = jobs.standing(run);
        if (before != Standing.RUNNING) {
            return before;
        }
        Instant earlierDoubt = loan.inDoubtUntil;
        loan.inDoubtUntil = clock.instant().plus(LATE_EFFECT);
        SchedulerException trouble = null;
        try {
            lender.stop(loan.deal(), Jobs.id(run));
        } catch (RefusedException e) {
            loan.inDoubtUntil = earlierDoubt;
            throw e;
        } catch (SchedulerException e) {
            trouble = e;
        }
        Standing after = jobs.standing(run);
        if (after == Standing.RUNNING) {
            throw trouble != null
                    ? trouble
                    : new SchedulerException(
                            "The scheduler accepted the suspension of job " + run.job() + ", but shows no effect.");
        }
        loan.inDoubtUntil = earlierDoubt;
        return after;
    }
}
