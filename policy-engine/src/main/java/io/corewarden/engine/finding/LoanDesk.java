package io.corewarden.engine.finding;

import io.corewarden.bus.decision.Subject;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;

/** Where a policy's findings about loans go. Unlike breaches they climb no ladder, and are dealt with at once. */
public interface LoanDesk {

    /** A proposal, complete. The report's subject is the borrower on the node. */
    record Terms(Report report, String node, List<Subject> victims, Duration startTimeout, long memoryBytes) {}

    /** False, with the refusal on record, if it is known already that no loan to this job would pass the rails. */
    default boolean mayLendTo(Subject borrower) {
        return true;
    }

    /** Whether the loan was decided. */
    boolean lend(Terms terms);

    void noLoan(Subject waiting, String code, Supplier<String> reason);

    void remind(String loan, Report report);

    void recall(String loan, Report report);

    /** The report's subject is the victim. */
    void stopAgain(String loan, Report report);
}
