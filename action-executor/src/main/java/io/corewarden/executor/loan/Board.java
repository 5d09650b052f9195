package io.corewarden.executor.loan;

import io.corewarden.bus.state.OpenLoan;
import io.corewarden.bus.state.OpenLoan.Phase;
import io.corewarden.executor.journal.Lending;
import io.corewarden.executor.scheduler.Listing;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** All that the acting thread shares with the others: loans and alerts go out, and listings come in. */
final class Board {

    private final Map<String, OpenLoan> open = new LinkedHashMap<>();
    private final Map<String, String> alerts = new LinkedHashMap<>();
    private @Nullable Map<String, OpenLoan> duringPoll;
    private @Nullable Listing unread;
    private boolean changed;

    synchronized void show(Lending state) {
        OpenLoan loan = new OpenLoan(state.terms(), state.borrower(), state.opened(), phase(state));
        open.put(state.terms().id(), loan);
        if (duringPoll != null) {
            duringPoll.putIfAbsent(state.terms().id(), loan);
        }
        changed = true;
    }

    synchronized void remove(String id) {
        open.remove(id);
        alerts.remove(id);
        changed = true;
    }

    synchronized List<OpenLoan> open() {
        return List.copyOf(open.values());
    }

    /** Gives whether the loan had no alert before. */
    synchronized boolean alert(String id, String text) {
        return alerts.put(id, text) == null;
    }

    /** Gives whether the loan had an alert. */
    synchronized boolean calm(String id) {
        return alerts.remove(id) != null;
    }

    synchronized List<String> alerts() {
        return List.copyOf(alerts.values());
    }

    synchronized boolean takeChange() {
        boolean was = changed;
        changed = false;
        return was;
    }

    synchronized void pollBegins() {
        duringPoll = new LinkedHashMap<>(open);
    }

    /**
     * Gives each loan that was open at any moment of the poll, as it first stood then. So a listing never shows a
     * victim suspended without its loan, nor a loan ahead of its jobs.
     */
    synchronized List<OpenLoan> pollEnded(@Nullable Listing listing) {
        List<OpenLoan> loans = duringPoll == null ? open() : List.copyOf(duringPoll.values());
        duringPoll = null;
        unread = open.isEmpty() ? null : listing;
        return loans;
    }

    synchronized Optional<Listing> takeListing() {
        Listing listing = unread;
        unread = null;
        return Optional.ofNullable(listing);
    }

    private static Phase phase(Lending state) {
        return switch (state.stage()) {
            case FENCING, STOPPING, ADMITTING, WAITING -> Phase.OPENING;
            case SHUTTING -> state.setback() == null ? Phase.OPENING : Phase.RETURNING;
            case RUNNING, RECALLING -> Phase.RUNNING;
            case RECALLED -> Phase.RECALLED;
            case RETURNING, CLEARING -> Phase.RETURNING;
        };
    }
}
