package io.corewarden.executor.core;

import io.corewarden.bus.decision.Outcome;
import io.corewarden.bus.text.Text;
import io.corewarden.executor.journal.Entry.Finished;
import io.corewarden.executor.journal.Ledger;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.List;

/** Journals and logs each outcome, and collects them for the caller. */
final class Outcomes {

    private static final Logger LOG = System.getLogger(Executor.class.getName());

    private final Ledger ledger;
    private final List<Outcome> fresh = new ArrayList<>();

    Outcomes(Ledger ledger) {
        this.ledger = ledger;
    }

    void add(String key, Outcome outcome) {
        ledger.write(new Finished(key, outcome));
        fresh.add(outcome);
        LOG.log(
                outcome.status() == Outcome.Status.FAILED ? Level.WARNING : Level.INFO,
                outcome.action().label() + " "
                        + Text.printable(outcome.subject().describe(), 255) + ": "
                        + outcome.status().label() + ". " + outcome.detail());
    }

    List<Outcome> take() {
        List<Outcome> taken = List.copyOf(fresh);
        fresh.clear();
        return taken;
    }
}
