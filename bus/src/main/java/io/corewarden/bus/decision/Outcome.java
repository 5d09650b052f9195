package io.corewarden.bus.decision;

import com.fasterxml.jackson.annotation.JsonEnumDefaultValue;
import com.fasterxml.jackson.annotation.JsonValue;
import io.corewarden.bus.Message;
import io.corewarden.bus.Topic;
import io.corewarden.bus.UnreadableRecordException;
import io.corewarden.bus.json.Json;
import java.time.Instant;
import java.util.Locale;

/**
 * What came of a decision.
 *
 * @param decision the decision's id; with {@code /end} after it when the executor ended a suspension
 * @param time by the executor's clock, which also times the polls
 * @param detail a sentence for a person
 */
public record Outcome(String decision, Instant time, Action action, Subject subject, Status status, String detail) {

    public static final String TYPE = "io.corewarden.outcome.v1";

    /** How it ended. */
    public enum Status {
        /** Done, and confirmed where the scheduler shows it. */
        APPLIED,
        /** A dry run: nothing was touched. */
        OBSERVED,
        /** Rightly not done: the run had ended, say, or the action is not allowed. */
        SKIPPED,
        /** Tried, and not confirmed. */
        FAILED,
        /** It arrived too late. */
        EXPIRED,
        /** Written by a later release. */
        @JsonEnumDefaultValue
        UNKNOWN;

        @JsonValue
        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public Message toMessage(String cluster) {
        return new CloudEvent(TYPE, decision, time, subject).carrying(this, Topic.OUTCOMES, cluster, "executor");
    }

    public static Outcome read(Message message) throws UnreadableRecordException {
        Outcome outcome = Json.read(message, Outcome.class);
        CloudEvent.require(message, TYPE, outcome.decision());
        return outcome;
    }
}
