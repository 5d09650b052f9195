package io.corewarden.executor.time;

import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A suspension that was asked for and never showed. It may still take effect, and would then stay for ever if its mark
 * had gone. A controller that was hung serves its backlog when it wakes, so only the time in which it answers counts.
 */
public final class Doubt {

    private static final Duration LATE_EFFECT = Duration.ofMinutes(1);

    /** Of a longer gap between two looks nothing is known: the scheduler may have been away, or the clock set forward. */
    private static final Duration LONGEST_GAP = Duration.ofSeconds(15);

    private Duration watched = Duration.ZERO;
    private @Nullable Instant lastLook;

    /** The scheduler has just shown no effect. Gives whether it still may; {@code now} is a {@link SteadyClock}'s. */
    public boolean outlastsLook(Instant now) {
        if (lastLook != null) {
            watched = watched.plus(Collections.min(List.of(Duration.between(lastLook, now), LONGEST_GAP)));
        }
        lastLook = now;
        return watched.compareTo(LATE_EFFECT) < 0;
    }

    /** The scheduler has not answered. */
    public void lookFailed() {
        lastLook = null;
    }
}
