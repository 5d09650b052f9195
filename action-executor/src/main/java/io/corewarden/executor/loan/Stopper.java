package io.corewarden.executor.loan;

import io.corewarden.bus.decision.Subject;
import io.corewarden.executor.loan.Jobs.Standing;
import io.corewarden.executor.scheduler.Lender;
import io.corewarden.executor.scheduler.RefusedException;
import io.corewarden.executor.scheduler.SchedulerException;

/** Suspends one of a loan's jobs and reads its state back, whatever the command said. */
record Stopper(Lender lender, Jobs jobs, Book book) {

    /** Leaves alone a job that is not running. A job that runs on is an exception. */
    Standing stop(Account loan, Subject run) throws SchedulerException {
        Standing before = jobs.standing(run);
        if (before != Standing.RUNNING) {
            return before;
        }
        SchedulerException trouble = null;
        try {
            ask(loan, run);
        } catch (RefusedException e) {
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
        book.dropDoubt(loan, Jobs.id(run));
        return after;
    }

    /** Only gives the command. The doubt is journalled first, since the command can outlive this process. */
    void ask(Account loan, Subject run) throws SchedulerException {
        String job = Jobs.id(run);
        boolean doubtedBefore = loan.state.doubts(job);
        if (!doubtedBefore) {
            book.commit(loan, loan.state.doubting(job, true));
        }
        loan.doubts.remove(job);
        try {
            lender.stop(loan.deal(), job);
        } catch (RefusedException e) {
            if (!doubtedBefore) {
                book.dropDoubt(loan, job);
            }
            throw e;
        }
    }
}
