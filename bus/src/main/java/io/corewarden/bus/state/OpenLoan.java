package io.corewarden.bus.state;

import com.fasterxml.jackson.annotation.JsonEnumDefaultValue;
import com.fasterxml.jackson.annotation.JsonValue;
import io.corewarden.bus.decision.Loan;
import io.corewarden.bus.decision.Subject;
import java.time.Instant;
import java.util.Locale;

/**
 * A loan that the executor holds, from its first step until its last job has been resumed.
 *
 * @param terms as they were decided; the jobs' own states tell which victims are still suspended
 * @param borrower has a run once it has started
 */
public record OpenLoan(Loan terms, Subject borrower, Instant opened, Phase phase) {

    /** How far it has come. */
    public enum Phase {
        /** The borrower has not started. */
        OPENING,
        RUNNING,
        /** The borrower is suspended, and the victims go on. */
        RECALLED,
        /** It is over or has failed, and is being undone. */
        RETURNING,
        /** Written by a later release. */
        @JsonEnumDefaultValue
        UNKNOWN;

        @JsonValue
        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }
}
