package io.corewarden.engine.ladder;

import io.corewarden.engine.finding.Span;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * How long a subject has been in breach. It runs only while the subject is seen, and counts no moment twice,
 * so downtime, pauses and missing data add nothing.
 *
 * @param clear how long the subject has behaved since it was last in breach
 * @param warning the last notice that was delivered
 */
public record BreachClock(
        Instant countedThrough,
        Duration inBreach,
        Duration clear,
        @Nullable Warning warning) {

    /**
     * A notice that reached the owner.
     *
     * @param step the notice's place on the ladder
     * @param inBreachSince the time in breach after {@code delivered}
     */
    public record Warning(int step, Instant delivered, Duration inBreachSince) {}

    static BreachClock startingAt(Instant start) {
        return new BreachClock(start, Duration.ZERO, Duration.ZERO, null);
    }

    BreachClock breached(Span seen) {
        Span fresh = seen.after(countedThrough);
        if (fresh.length().isZero()) {
            return this;
        }
        Warning since = warning == null
                ? null
                : new Warning(
                        warning.step(),
                        warning.delivered(),
                        warning.inBreachSince()
                                .plus(fresh.after(warning.delivered()).length()));
        return new BreachClock(fresh.end(), inBreach.plus(fresh.length()), Duration.ZERO, since);
    }

    BreachClock behaved(Span seen) {
        Span fresh = seen.after(countedThrough);
        return fresh.length().isZero()
                ? this
                : new BreachClock(fresh.end(), inBreach, clear.plus(fresh.length()), warning);
    }

    BreachClock warned(int step, Instant delivered) {
        return new BreachClock(countedThrough, inBreach, clear, new Warning(step, delivered, Duration.ZERO));
    }
}
