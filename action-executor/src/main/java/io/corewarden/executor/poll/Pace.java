package io.corewarden.executor.poll;

import java.time.Duration;
import java.time.Instant;

/**
 * When to poll next, given how long the last poll took. A large or struggling scheduler is asked less often.
 *
 * @param interval the pause after a quick poll
 */
public record Pace(Duration interval, Duration lastPollTook) {

    /** So that polling takes about a tenth of the time at most. */
    private static final int PAUSE_PER_POLL = 9;

    private static final Duration SOON = Duration.ofSeconds(1);
    private static final Duration LONGEST_PAUSE = Duration.ofMinutes(5);
    private static final Duration LEAST_ALLOWANCE = Duration.ofSeconds(5);

    public Duration pause() {
        Duration earned = lastPollTook.multipliedBy(PAUSE_PER_POLL);
        return longer(interval, shorter(earned, LONGEST_PAUSE));
    }

    /** The pause when an action has changed something: short, but a burst of actions never means polling non-stop. */
    public Duration pauseAfterAction() {
        return longer(shorter(interval, SOON), lastPollTook);
    }

    /** When the next poll should have ended, even if it is twice as slow. */
    public Instant due(Instant lastPollEnded) {
        return lastPollEnded.plus(pause()).plus(longer(LEAST_ALLOWANCE, lastPollTook.multipliedBy(2)));
    }

    private static Duration shorter(Duration one, Duration other) {
        return one.compareTo(other) < 0 ? one : other;
    }

    private static Duration longer(Duration one, Duration other) {
        return one.compareTo(other) > 0 ? one : other;
    }
}
