package io.corewarden.executor.loan;

import io.corewarden.bus.decision.Outcome.Status;
import io.corewarden.bus.decision.Subject;
import io.corewarden.executor.journal.Lending;
import io.corewarden.executor.journal.Lending.Stage;
import io.corewarden.executor.scheduler.Lender;
import io.corewarden.executor.scheduler.Lender.Deal;
import io.corewarden.executor.scheduler.SchedulerException;
import io.corewarden.executor.time.SteadyClock;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Takes on the loans that the scheduler's marks show and the journal does not, as after a lost disk. */
final class Survey {

    private static final Duration INTERVAL = Duration.ofMinutes(5);
    private static final Duration RETRY = Duration.ofSeconds(5);
    private static final Logger LOG = System.getLogger(Loans.class.getName());

    private final Lender lender;
    private final Book book;
    private final Clock clock;
    private final Clock timer;
    private Instant next = Instant.MIN;
    private @Nullable String missing = "the scheduler has not been asked yet";

    Survey(Lender lender, Book book, Clock clock) {
        this.lender = lender;
        this.book = book;
        this.clock = clock;
        this.timer = new SteadyClock(clock);
    }

    /** Why there may be loans that we do not know of; empty once the marks have been read. */
    Optional<String> whyIncomplete() {
        return Optional.ofNullable(missing);
    }

    void tick() {
        if (timer.instant().isBefore(next)) {
            return;
        }
        next = timer.instant().plus(RETRY);
        try {
            lender.marked().stream()
                    .filter(deal -> book.find(deal.loan().id()).isEmpty())
                    .forEach(this::adopt);
            missing = null;
            next = timer.instant().plus(INTERVAL);
        } catch (SchedulerException e) {
            LOG.log(Level.DEBUG, "Could not look for the marks of loans: " + e.getMessage());
            missing = missing == null ? null : e.getMessage();
        }
    }

    private void adopt(Deal deal) {
        Instant now = clock.instant();
        Subject borrower = new Subject(deal.borrower(), null, null, deal.loan().node());
        List<String> victims = deal.loan().victims().stream().map(Jobs::id).toList();
        book.adopt(new Lending(deal.loan(), null, borrower, now, now, Stage.SHUTTING, victims, null, null, null)
                .undone(Status.SKIPPED, "The journal did not know it."));
    }
}
