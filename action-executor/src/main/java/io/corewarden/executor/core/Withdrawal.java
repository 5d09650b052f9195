package io.corewarden.executor.core;

import io.corewarden.bus.decision.Subject;
import io.corewarden.bus.state.OpenLoan;
import io.corewarden.executor.journal.Journal;
import io.corewarden.executor.scheduler.JobStatus;
import io.corewarden.executor.scheduler.JobStatus.Restraint;
import io.corewarden.executor.scheduler.Lender;
import io.corewarden.executor.scheduler.Lender.Deal;
import io.corewarden.executor.scheduler.Scheduler;
import io.corewarden.executor.scheduler.SchedulerException;
import java.time.Clock;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * Leaves a scheduler as if Corewarden had never been there. It goes further than a {@link Restorer}, because nobody
 * will come back: it releases our holds, and ends the loans whose borrowers still run. Their victims are resumed
 * beside them, since a node that is overfull for a while loses nobody's work, and a job that stays suspended does.
 */
public final class Withdrawal {

    /** A sentence for each thing that was undone, and for each that is left. */
    public record Report(List<String> done, List<String> problems) {
        public Report {
            done = List.copyOf(done);
            problems = List.copyOf(problems);
        }
    }

    @FunctionalInterface
    private interface Undoing {
        void run() throws SchedulerException;
    }

    private final Scheduler scheduler;
    private final Restorer restorer;
    private final List<String> done = new ArrayList<>();
    private final List<String> problems = new ArrayList<>();

    public Withdrawal(Scheduler scheduler, Journal journal, Clock clock, Sleeper sleeper) {
        this.scheduler = scheduler;
        this.restorer = new Restorer(scheduler, journal, clock, sleeper);
    }

    /** Safe to repeat. A loan stays in the journal, so a server that does come back still reports its end. */
    public Report withdraw() {
        Restoration restored = restorer.restore(false);
        restored.outcomes().forEach(outcome -> done.add(outcome.subject().describe() + ": " + outcome.detail()));
        problems.addAll(restored.problems());
        scheduler.lender().ifPresent(lender -> attempt("Loans may be left", () -> endLoans(lender, restored.loans())));
        attempt("Marks may be left", this::removeMarks);
        return new Report(done, problems);
    }

    private void endLoans(Lender lender, List<OpenLoan> journalled) throws SchedulerException {
        Map<String, Deal> deals = new LinkedHashMap<>();
        lender.marked().forEach(deal -> deals.put(deal.loan().id(), deal));
        journalled.forEach(loan -> deals.put(loan.terms().id(), new Deal(loan.terms(), idOf(loan.borrower()))));
        for (Deal deal : deals.values()) {
            attempt("The loan " + deal.loan().id() + " is not ended", () -> end(lender, deal));
        }
        lender.marked().forEach(left -> problems.add("The loan " + left.loan().id() + " still has its marks."));
    }

    private void end(Lender lender, Deal deal) throws SchedulerException {
        lender.shut(deal);
        for (Subject victim : deal.loan().victims()) {
            resume(lender, deal, idOf(victim));
        }
        resume(lender, deal, deal.borrower());
        lender.clear(deal);
        done.add("The loan " + deal.loan().id() + " to job " + deal.borrower() + " has ended.");
    }

    private void resume(Lender lender, Deal deal, String job) throws SchedulerException {
        if (!isSuspendedByUs(job)) {
            return;
        }
        lender.resume(deal, job);
        if (lender.resumesLater()) {
            done.add("Job " + job + " is left to the scheduler, which resumes it once it has room.");
        } else if (isSuspendedByUs(job)) {
            throw new SchedulerException("Job " + job + " is still suspended.");
        } else {
            done.add("Job " + job + " was resumed. " + deal.loan().node() + " may be overfull until a job there ends.");
        }
    }

    private boolean isSuspendedByUs(String job) throws SchedulerException {
        return scheduler.findJob(job).map(JobStatus::suspension).equals(Optional.of(Restraint.OURS));
    }

    private void removeMarks() throws SchedulerException {
        for (String job : scheduler.marked()) {
            attempt("Job " + job + " is not released", () -> release(job));
        }
        scheduler.unfence();
        scheduler.marked().forEach(job -> problems.add("Job " + job + " still has Corewarden's mark."));
    }

    private void release(String job) throws SchedulerException {
        JobStatus status = scheduler.findJob(job).orElse(null);
        if (status != null && status.hold() == Restraint.OURS) {
            scheduler.release(status.job());
            done.add("Job " + job + " was released from Corewarden's hold.");
        }
        scheduler.unmark(job);
    }

    /** One job's trouble must not keep the others suspended. */
    private void attempt(String otherwise, Undoing undoing) {
        try {
            undoing.run();
        } catch (SchedulerException e) {
            problems.add(otherwise + ": " + e.getMessage());
        }
    }

    private static String idOf(Subject run) {
        return Objects.requireNonNull(run.job());
    }
}
