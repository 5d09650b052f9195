package io.corewarden.executor.loan;

import io.corewarden.bus.decision.Subject;
import io.corewarden.bus.text.Text;
import io.corewarden.executor.journal.Lending.Stage;
import io.corewarden.executor.loan.Jobs.Standing;
import io.corewarden.executor.scheduler.Lender;
import io.corewarden.executor.scheduler.SchedulerException;
import io.corewarden.executor.time.Doubt;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Clock;
import java.util.List;

/** Resumes the jobs that a loan stopped, each as soon as it has room, and never onto CPUs that are in use. */
record HandBack(Lender lender, Jobs jobs, Book book, Clock timer) {

    private static final Logger LOG = System.getLogger(Loans.class.getName());

    /**
     * Tries every victim even if one fails, and then a recalled borrower.
     *
     * @param mayResume false to only drop the jobs that no longer wait for us
     */
    void offer(Account loan, boolean mayResume) throws SchedulerException {
        SchedulerException trouble = null;
        for (Subject victim : loan.stoppedVictims()) {
            try {
                offer(loan, victim, mayResume, loan.stage() == Stage.RUNNING);
            } catch (SchedulerException e) {
                trouble = e;
            }
        }
        if (loan.state.stopped().contains(loan.borrower())) {
            offer(
                    loan,
                    loan.state.borrower(),
                    mayResume && loan.stoppedVictims().isEmpty(),
                    true);
        }
        if (trouble != null) {
            throw trouble;
        }
    }

    private void offer(Account loan, Subject run, boolean mayResume, boolean early) throws SchedulerException {
        String job = Jobs.id(run);
        Standing standing = jobs.standing(run);
        if (standing == Standing.RUNNING && mayYetStop(loan, job)) {
            return;
        }
        book.dropDoubt(loan, job);
        if (standing == Standing.STOPPED_BY_US
                && mayResume
                && !isMakingRoomBeside(loan)
                && lender.hasRoomFor(loan.deal(), job)
                && !(early && isOwedBeside(loan))) {
            standing = resume(loan, run);
        }
        if (standing == Standing.STOPPED_BY_OTHERS && !job.equals(loan.borrower())) {
            LOG.log(
                    Level.WARNING,
                    Text.printable(
                            "Job " + job + " is suspended, but no longer by the loan " + loan.id()
                                    + ", so it is left as it is. If nobody meant that, resume it by hand.",
                            300));
        }
        if (standing != Standing.STOPPED_BY_US && standing != Standing.IN_BETWEEN) {
            List<String> rest =
                    loan.state.stopped().stream().filter(id -> !id.equals(job)).toList();
            book.note(loan, loan.state.withStopped(rest));
        }
    }

    private boolean mayYetStop(Account loan, String job) {
        return loan.state.doubts(job)
                && loan.doubts.computeIfAbsent(job, id -> new Doubt()).outlastsLook(timer.instant());
    }

    private Standing resume(Account loan, Subject run) throws SchedulerException {
        SchedulerException trouble = null;
        try {
            lender.resume(loan.deal(), Jobs.id(run));
        } catch (SchedulerException e) {
            trouble = e;
        }
        Standing standing = jobs.standing(run);
        if (standing == Standing.STOPPED_BY_US && (trouble != null || !lender.resumesLater())) {
            throw trouble != null
                    ? trouble
                    : new SchedulerException(
                            "The scheduler accepted the resumption of job " + run.job() + ", but shows no effect.");
        }
        return standing;
    }

    /** Between another loan's suspensions and its borrower's start, the node only looks free. */
    private boolean isMakingRoomBeside(Account loan) {
        return book.beside(loan).stream().anyMatch(other -> other.stage().opens() && other.stage() != Stage.FENCING);
    }

    /** Room that another loan's borrower has left belongs to that loan's jobs. */
    private boolean isOwedBeside(Account loan) throws SchedulerException {
        for (Account other : book.beside(loan)) {
            if (other.stoppedVictims().isEmpty()) {
                continue;
            }
            if (other.stage() != Stage.RUNNING) {
                return true;
            }
            Standing borrower = jobs.standing(other.state.borrower());
            if (borrower == Standing.OVER) {
                book.note(other, other.state.at(Stage.RETURNING));
                other.wake();
            }
            if (borrower != Standing.RUNNING) {
                return true;
            }
        }
        return false;
    }
}
