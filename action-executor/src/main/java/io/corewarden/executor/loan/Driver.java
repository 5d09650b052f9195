package io.corewarden.executor.loan;

import io.corewarden.bus.decision.Outcome.Status;
import io.corewarden.bus.text.Text;
import io.corewarden.executor.journal.Lending;
import io.corewarden.executor.journal.Lending.Stage;
import io.corewarden.executor.scheduler.SchedulerException;
import io.corewarden.executor.time.Doubt;
import java.io.UncheckedIOException;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;

/** Takes a loan as far as it can go now, decides when to look again, and raises the alert if it is stuck. */
record Driver(Machine machine, Book book, Board board, Reports reports, Lookout lookout, Clock clock) {

    /** How long victims may lack room after the borrower has gone, since a job's ending takes a while. */
    static final Duration PATIENCE = Duration.ofMinutes(2);

    private static final Duration SHORTEST_PAUSE = Duration.ofMillis(400);
    private static final Duration LONGEST_PAUSE_WHILE_OPENING = Duration.ofSeconds(1);
    private static final Duration LONGEST_RETRY = Duration.ofSeconds(10);
    private static final Logger LOG = System.getLogger(Loans.class.getName());

    void drive(Account loan) {
        // Set first, so that not even an unforeseen exception makes it spin or starve the others.
        loan.nextLook = clock.instant().plus(LONGEST_RETRY);
        loan.seen = true;
        Lending before = loan.state;
        try {
            SchedulerException unrenewed = null;
            try {
                machine.renew(loan);
            } catch (SchedulerException e) {
                unrenewed = e;
            }
            Next next = run(loan);
            if (next != Next.NEVER) {
                pause(loan, next);
                if (unrenewed != null) {
                    failed(loan, "Its fence could not be renewed: " + unrenewed.getMessage());
                } else {
                    worked(loan);
                }
            }
        } catch (SchedulerException e) {
            loan.doubts.values().forEach(Doubt::lookFailed);
            failed(loan, e.getMessage());
        }
        if (!loan.state.equals(before)) {
            book.beside(loan).forEach(Account::wake);
        }
    }

    private Next run(Account loan) throws SchedulerException {
        Next next = Next.AT_ONCE;
        while (next == Next.AT_ONCE) {
            try {
                next = machine.step(loan);
            } catch (UncheckedIOException e) {
                if (!loan.stage().opens()) {
                    throw e;
                }
                book.note(loan, loan.state.undone(Status.FAILED, "The journal could not be written."));
            }
        }
        return next;
    }

    /** The longer it has waited, the less often it looks. */
    private void pause(Account loan, Next next) {
        Instant now = clock.instant();
        Duration waited = Duration.between(loan.stageBegan, now);
        Duration routine = loan.state.unconfirmed() == null ? lookout.routinePause() : LONGEST_RETRY;
        Duration longest = loan.stage().opens() ? LONGEST_PAUSE_WHILE_OPENING : routine;
        loan.pressing = next == Next.SOON && (loan.stage().opens() || waited.compareTo(PATIENCE) < 0);
        Duration earned = Collections.max(List.of(SHORTEST_PAUSE, waited.dividedBy(4)));
        loan.nextLook = now.plus(next == Next.SOON ? Collections.min(List.of(earned, longest)) : longest);
    }

    private void worked(Account loan) {
        loan.failures = 0;
        if (loan.stage() == Stage.RETURNING && !loan.pressing) {
            alert(
                    loan,
                    loan.describe() + " is over, but other jobs hold the CPUs of "
                            + Text.printable(String.join(", ", loan.state.stopped()), 300)
                            + ". They are resumed as soon as there is room; end or requeue those jobs to make it.");
        } else if (board.calm(loan.id())) {
            LOG.log(Level.INFO, loan.describe() + " is no longer stuck.");
        }
    }

    private void failed(Account loan, String why) {
        loan.failures++;
        loan.pressing = true;
        Duration pause = Collections.min(List.of(Duration.ofSeconds(loan.failures), LONGEST_RETRY));
        loan.nextLook = clock.instant().plus(pause);
        if (loan.failures >= Machine.TRIES) {
            alert(
                    loan,
                    loan.describe() + " is stuck: " + loan.failures
                            + " tries have failed. The executor keeps trying. Last: " + why);
        }
    }

    private void alert(Account loan, String text) {
        if (board.alert(loan.id(), text)) {
            LOG.log(Level.ERROR, text);
        }
        book.tryToWrite(() -> reports.alert(loan.state, text));
    }
}
