package io.corewarden.executor.loan;

import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Outcome;
import io.corewarden.bus.decision.Outcome.Status;
import io.corewarden.bus.decision.Subject;
import io.corewarden.bus.text.Text;
import io.corewarden.executor.journal.Ledger;
import io.corewarden.executor.journal.Lending;
import io.corewarden.executor.journal.Lending.Stage;
import java.time.Clock;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;

/** A loan's outcomes. Each is written once, however often it is asked for. */
record Reports(Ledger ledger, BiConsumer<String, Outcome> outcomes, Clock clock) {

    static final String RECALLED = "The borrower is suspended, and the victims go on.";

    private static final int MAX_DETAIL_LENGTH = 1_000;

    void answer(Decision decision, Status status, String detail) {
        write(Ledger.keyOf(decision), decision.id(), decision.action(), decision.subject(), status, detail);
    }

    void started(Lending loan) {
        String victims = loan.terms().victims().stream().map(Jobs::id).collect(Collectors.joining(", "));
        lent(loan, Status.APPLIED, "The job runs on " + loan.terms().node() + " in the place of " + victims + ".");
    }

    void lent(Lending loan, Status status, String detail) {
        String id = loan.decision();
        if (id != null) {
            Subject borrower = loan.borrower();
            Subject asDecided = new Subject(borrower.job(), null, borrower.user(), borrower.node());
            write(Ledger.keyOfEnforced(id), id, Action.LEND, asDecided, status, detail);
        }
    }

    void recalled(Lending loan, Status status, String detail) {
        String id = loan.recall();
        if (id != null) {
            write(Ledger.keyOfEnforced(id), id, Action.RECALL, loan.borrower(), status, detail);
        }
    }

    /** For a recall whose outcome the journal did not take at the time. */
    void lastRecall(Lending loan) {
        if (loan.stage() == Stage.RECALLED) {
            recalled(loan, Status.APPLIED, RECALLED);
        } else {
            recalled(loan, Status.FAILED, "What came of it could not be journalled at the time.");
        }
    }

    void ended(Lending loan) {
        String detail = "The loan " + loan.terms().id() + " is over, and keeps no job suspended.";
        write("end " + name(loan), name(loan) + "/end", Action.RESUME, loan.borrower(), Status.APPLIED, detail);
    }

    void alert(Lending loan, String text) {
        write("alert " + name(loan), name(loan) + "/alert", Action.RESUME, loan.borrower(), Status.FAILED, text);
    }

    private void write(String key, String id, Action action, Subject subject, Status status, String detail) {
        if (!ledger.answered(key)) {
            String printable = Text.printable(detail, MAX_DETAIL_LENGTH);
            outcomes.accept(key, new Outcome(id, clock.instant(), action, subject, status, printable));
        }
    }

    private static String name(Lending loan) {
        return loan.decision() != null
                ? loan.decision()
                : "found/" + loan.terms().id() + "/" + loan.opened().getEpochSecond();
    }
}
