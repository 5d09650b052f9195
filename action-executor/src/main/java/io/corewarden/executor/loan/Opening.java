package io.corewarden.executor.loan;

import io.corewarden.bus.decision.Outcome.Status;
import io.corewarden.bus.decision.Subject;
import io.corewarden.bus.state.Job;
import io.corewarden.bus.state.JobState;
import io.corewarden.executor.journal.Lending.Stage;
import io.corewarden.executor.loan.Jobs.Standing;
import io.corewarden.executor.scheduler.JobStatus;
import io.corewarden.executor.scheduler.Lender;
import io.corewarden.executor.scheduler.RefusedException;
import io.corewarden.executor.scheduler.SchedulerException;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** The stages that lead to the borrower's start. Each first checks that the loan still has a point. */
record Opening(Lender lender, Jobs jobs, Book book, Stopper stopper, Supplier<Optional<String>> refusal, Clock clock) {

    Next step(Account loan) throws SchedulerException {
        Job borrower = jobs.find(loan.state.borrower()).map(JobStatus::job).orElse(null);
        if (borrower == null) {
            return undo(loan, Status.SKIPPED, "The borrower was cancelled, or has already ended.");
        }
        if (borrower.run() != null) {
            return started(loan, borrower);
        }
        if (borrower.state() == JobState.HELD) {
            return undo(loan, Status.SKIPPED, "The borrower was held.");
        }
        if (loan.state.isTooLateToStart(clock.instant())) {
            return undo(
                    loan,
                    Status.FAILED,
                    loan.stage() == Stage.FENCING
                            ? "The node was not fenced in time."
                            : "The borrower did not start in time.");
        }
        return switch (loan.stage()) {
            case FENCING -> fence(loan);
            case STOPPING -> stop(loan);
            case ADMITTING -> admit(loan);
            default -> await(loan);
        };
    }

    Next undo(Account loan, Status status, String why) {
        book.note(loan, loan.state.undone(status, why));
        return Next.AT_ONCE;
    }

    private Next started(Account loan, Job borrower) {
        if (loan.stage() == Stage.FENCING) {
            return undo(loan, Status.SKIPPED, "The borrower started without the loan.");
        }
        if (borrower.state() != JobState.OTHER && !Jobs.isOn(borrower, loan.node())) {
            return undo(loan, Status.SKIPPED, "The borrower started on another node.");
        }
        book.note(loan, loan.state.at(Stage.SHUTTING));
        return Next.AT_ONCE;
    }

    private Next fence(Account loan) throws SchedulerException {
        Optional<String> refused = refusal.get();
        if (refused.isPresent()) {
            return undo(loan, Status.SKIPPED, "The executor is not enforcing: " + refused.get());
        }
        try {
            if (!lender.fence(loan.deal())) {
                return Next.SOON;
            }
        } catch (RefusedException e) {
            return undo(loan, Status.SKIPPED, e.getMessage());
        }
        List<String> toStop = new ArrayList<>();
        for (Subject victim : loan.victims()) {
            // Some schedulers take any suspension of a marked job for ours, but we have made none yet.
            if (jobs.standing(victim) != Standing.RUNNING) {
                return undo(loan, Status.SKIPPED, "Job " + victim.job() + " stopped running before it was needed.");
            }
            toStop.add(Jobs.id(victim));
        }
        book.commit(loan, loan.state.at(Stage.STOPPING).withStopped(toStop));
        return Next.AT_ONCE;
    }

    /** A victim that has ended is no obstacle: the fence keeps its CPUs. */
    private Next stop(Account loan) throws SchedulerException {
        for (Subject victim : loan.victims()) {
            Standing standing = stopper.stop(loan, victim);
            if (standing == Standing.STOPPED_BY_OTHERS) {
                return undo(loan, Status.SKIPPED, "Somebody else has suspended job " + victim.job() + ".");
            }
            if (standing == Standing.IN_BETWEEN) {
                return Next.SOON;
            }
        }
        book.commit(loan, loan.state.at(Stage.ADMITTING));
        return Next.AT_ONCE;
    }

    private Next admit(Account loan) throws SchedulerException {
        loan.stirred = true;
        if (await(loan) == Next.SOON) {
            lender.admit(loan.deal());
            book.note(loan, loan.state.at(Stage.WAITING));
        }
        return Next.AT_ONCE;
    }

    private Next await(Account loan) throws SchedulerException {
        if (loan.intruder != null) {
            return undo(loan, Status.FAILED, "Job " + loan.intruder + " took the CPUs meant for the borrower.");
        }
        if (loan.stirred) {
            for (Subject victim : loan.victims()) {
                if (jobs.standing(victim) == Standing.RUNNING) {
                    return undo(loan, Status.FAILED, "Somebody else has resumed job " + victim.job() + ".");
                }
            }
            loan.stirred = false;
        }
        return Next.SOON;
    }
}
