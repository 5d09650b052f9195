package io.corewarden.server.cli;

import io.corewarden.bus.decision.Outcome;
import io.corewarden.console.answer.DecisionSummary;
import java.util.List;

/** The columns that every command shows decisions in. */
final class DecisionTable {
    private final Columns table = new Columns(
                    "TIME", "POLICY", "ACTION", "MODE", "JOB", "USER", "NODE", "OUTCOME", "REASON")
            .withStates("MODE", "OUTCOME")
            .atLeast(0, 7, 9, 7, 6, 8, 6, 8)
            .endingInSentences();

    void print(List<DecisionSummary> decisions, Terminal terminal) {
        for (DecisionSummary decision : decisions) {
            table.add(
                    Cells.time(decision.time()),
                    decision.policy(),
                    decision.action().label(),
                    decision.mode().label(),
                    Cells.text(decision.subject().job()),
                    Cells.text(decision.subject().user()),
                    Cells.text(decision.subject().node()),
                    decision.result().label(),
                    decision.reason() + trouble(decision));
        }
        table.print(terminal);
    }

    private static String trouble(DecisionSummary decision) {
        Outcome told = switch (decision.result()) {
            case SKIPPED, FAILED, EXPIRED, UNKNOWN -> decision.outcome();
            case PENDING, APPLIED -> decision.alert();
            case OBSERVED, ENDED -> null;
        };
        return told == null ? "" : " [" + told.detail() + "]";
    }
}
