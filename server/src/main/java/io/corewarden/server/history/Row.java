package io.corewarden.server.history;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.corewarden.bus.Message;
import io.corewarden.bus.UnreadableRecordException;
import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Outcome;
import io.corewarden.bus.json.Json;
import io.corewarden.console.answer.DecisionSummary;
import io.corewarden.console.index.OutcomeIds;
import java.util.List;
import java.util.Optional;

/**
 * A decision and what came of it so far.
 *
 * @param source the decision as it was written, with any fields that this release does not know
 * @param alert the executor's warning that a loan is stuck
 * @param end how the executor ended a suspension or a loan
 */
public record Row(
        Decision decision, Message source, Optional<Outcome> outcome, Optional<Outcome> alert, Optional<Outcome> end) {

    static Row read(Message message) throws UnreadableRecordException {
        return new Row(Decision.read(message), message, Optional.empty(), Optional.empty(), Optional.empty());
    }

    String id() {
        return decision.id();
    }

    Row with(Outcome next) {
        if (next.decision().equals(id())) {
            return new Row(decision, source, later(outcome, next), alert, end);
        }
        return next.decision().endsWith(OutcomeIds.ALERT)
                ? new Row(decision, source, outcome, later(alert, next), end)
                : new Row(decision, source, outcome, alert, later(end, next));
    }

    /** What was done stays done, even if a repeat of the decision is then skipped or expires. */
    private static Optional<Outcome> later(Optional<Outcome> known, Outcome next) {
        return known.filter(outcome -> outcome.status() == Outcome.Status.APPLIED)
                .or(() -> Optional.of(next));
    }

    public DecisionSummary summary() {
        return DecisionSummary.of(decision, outcome.orElse(null), alert.orElse(null), end.orElse(null));
    }

    /** The summary's JSON, with the fields that this release does not know as well. */
    public ObjectNode data() {
        try {
            ObjectNode data = Json.read(source.value(), ObjectNode.class);
            data.remove(List.of("result", "outcome", "alert", "end"));
            data.put("result", summary().result().label());
            outcome.ifPresent(value -> data.putPOJO("outcome", value));
            alert.ifPresent(value -> data.putPOJO("alert", value));
            end.ifPresent(value -> data.putPOJO("end", value));
            return data;
        } catch (UnreadableRecordException e) {
            throw new IllegalStateException("a decision that was read once cannot be read again", e);
        }
    }
}
