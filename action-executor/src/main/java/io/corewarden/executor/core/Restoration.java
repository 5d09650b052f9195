package io.corewarden.executor.core;

import io.corewarden.bus.decision.Outcome;
import io.corewarden.bus.state.OpenLoan;
import java.util.List;

/**
 * What a {@link Restorer} did and left.
 *
 * @param outcomes they also wait in the journal for the next start
 * @param loans those still open; one whose borrower runs, or has been recalled, is no problem
 * @param problems a sentence for each thing that should have been undone and was not
 */
public record Restoration(List<Outcome> outcomes, List<OpenLoan> loans, List<String> problems) {
    public Restoration {
        outcomes = List.copyOf(outcomes);
        loans = List.copyOf(loans);
        problems = List.copyOf(problems);
    }
}
