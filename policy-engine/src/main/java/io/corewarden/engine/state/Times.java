package io.corewarden.engine.state;

import java.time.Duration;
import java.time.Instant;

/** What a stored time is worth after the clock was set. */
public final class Times {

    /** More than the clocks of a working site differ by: {@code rails.stale-after} is at most 30 minutes. */
    private static final Duration TOLERANCE = Duration.ofMinutes(45);

    private Times() {}

    /** Whether a row was written before the clock was set back. Kept, it would hold things up for hours. */
    public static boolean isFromTheFuture(Instant written, Instant now) {
        return now.plus(TOLERANCE).isBefore(written);
    }
}
