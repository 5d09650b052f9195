package io.corewarden.executor.core;

import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.state.OpenLoan;
import io.corewarden.bus.state.OpenLoan.Phase;
import io.corewarden.bus.text.Text;
import io.corewarden.executor.journal.Entry.Intent;
import io.corewarden.executor.journal.Entry.Suspension;
import io.corewarden.executor.journal.Journal;
import io.corewarden.executor.journal.Ledger;
import io.corewarden.executor.loan.Loans;
import io.corewarden.executor.scheduler.Scheduler;
import io.corewarden.executor.time.SteadyClock;
import java.io.UncheckedIOException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The undoing half of an executor, run once in the place of a dead one. It ends every timed suspension, and every
 * loan whose borrower has not started or is gone. It starts nothing, and needs no bus.
 */
public final class Restorer {

    private static final Duration PAUSE = Duration.ofMillis(500);
    private static final Duration PATIENCE_WITH_LOANS = Duration.ofSeconds(30);

    /** Long enough to rule out that an unconfirmed suspension still takes effect. */
    private static final Duration PATIENCE_WITH_SUSPENSIONS = Duration.ofSeconds(75);

    private static final String WHY = "The executor stopped, and corewarden restore took over.";

    private final Clock clock;
    private final Clock timer;
    private final Sleeper sleeper;
    private final Ledger ledger;
    private final Outcomes outcomes;
    private final Suspensions suspensions;
    private final Loans loans;
    private final Sweeper sweeper;
    private final Set<String> problems = new LinkedHashSet<>();

    public Restorer(Scheduler scheduler, Journal journal, Clock clock, Sleeper sleeper) {
        this.clock = clock;
        this.timer = new SteadyClock(clock);
        this.sleeper = sleeper;
        this.ledger = new Ledger(journal, clock);
        this.outcomes = new Outcomes(ledger);
        this.suspensions = new Suspensions(scheduler, ledger, outcomes, new ReadBack(sleeper), clock, Duration.ZERO);
        this.loans = new Loans(scheduler, ledger, outcomes::add, () -> Optional.of(WHY), clock);
        this.sweeper = new Sweeper(scheduler, ledger, suspensions, loans, clock);
    }

    /** With {@code recall}, it also suspends the borrowers that run, so that their victims can go on. */
    public Restoration restore(boolean recall) {
        despiteTheJournal(this::abandonSuspending);
        loans.abandonOpenings(WHY);
        suspensions.endAll();
        settle();
        if (recall) {
            despiteTheJournal(() -> problems.addAll(loans.recallAll()));
            settle();
        }
        noteWhatIsLeft(recall);
        return new Restoration(outcomes.take(), loans.open(), List.copyOf(problems));
    }

    /** The next start would otherwise suspend the job again. */
    private void abandonSuspending() {
        for (Intent intent : ledger.intents()) {
            Decision decision = intent.decision();
            if (decision.action() == Action.SUSPEND) {
                outcomes.add(
                        Ledger.keyOf(decision),
                        Verdict.failed(WHY).on(decision.id(), Action.SUSPEND, decision.subject(), clock.instant()));
            }
        }
    }

    private void settle() {
        Instant began = timer.instant();
        while (true) {
            despiteTheJournal(loans::tick);
            despiteTheJournal(sweeper::tick);
            despiteTheJournal(suspensions::tick);
            Duration taken = Duration.between(began, timer.instant());
            Duration patience = loans.awaitLateSuspension() ? PATIENCE_WITH_SUSPENSIONS : PATIENCE_WITH_LOANS;
            boolean loansGoOn = loans.nextDue().isPresent() && taken.compareTo(patience) < 0;
            boolean suspensionsGoOn =
                    ledger.suspensions().size() > suspensions.alerts().size()
                            && taken.compareTo(PATIENCE_WITH_SUSPENSIONS) < 0;
            // However many loans there are, each gets its turn.
            if (!loansGoOn && !suspensionsGoOn && loans.haveAllBeenSeen()) {
                return;
            }
            sleeper.sleep(PAUSE);
        }
    }

    private void noteWhatIsLeft(boolean recall) {
        loans.whyIncomplete()
                .or(sweeper::failure)
                .ifPresent(why -> problems.add("The scheduler's marks could not be read or removed: " + why));
        problems.addAll(suspensions.alerts());
        problems.addAll(loans.alerts());
        for (Suspension left : ledger.suspensions()) {
            problems.add(Text.printable("The suspension of " + left.subject().describe(), 300) + " is not undone yet.");
        }
        for (OpenLoan left : loans.open()) {
            String loan = Text.printable(
                    "The loan " + left.terms().id() + " to " + left.borrower().describe(), 300);
            if (left.phase() == Phase.RUNNING && recall) {
                problems.add(loan + " is not recalled.");
            } else if (left.phase() != Phase.RUNNING && left.phase() != Phase.RECALLED) {
                problems.add(loan + " is not undone yet: its jobs have no room, or the scheduler does not answer.");
            }
        }
    }

    private void despiteTheJournal(Runnable step) {
        try {
            step.run();
        } catch (UncheckedIOException e) {
            problems.add(String.valueOf(e.getMessage()));
        }
    }
}
