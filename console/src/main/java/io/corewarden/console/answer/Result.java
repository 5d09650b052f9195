package io.corewarden.console.answer;

import io.corewarden.bus.decision.Outcome;
import org.jspecify.annotations.Nullable;

/** What came of a decision, in one word: its outcome's status, unless it has none yet or has since ended. */
public enum Result implements Labelled {
    PENDING,
    APPLIED,
    /** A suspension or a loan that is over. */
    ENDED,
    OBSERVED,
    SKIPPED,
    FAILED,
    EXPIRED,
    UNKNOWN;

    public static Result of(@Nullable Outcome outcome, @Nullable Outcome end) {
        if (end != null && end.status() == Outcome.Status.APPLIED) {
            return ENDED;
        }
        if (outcome == null) {
            return PENDING;
        }
        return switch (outcome.status()) {
            case APPLIED -> APPLIED;
            case OBSERVED -> OBSERVED;
            case SKIPPED -> SKIPPED;
            case FAILED -> FAILED;
            case EXPIRED -> EXPIRED;
            case UNKNOWN -> UNKNOWN;
        };
    }
}
