package io.corewarden.console.answer;

import io.corewarden.bus.decision.Subject;
import io.corewarden.bus.state.OpenLoan;
import java.time.Instant;
import java.util.List;

/**
 * An open loan. A user who may see only their own jobs finds others' as empty subjects.
 *
 * @param recallAsked whether an operator has asked to recall it
 */
public record LoanSummary(
        String id,
        String node,
        OpenLoan.Phase phase,
        Instant opened,
        Subject borrower,
        List<Subject> victims,
        boolean recallAsked) {}
