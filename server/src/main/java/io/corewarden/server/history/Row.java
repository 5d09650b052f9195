package io.corewarden.server.history;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.corewarden.bus.Message;
import io.corewarden.bus.UnreadableRecordException;
import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Outcome;
import io.corewarden.bus.json.Json;
import java.util.Optional;

/**
 * A decision and what came of it so far.
 *
 * @param source the decision as it was written, with any fields that this release does not know
 * @param end how the executor ended a suspension
 */
public record Row(Decision decision, Message source, Optional<Outcome> outcome, Optional<Outcome> end) {

    static final String END = "/end";

    static Row read(Message message) throws UnreadableRecordException {
        return new Row(Decision.read(message), message, Optional.empty(), Optional.empty());
    }

    /** The id of the decision that an outcome's id belongs to. */
    static String decisionOf(String outcomeId) {
        return outcomeId.endsWith(END) ? outcomeId.substring(0, outcomeId.length() - END.length()) : outcomeId;
    }

    String id() {
        return decision.id();
    }

    Row with(Outcome next) {
        return next.decision().equals(id())
                ? new Row(decision, source, later(outcome, next), end)
                : new Row(decision, source, outcome, later(end, next));
    }

    /** What was done stays done, even if a repeat of the decision is then skipped or expires. */
    private static Optional<Outcome> later(Optional<Outcome> known, Outcome next) {
        return known.filter(outcome -> outcome.status() == Outcome.Status.APPLIED)
                .or(() -> Optional.of(next));
    }

    /** The decision's data on one line, with {@code outcome} and {@code end} where it has them. */
    public String json() {
        try {
            ObjectNode data = Json.read(source.value(), ObjectNode.class);
            data.remove("outcome");
            data.remove("end");
            outcome.ifPresent(value -> data.putPOJO("outcome", value));
            end.ifPresent(value -> data.putPOJO("end", value));
            return Json.text(data);
        } catch (UnreadableRecordException e) {
            throw new IllegalStateException("a decision that was read once cannot be read again", e);
        }
    }
}
