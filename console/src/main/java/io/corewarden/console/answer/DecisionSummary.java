package io.corewarden.console.answer;

import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Loan;
import io.corewarden.bus.decision.Mode;
import io.corewarden.bus.decision.Outcome;
import io.corewarden.bus.decision.Subject;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Decision}, field for field, and what came of it so far.
 *
 * @param alert the executor's warning that a loan is stuck
 * @param end how the executor ended a suspension or a loan
 */
public record DecisionSummary(
        String id,
        Instant time,
        @Nullable Instant expires,
        String policy,
        Action action,
        Mode mode,
        Subject subject,
        String code,
        String reason,
        Map<String, Object> evidence,
        @Nullable String advice,
        Decision.@Nullable Next next,
        @Nullable Instant until,
        @Nullable Loan loan,
        Decision.@Nullable Cpus cpus,
        Result result,
        @Nullable Outcome outcome,
        @Nullable Outcome alert,
        @Nullable Outcome end) {

    public static DecisionSummary of(
            Decision decision, @Nullable Outcome outcome, @Nullable Outcome alert, @Nullable Outcome end) {
        return new DecisionSummary(
                decision.id(),
                decision.time(),
                decision.expires(),
                decision.policy(),
                decision.action(),
                decision.mode(),
                decision.subject(),
                decision.code(),
                decision.reason(),
                decision.evidence(),
                decision.advice(),
                decision.next(),
                decision.until(),
                decision.loan(),
                decision.cpus(),
                Result.of(outcome, end),
                outcome,
                alert,
                end);
    }
}
