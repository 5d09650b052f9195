package io.corewarden.engine.proposal;

import io.corewarden.bus.decision.Subject;
import io.corewarden.engine.finding.LoanDesk;
import io.corewarden.engine.finding.Report;
import java.util.function.Supplier;

/** A proposal can say nothing about loans. */
final class NoLoans implements LoanDesk {

    @Override
    public boolean lend(Terms terms) {
        return false;
    }

    @Override
    public void noLoan(Subject waiting, String code, Supplier<String> reason) {}

    @Override
    public void remind(String loan, Report report) {}

    @Override
    public void recall(String loan, Report report) {}

    @Override
    public void stopAgain(String loan, Report report) {}
}
