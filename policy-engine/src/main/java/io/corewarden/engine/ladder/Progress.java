package io.corewarden.engine.ladder;

import io.corewarden.bus.decision.Action;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * How far up its ladder an episode is.
 *
 * @param step the first step not yet taken
 * @param failures how often that step was tried in vain
 * @param pending the decision that is under way; nothing else is decided meanwhile
 */
public record Progress(
        int step,
        int failures,
        @Nullable Instant retryAt,
        @Nullable Pending pending) {

    /** A decision whose outcome, or a poll begun after it, has yet to arrive. */
    public record Pending(String decision, Action action, Instant expires) {}

    static final Progress START = new Progress(0, 0, null, null);

    private static final Duration FIRST_RETRY = Duration.ofSeconds(30);
    private static final int MAX_DOUBLINGS = 6;
    private static final int TRIES = 3;

    boolean isWaiting(Instant now) {
        return pending != null || (retryAt != null && now.isBefore(retryAt));
    }

    int failuresOf(int wanted) {
        return wanted == step ? failures : 0;
    }

    Progress trying(int wanted, Pending decision) {
        return new Progress(wanted, failuresOf(wanted), null, decision);
    }

    Progress done() {
        return new Progress(step + 1, 0, null, null);
    }

    /** A notice is tried until it is delivered. Any other step is given up, so that it cannot block the next. */
    Progress failed(Action action, Instant now) {
        if (!action.onlyTells() && failures + 1 >= TRIES) {
            return done();
        }
        Duration backOff = FIRST_RETRY.multipliedBy(1L << Math.min(failures, MAX_DOUBLINGS));
        return new Progress(step, failures + 1, now.plus(backOff), null);
    }
}
