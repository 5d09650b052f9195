package io.corewarden.engine.view;

import com.fasterxml.jackson.annotation.JsonEnumDefaultValue;
import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Mode;
import java.time.Instant;

/**
 * The last attempt to set one node's CPU count.
 *
 * @param time when it was decided
 * @param tries how often this change has been decided, this time included
 */
public record Mending(
        String node,
        String policy,
        Mode mode,
        String decision,
        Instant time,
        Decision.Cpus cpus,
        int tries,
        State state) {

    /** What has come of it. */
    public enum State {
        /** Its outcome, or a poll begun after that, has yet to arrive. */
        PENDING,
        APPLIED,
        OBSERVED,
        /** It was not applied. */
        @JsonEnumDefaultValue
        FAILED
    }

    public Mending with(State settled) {
        return new Mending(node, policy, mode, decision, time, cpus, tries, settled);
    }
}
