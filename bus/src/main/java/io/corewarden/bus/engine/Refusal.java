package io.corewarden.bus.engine;

import com.fasterxml.jackson.annotation.JsonEnumDefaultValue;
import com.fasterxml.jackson.annotation.JsonValue;
import io.corewarden.bus.decision.Subject;
import java.time.Instant;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Why something was not done.
 *
 * @param code stable, for programs: why a policy made no loan
 */
public record Refusal(
        Instant time,
        String policy,
        Subject subject,
        Rail rail,
        String reason,
        @Nullable String code) {

    /** What its keys on engine-state begin with, before a slash. */
    public static final String TABLE = "refusal";

    /** The policy of a refusal that holds for all of them. */
    public static final String EVERY_POLICY = "*";

    /** The rail that refused. */
    public enum Rail {
        /** The scheduler's listing is missing, stale or incomplete. */
        STALE,
        /** Too much of the cluster looks guilty at once. */
        STAND_DOWN,
        PAUSED,
        EXEMPT,
        BUDGET,
        /** An earlier loan failed. */
        BACK_OFF,
        /** The policy itself was not sure, or saw no loan to make. */
        DECLINED,
        POLICY_FAILED,
        /** The executor did not apply a step. */
        NOT_APPLIED,
        /** Written by a later release. */
        @JsonEnumDefaultValue
        UNKNOWN;

        @JsonValue
        public String label() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }
}
