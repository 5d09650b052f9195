package io.corewarden.executor.loan;

import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Loan;
import io.corewarden.bus.decision.Outcome;
import io.corewarden.bus.decision.Outcome.Status;
import io.corewarden.bus.state.OpenLoan;
import io.corewarden.executor.journal.Ledger;
import io.corewarden.executor.journal.Lending.Stage;
import io.corewarden.executor.scheduler.Lender;
import io.corewarden.executor.scheduler.Listing;
import io.corewarden.executor.scheduler.RefusedException;
import io.corewarden.executor.scheduler.Scheduler;
import io.corewarden.executor.scheduler.SchedulerException;
import io.corewarden.executor.time.SteadyClock;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The executor's loans; {@link Machine} draws the life of one. {@link #poll}, {@link #open}, {@link #alerts} and
 * {@link #takeChange} are safe from any thread, and the rest belongs to the one that acts.
 */
public final class Loans {

    /** A tick starts on no further loan after this long, so that many loans cannot hold up a decision. */
    private static final Duration TICK_BUDGET = Duration.ofSeconds(2);

    /** Loans that are opening come first, since their way in must be shut promptly; then the longest overdue. */
    private static final Comparator<Account> URGENCY = Comparator.<Account, Boolean>comparing(
                    loan -> loan.stage().compareTo(Stage.SHUTTING) > 0)
            .thenComparing(loan -> loan.nextLook);

    /** The parts that exist only where the scheduler can lend. */
    private record Works(Desk desk, Driver driver, Survey survey) {}

    private final Scheduler scheduler;
    private final Clock timer;
    private final Board board = new Board();
    private final Book book;
    private final Reports reports;
    private final Lookout lookout;
    private final @Nullable Works works;

    /**
     * Takes up the loans in the ledger.
     *
     * @param outcomes journals an outcome under its key
     * @param refusal while it gives a reason, no further job is suspended for a new loan
     */
    public Loans(
            Scheduler scheduler,
            Ledger ledger,
            BiConsumer<String, Outcome> outcomes,
            Supplier<Optional<String>> refusal,
            Clock clock) {
        this.scheduler = scheduler;
        this.timer = new SteadyClock(clock);
        this.book = new Book(ledger, board, timer);
        this.reports = new Reports(ledger, outcomes, clock);
        this.lookout = new Lookout(book, timer);
        Lender lender = scheduler.lender().orElse(null);
        if (lender == null) {
            this.works = null;
            return;
        }
        lender.consult(ledger::showsSuspended);
        Jobs jobs = new Jobs(scheduler);
        BackOff backOff = new BackOff(timer);
        Stopper stopper = new Stopper(lender, jobs, book);
        Opening opening = new Opening(lender, jobs, book, stopper, refusal, clock);
        HandBack handBack = new HandBack(lender, jobs, book, timer);
        Machine machine = new Machine(lender, jobs, book, opening, stopper, handBack, backOff, reports, clock, timer);
        Driver driver = new Driver(machine, book, board, reports, lookout, timer);
        Desk desk = new Desk(jobs, book, new Admission(jobs, book, ledger, backOff), stopper, driver, reports, clock);
        this.works = new Works(desk, driver, new Survey(lender, book, clock));
    }

    /**
     * Takes a decision that has passed the rails, if it is about a loan or would disturb one. Its outcome is written
     * now or at a later tick.
     *
     * @return false if it is the caller's to carry out
     */
    public boolean take(Decision decision) {
        Action action = decision.action();
        if (works != null) {
            works.survey().tick();
        }
        if (action == Action.LEND || action == Action.RECALL || (action == Action.SUSPEND && decision.loan() != null)) {
            try {
                carryOut(decision);
            } catch (RefusedException e) {
                reports.answer(decision, Status.SKIPPED, e.getMessage());
            } catch (SchedulerException e) {
                reports.answer(
                        decision, Status.FAILED, "Nothing was done, since checking first failed: " + e.getMessage());
            }
            book.throwIfUnwritten();
            return true;
        }
        Optional<Account> loan = Optional.ofNullable(decision.subject().job()).flatMap(book::involving);
        if (loan.isPresent() && (action == Action.SUSPEND || action == Action.RESUME)) {
            reports.answer(
                    decision,
                    Status.SKIPPED,
                    "The job is in the loan " + loan.get().id() + ", which alone suspends and resumes it.");
            return true;
        }
        if (!action.onlyTells()) {
            loan.ifPresent(Account::wake);
        }
        return false;
    }

    /** Takes every step that is due, however far the clock has moved. It asks the scheduler nothing otherwise. */
    public void tick() {
        if (works == null) {
            return;
        }
        works.survey().tick();
        board.takeListing().ifPresent(lookout::read);
        Instant enough = timer.instant().plus(TICK_BUDGET);
        // A loan that moves wakes those beside it, so one pass may not be all.
        for (List<Account> due = due(); !due.isEmpty() && timer.instant().isBefore(enough); due = due()) {
            for (Account loan : due) {
                if (timer.instant().isBefore(enough)) {
                    book.tryToWrite(() -> works.driver().drive(loan));
                }
            }
        }
        book.throwIfUnwritten();
    }

    /** When a tick next has more than routine to do; empty if not before a poll shows a change. Never in the past. */
    public Optional<Instant> nextDue() {
        board.takeListing().ifPresent(lookout::read);
        Instant now = timer.instant();
        return book.all().stream()
                .filter(loan -> loan.pressing && works != null)
                .map(loan -> loan.nextLook.isBefore(now) ? now : loan.nextLook)
                .min(Instant::compareTo);
    }

    /** Polls the scheduler, and adds the loans that were open meanwhile. */
    public Listing poll() throws SchedulerException {
        Listing listing = null;
        List<OpenLoan> loans;
        board.pollBegins();
        try {
            listing = scheduler.poll();
        } finally {
            loans = board.pollEnded(listing);
        }
        return listing.with(loans);
    }

    /** Whether a loan has moved on since this was last asked. */
    public boolean takeChange() {
        return board.takeChange();
    }

    public List<OpenLoan> open() {
        return board.open();
    }

    /** A sentence for each loan that is stuck. */
    public List<String> alerts() {
        return board.alerts();
    }

    /** Whether a loan has the job, or may have it because the scheduler's marks could not be read yet. */
    public boolean mayHave(String job) {
        return whyIncomplete().isPresent() || book.involving(job).isPresent();
    }

    /** Why there may be loans that {@link #open} does not show. */
    public Optional<String> whyIncomplete() {
        return works == null ? Optional.empty() : works.survey().whyIncomplete();
    }

    /** False while the ticks have not had time for every loan. */
    public boolean haveAllBeenSeen() {
        return works == null || book.all().stream().allMatch(loan -> loan.seen);
    }

    /** Whether a loan is kept open because a suspension that never showed may still take effect. */
    public boolean awaitLateSuspension() {
        return book.all().stream().anyMatch(loan -> loan.state.unconfirmed() != null);
    }

    /** Turns back every loan whose borrower has not been seen to start. */
    public void abandonOpenings(String why) {
        for (Account loan : book.all()) {
            if (loan.stage().opens()) {
                book.note(loan, loan.state.undone(Status.SKIPPED, why));
            }
        }
    }

    /** Recalls every loan whose borrower runs, and gives a sentence for each that it could not. */
    public List<String> recallAll() {
        List<String> failures = new ArrayList<>();
        for (Account loan : book.all()) {
            try {
                if (works != null && loan.stage() == Stage.RUNNING) {
                    works.desk().recall(loan.state.terms(), null);
                }
            } catch (SchedulerException e) {
                failures.add(loan.describe() + " was not recalled: " + e.getMessage());
            }
        }
        return failures;
    }

    private List<Account> due() {
        Instant now = timer.instant();
        return book.all().stream()
                .filter(loan -> !now.isBefore(loan.nextLook))
                .sorted(URGENCY)
                .toList();
    }

    private void carryOut(Decision decision) throws SchedulerException {
        Loan terms = decision.loan();
        if (terms == null) {
            throw new RefusedException("The decision names no loan.");
        }
        if (works == null) {
            throw new RefusedException("This scheduler cannot lend CPUs.");
        }
        Optional<String> unknown = whyIncomplete();
        if (unknown.isPresent()) {
            throw new SchedulerException(unknown.get());
        }
        switch (decision.action()) {
            case LEND -> works.desk().lend(decision, terms);
            case RECALL -> works.desk().recall(terms, decision.id());
            default -> works.desk().stopAgain(decision, terms);
        }
    }
}
