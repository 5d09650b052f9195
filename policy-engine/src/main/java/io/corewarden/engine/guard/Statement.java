package io.corewarden.engine.guard;

import io.corewarden.api.ClusterView;
import io.corewarden.api.Policy;
import io.corewarden.engine.finding.LoanDesk;
import io.corewarden.engine.finding.Reports;
import io.corewarden.engine.plugin.Fault;
import io.corewarden.engine.plugin.FaultException;
import java.util.List;
import java.util.function.Consumer;

/**
 * All that a guarded policy reported in one call. None of it has reached the engine's state yet, and using it runs
 * none of the policy's code.
 *
 * @param loans those that it proposed
 * @param errands its findings about loans, the proposed ones included, in order
 */
public record Statement(Reports reports, List<LoanDesk.Terms> loans, List<Consumer<LoanDesk>> errands, long nanos) {

    /** Runs on the policy's thread. */
    static Statement take(Policy policy, ClusterView view, Breaker breaker) throws FaultException {
        long began = System.nanoTime();
        HeldLoans held = new HeldLoans(breaker);
        Reports reports = new Reports(held, breaker::countFinding);
        try {
            policy.evaluate(breaker.around(view), reports);
        } catch (Error e) {
            if (!breaker.isFlooded()) {
                throw e;
            }
        } finally {
            breaker.trip();
        }
        if (breaker.isFlooded()) {
            throw new FaultException(new Fault("it made more than " + Breaker.MAX_FINDINGS + " findings in one tick"));
        }
        reports.all().forEach(HeldLoans::requireSmall);
        reports.resizes().forEach(resize -> HeldLoans.requireSmall(resize.report()));
        return new Statement(reports, held.loans(), held.errands(), System.nanoTime() - began);
    }
}
