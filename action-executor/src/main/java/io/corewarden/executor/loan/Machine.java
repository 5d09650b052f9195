package io.corewarden.executor.loan;

import io.corewarden.bus.decision.Outcome.Status;
import io.corewarden.bus.decision.Subject;
import io.corewarden.bus.state.Job;
import io.corewarden.bus.state.JobState;
import io.corewarden.executor.journal.Lending;
import io.corewarden.executor.journal.Lending.Setback;
import io.corewarden.executor.journal.Lending.Stage;
import io.corewarden.executor.loan.Jobs.Standing;
import io.corewarden.executor.scheduler.JobStatus;
import io.corewarden.executor.scheduler.JobStatus.Restraint;
import io.corewarden.executor.scheduler.Lender;
import io.corewarden.executor.scheduler.RefusedException;
import io.corewarden.executor.scheduler.SchedulerException;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * A loan's life. A step looks afresh, issues the commands of its stage, and never waits. Each can be repeated, so
 * recovering from a crash is just taking the next one.
 *
 * <pre>
 * FENCING --&gt; STOPPING --&gt; ADMITTING --&gt; WAITING
 *    |           |             |            |    the borrower has started, or there is a setback
 *    +-----------+------+------+------------+
 *                       v
 *     (marks only) --&gt; SHUTTING ---------------------+  the borrower does not run on the node
 *                       |                            |
 *                       v       the borrower is gone v
 *     RECALLING &lt;----&gt; RUNNING ----------------&gt; RETURNING
 *         |             |                            |
 *         v             v   no job is left stopped   |
 *     RECALLED -----&gt; CLEARING &lt;---------------------+
 *                       |
 *                    (closed)
 * </pre>
 *
 * Every way out of the opening stages leads through SHUTTING, which looks at the borrower only once it can no longer
 * get in. So a borrower that starts at the last moment is never joined by its victims.
 */
