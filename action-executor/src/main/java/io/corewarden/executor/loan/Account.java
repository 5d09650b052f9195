package io.corewarden.executor.loan;

import io.corewarden.bus.decision.Subject;
import io.corewarden.bus.text.NodeNames;
import io.corewarden.bus.text.Text;
import io.corewarden.executor.journal.Lending;
import io.corewarden.executor.journal.Lending.Stage;
import io.corewarden.executor.scheduler.Lender.Deal;
import io.corewarden.executor.time.Doubt;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One open loan. Only {@link #state} is journalled: after a restart everything is looked at anyway. */
final class Account {

    /** Changed only by {@link Book}. */
    Lending state;

    Instant stageBegan;
    Instant nextLook = Instant.MIN;
    Instant nextRenewal;

    /** Whether the next look waits for something, or is only routine. */
    boolean pressing = true;

    /** Whether this process has taken a step for it. */
    boolean seen;

    /** How many looks in a row have failed. */
    int failures;

    /** For how long each unconfirmed suspension has been watched, by job. */
    final Map<String, Doubt> doubts = new HashMap<>();

    /** What the last poll showed of its node. */
    Set<String> lastSeen = Set.of();

    /** Whether a poll has shown a change since the victims were last looked at. */
    boolean stirred;

    /** A job that a poll showed in the space meant for the borrower. */
    @Nullable
    String intruder;

    Account(Lending state, Instant now, Instant nextRenewal) {
        this.state = state;
        this.stageBegan = now;
        this.nextRenewal = nextRenewal;
    }

    String id() {
        return state.terms().id();
    }

    Stage stage() {
        return state.stage();
    }

    String node() {
        return NodeNames.canonical(state.terms().node());
    }

    String borrower() {
        return Jobs.id(state.borrower());
    }

    List<Subject> victims() {
        return state.terms().victims();
    }

    List<Subject> stoppedVictims() {
        return victims().stream()
                .filter(victim -> state.stopped().contains(victim.job()))
                .toList();
    }

    boolean involves(String job) {
        return job.equals(borrower()) || victims().stream().anyMatch(victim -> Objects.equals(victim.job(), job));
    }

    Deal deal() {
        return new Deal(state.terms(), borrower());
    }

    void wake() {
        nextLook = Instant.MIN;
        pressing = true;
        stirred = true;
    }

    String describe() {
        return Text.printable("The loan " + id() + " to " + state.borrower().describe(), 300);
    }
}
