package io.corewarden.engine.view;

import io.corewarden.api.FailedLoan;
import io.corewarden.bus.state.OpenLoan;
import java.util.List;

/**
 * What the engine remembers and the scheduler cannot tell.
 *
 * @param loans those that the executor holds, and those decided that it does not show yet
 */
public record History(
        Suspensions suspensions, MemoryPeaks peaks, List<Lent> loans, List<FailedLoan> failedLoans, NodePasts nodes) {

    /** A loan, with the memory that its borrower was expected to use. */
    public record Lent(OpenLoan loan, long expectedMemoryBytes) {}
}
