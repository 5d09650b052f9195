package io.corewarden.engine.messaging;

import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Mode;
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
}
