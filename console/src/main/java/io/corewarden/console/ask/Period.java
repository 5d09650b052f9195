package io.corewarden.console.ask;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** From {@code since} up to, and not including, {@code until}. Null leaves that end open. */
public record Period(@Nullable Instant since, @Nullable Instant until) {
    public static final Period ALL = new Period(null, null);

    public Period {
        if (since != null && until != null && since.isAfter(until)) {
            throw RefusedException.invalid("since is later than until. Swap them.");
        }
    }

    public static Period startingAt(Instant since) {
        return new Period(since, null);
    }
}
