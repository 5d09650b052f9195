package io.corewarden.engine.loan;

import io.corewarden.bus.decision.Loan;
import io.corewarden.bus.decision.Mode;
import io.corewarden.bus.decision.Subject;
import java.time.Instant;

/**
 * A loan that this engine decided. It is kept until the loan is over or, for a dry run, while the borrower waits.
 *
 * @param until when the executor gives up on the borrower
 * @param settled whether the borrower is known to have started
 */
public record Booking(
        String decision,
        String policy,
        Mode mode,
        Loan terms,
        Subject borrower,
        Instant decided,
        Instant until,
        long memoryBytes,
        boolean settled) {

    Booking asSettled() {
        return new Booking(decision, policy, mode, terms, borrower, decided, until, memoryBytes, true);
    }
}
