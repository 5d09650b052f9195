package io.corewarden.executor.loan;

import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Loan;
import io.corewarden.bus.decision.Outcome.Status;
import io.corewarden.bus.decision.Subject;
import io.corewarden.executor.journal.Lending;
import io.corewarden.executor.journal.Lending.Stage;
import io.corewarden.executor.loan.Jobs.Standing;
import io.corewarden.executor.scheduler.RefusedException;
import io.corewarden.executor.scheduler.SchedulerException;
import io.corewarden.executor.time.SteadyClock;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Takes the decisions that carry a loan. A {@link RefusedException} says why one is skipped. */
record Desk(Jobs jobs, Book book, Admission admission, Stopper stopper, Driver driver, Reports reports, Clock clock) {

    private static final Duration USUAL_START_TIMEOUT = Duration.ofMinutes(1);
    private static final Duration LONGEST_START_TIMEOUT = Duration.ofMinutes(10);

    void lend(Decision decision, Loan terms) throws SchedulerException {
        Subject subject = decision.subject();
        if (subject.job() == null) {
            throw new RefusedException("The decision names no job.");
        }
        admission.check(terms, subject);
        Instant now = clock.instant();
        Instant startBy = Collections.min(List.of(
                Objects.requireNonNullElse(decision.until(), now.plus(USUAL_START_TIMEOUT)),
                now.plus(LONGEST_START_TIMEOUT)));
        // Asked again, since the checks may have taken as long as the decision had to live.
        if (!now.isBefore(startBy)
                || SteadyClock.wasSetBack(decision.time(), now)
                || (decision.expires() != null && now.isAfter(decision.expires()))) {
            reports.answer(decision, Status.EXPIRED, "It expired before it could be carried out.");
            return;
        }
        Subject borrower = new Subject(subject.job(), null, subject.user(), terms.node());
        driver.drive(book.open(
                new Lending(terms, decision.id(), borrower, now, startBy, Stage.FENCING, List.of(), null, null, null)));
    }

    /** Recalls the loan for the decision with this id, or for none. */
    void recall(Loan terms, @Nullable String decision) throws SchedulerException {
        Account loan = find(terms);
        // Its owner may have suspended it, and it would then never end.
        if (loan.stage() != Stage.RUNNING
                || !EnumSet.of(Standing.RUNNING, Standing.STOPPED_BY_OTHERS)
                        .contains(jobs.standing(loan.state.borrower()))) {
            throw new RefusedException("The borrower is not running.");
        }
        reports.lastRecall(loan.state);
        book.commit(loan, loan.state.recalledBy(decision).withStopped(Machine.withBorrower(loan)));
        driver.drive(loan);
    }

    /** For a job that the scheduler shows as suspended while its processes run. */
    void stopAgain(Decision decision, Loan terms) throws SchedulerException {
        Account loan = find(terms);
        Subject subject = decision.subject();
        if (subject.job() == null || !loan.state.stopped().contains(subject.job())) {
            throw new RefusedException("The loan does not keep the job suspended.");
        }
        Standing before = jobs.standing(subject);
        if (before != Standing.STOPPED_BY_US) {
            loan.wake();
            throw new RefusedException(
                    before == Standing.RUNNING
                            ? "Somebody else has resumed the job."
                            : "The run is no longer suspended by the loan.");
        }
        String trouble = null;
        try {
            stopper.ask(loan, subject);
        } catch (SchedulerException e) {
            trouble = e.getMessage();
        }
        try {
            // Some schedulers must resume a job to stop it again, and may have got only that far.
            if (stopper.stop(loan, subject) != Standing.STOPPED_BY_US) {
                trouble = "The run is no longer suspended by the loan.";
            }
        } catch (SchedulerException e) {
            trouble = e.getMessage();
        }
        loan.wake();
        reports.answer(
                decision,
                trouble == null ? Status.APPLIED : Status.FAILED,
                Objects.requireNonNullElse(trouble, "The job was stopped again."));
    }

    private Account find(Loan terms) throws RefusedException {
        return book.find(terms.id()).orElseThrow(() -> new RefusedException("The loan is over."));
    }
}
