package io.corewarden.simulator.scenario;

import com.fasterxml.jackson.annotation.JsonValue;
import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Subject;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A decision that was made or that should have been.
 *
 * @param job its name in the scenario
 * @param text the decision's reason; for a missing one, what else was asked of it
 */
public record Event(
        Kind kind,
        long atSeconds,
        String policy,
        Action action,
        @Nullable String job,
        @Nullable String user,
        @Nullable String node,
        String text) {

    /** How it compares with what the scenario expects. */
    public enum Kind {
        EXPECTED,
        MISSING,
        UNEXPECTED;

        @JsonValue
        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    Event asExpected() {
        return new Event(Kind.EXPECTED, atSeconds, policy, action, job, user, node, text);
    }

    /** For a person. */
    public String subject() {
        return job == null && user == null && node == null ? "" : new Subject(job, null, user, node).describe();
    }
}
