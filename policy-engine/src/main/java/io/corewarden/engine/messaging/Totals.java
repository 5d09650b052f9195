package io.corewarden.engine.messaging;

import io.corewarden.bus.Message;
import io.corewarden.bus.UnreadableRecordException;
import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Mode;
import io.corewarden.bus.json.Json;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What this engine has committed since it started.
 *
 * @param proposalsAccepted those that passed the rails, whether or not a step was due
 * @param proposalsRefused those answered as skipped
 * @param deadLetters records of any topic, proposals included
 */
public record Totals(Map<Decided, Long> decisions, long proposalsAccepted, long proposalsRefused, long deadLetters) {

    static final Totals NONE = new Totals(Map.of(), 0, 0, 0);

    /** A kind of decision. */
    public record Decided(String policy, Action action, Mode mode) {}

    public Totals {
        decisions = Map.copyOf(decisions);
    }

    Totals plus(List<Message> committed, long acceptedSoFar) {
        Map<Decided, Long> decided = new HashMap<>(decisions);
        long refused = proposalsRefused;
        long dead = deadLetters;
        for (Message message : committed) {
            switch (message.topic()) {
                case DECISIONS -> decided.merge(kindOf(message), 1L, Long::sum);
                case OUTCOMES -> refused++;
                case DEAD_LETTERS -> dead++;
                default -> {}
            }
        }
        return new Totals(decided, acceptedSoFar, refused, dead);
    }

    private static Decided kindOf(Message decision) {
        try {
            return Json.read(decision, Decided.class);
        } catch (UnreadableRecordException e) {
            throw new IllegalStateException("the engine cannot read its own decision", e);
        }
    }
}