record Machine(
        Lender lender,
        Jobs jobs,
        Book book,
        Opening opening,
        Stopper stopper,
        HandBack handBack,
        BackOff backOff,
        Reports reports,
        Clock clock,
        Clock timer) {

    static final Duration RENEWAL = Duration.ofMinutes(1);

    /** After this many failures a step forward is given up, and a step back raises an alert. */
    static final int TRIES = 3;

    Next step(Account loan) throws SchedulerException {
        return switch (loan.stage()) {
            case FENCING, STOPPING, ADMITTING, WAITING -> open(loan);
            case SHUTTING -> shut(loan);
            case RUNNING, RECALLED -> watch(loan);
            case RECALLING -> recall(loan);
            case RETURNING -> giveBack(loan, true, Next.SOON);
            case CLEARING -> clear(loan);
        };
    }

    /** Keeps the fence from lapsing. */
    void renew(Account loan) throws SchedulerException {
        if (loan.stage() != Stage.FENCING
                && !loan.state.stopped().isEmpty()
                && !timer.instant().isBefore(loan.nextRenewal)) {
            lender.renew(loan.deal());
            loan.nextRenewal = timer.instant().plus(RENEWAL);
        }
    }

    private Next open(Account loan) throws SchedulerException {
        try {
            return opening.step(loan);
        } catch (SchedulerException e) {
            if (!givesUp(loan, e)) {
                throw e;
            }
            return opening.undo(loan, Status.FAILED, e.getMessage());
        }
    }

    private Next shut(Account loan) throws SchedulerException {
        Lending state = loan.state;
        try {
            lender.shut(loan.deal());
        } catch (SchedulerException e) {
            if (jobs.find(state.borrower()).isEmpty()) {
                handBack.offer(loan, true);
            }
            throw e;
        }
        JobStatus status = jobs.find(state.borrower()).orElse(null);
        boolean needed = state.setback() == null || !state.stopped().isEmpty();
        if (status != null && status.job().run() != null && needed) {
            if (status.job().state() == JobState.OTHER && !state.isTooLateToStart(clock.instant())) {
                return Next.SOON;
            }
            if (Jobs.isOn(status.job(), loan.node())) {
                return started(loan, status);
            }
        }
        Setback setback = Objects.requireNonNullElse(
                state.setback(), new Setback(Status.SKIPPED, "The borrower started, but is not on the node."));
        if (setback.status() == Status.FAILED && !state.stopped().isEmpty()) {
            backOff.failed(loan.borrower(), loan.node());
        }
        book.note(loan, loan.state.undone(setback.status(), setback.why()).at(Stage.RETURNING));
        return Next.AT_ONCE;
    }

    private Next started(Account loan, JobStatus status) {
        Job job = status.job();
        Lending running = loan.state.startedAs(new Subject(
                job.id(),
                Objects.requireNonNull(job.run()).id(),
                job.user(),
                loan.state.terms().node()));
        boolean foundRecalled = running.decision() == null && status.suspension() == Restraint.OURS;
        book.note(loan, foundRecalled ? running.withStopped(withBorrower(loan)).at(Stage.RECALLED) : running);
        backOff.worked(loan.borrower(), loan.node());
        return Next.AT_ONCE;
    }

    private Next watch(Account loan) throws SchedulerException {
        book.tryToWrite(() -> reports.started(loan.state));
        book.tryToWrite(() -> reports.lastRecall(loan.state));
        Standing borrower = jobs.standing(loan.state.borrower());
        if (borrower == Standing.OVER) {
            book.note(loan, loan.state.at(Stage.RETURNING));
            return Next.AT_ONCE;
        }
        // A borrower that somebody else suspended will want its CPUs back without asking us, unless recalled.
        boolean keepsItsCpus = (borrower == Standing.STOPPED_BY_OTHERS && loan.stage() == Stage.RUNNING)
                || (borrower == Standing.STOPPED_BY_US && !loan.state.stopped().contains(loan.borrower()));
        return giveBack(loan, !keepsItsCpus, borrower == Standing.IN_BETWEEN ? Next.SOON : Next.ON_CHANGE);
    }

    private Next recall(Account loan) throws SchedulerException {
        Standing borrower;
        try {
            borrower = stopper.stop(loan, loan.state.borrower());
        } catch (SchedulerException e) {
            if (!givesUp(loan, e)) {
                throw e;
            }
            return recalled(loan, Stage.RUNNING, Status.FAILED, e.getMessage());
        }
        return borrower == Standing.STOPPED_BY_US || borrower == Standing.STOPPED_BY_OTHERS
                ? recalled(loan, Stage.RECALLED, Status.APPLIED, Reports.RECALLED)
                : recalled(loan, Stage.RUNNING, Status.SKIPPED, "The borrower is no longer running.");
    }

    private Next recalled(Account loan, Stage next, Status status, String detail) {
        book.tryToWrite(() -> reports.recalled(loan.state, status, detail));
        book.note(loan, loan.state.at(next));
        return Next.AT_ONCE;
    }

    private Next giveBack(Account loan, boolean mayResume, Next otherwise) throws SchedulerException {
        handBack.offer(loan, mayResume);
        if (!loan.state.stopped().isEmpty()) {
            lender.tend(loan.deal());
            return otherwise;
        }
        book.note(loan, loan.state.at(Stage.CLEARING));
        return Next.AT_ONCE;
    }

    private Next clear(Account loan) throws SchedulerException {
        lender.clear(loan.deal());
        if (lender.marked().stream().anyMatch(deal -> deal.loan().id().equals(loan.id()))) {
            throw new SchedulerException("The scheduler still shows the loan's marks.");
        }
        Lending state = loan.state;
        Setback setback = state.setback();
        reports.lastRecall(state);
        if (setback != null && state.decision() != null) {
            reports.lent(state, setback.status(), setback.why() + " The loan was undone.");
        } else {
            reports.started(state);
            reports.ended(state);
        }
        book.close(loan);
        return Next.NEVER;
    }

    static List<String> withBorrower(Account loan) {
        return Stream.concat(loan.state.stopped().stream(), Stream.of(loan.borrower()))
                .distinct()
                .toList();
    }

    private static boolean givesUp(Account loan, SchedulerException e) {
        return e instanceof RefusedException || loan.failures + 1 >= TRIES;
    }
}
