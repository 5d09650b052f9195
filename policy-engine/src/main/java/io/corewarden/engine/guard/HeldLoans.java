package io.corewarden.engine.guard;

import io.corewarden.bus.decision.Subject;
import io.corewarden.engine.finding.LoanDesk;
import io.corewarden.engine.finding.Report;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Holds a guarded policy's findings about loans back until it has returned. */
final class HeldLoans implements LoanDesk {

    /** Far below what one record on the bus may hold, whatever the characters. */
    private static final int MAX_EVIDENCE_LENGTH = 32_000;

    private final Breaker breaker;
    private final List<Terms> loans = new ArrayList<>();
    private final List<Consumer<LoanDesk>> errands = new ArrayList<>();

    HeldLoans(Breaker breaker) {
        this.breaker = breaker;
    }

    static void requireSmall(Report report) {
        if (report.evidence().toString().length() > MAX_EVIDENCE_LENGTH) {
            throw new IllegalArgumentException(
                    "a finding's evidence holds at most " + MAX_EVIDENCE_LENGTH + " characters");
        }
    }

    @Override
    public boolean lend(Terms terms) {
        hold(terms.report(), desk -> desk.lend(terms));
        loans.add(terms);
        return true;
    }

    @Override
    public void noLoan(Subject waiting, String code, Supplier<String> reason) {
        String worded = reason.get();
        errands.add(desk -> desk.noLoan(waiting, code, () -> worded));
    }

    @Override
    public void remind(String loan, Report report) {
        hold(report, desk -> desk.remind(loan, report));
    }

    @Override
    public void recall(String loan, Report report) {
        hold(report, desk -> desk.recall(loan, report));
    }

    @Override
    public void stopAgain(String loan, Report report) {
        hold(report, desk -> desk.stopAgain(loan, report));
    }

    private void hold(Report report, Consumer<LoanDesk> errand) {
        breaker.countFinding();
        requireSmall(report);
        errands.add(errand);
    }

    List<Terms> loans() {
        return List.copyOf(loans);
    }

    List<Consumer<LoanDesk>> errands() {
        return List.copyOf(errands);
    }
}
