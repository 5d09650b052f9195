package io.corewarden.executor.time;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;

/**
 * Follows a clock, but stands still for the moment in which that is set back. It times the waits that are kept in
 * memory, so that setting the clock back by hours does not keep a job suspended for hours. Never journal its times.
 */
public final class SteadyClock extends Clock {

    /** Two machines' clocks may differ by less, and one clock may be corrected by less. */
    private static final Duration TOLERANCE = Duration.ofMinutes(5);

    private final Clock clock;
    private Instant last = Instant.MIN;
    private Duration lost = Duration.ZERO;

    public SteadyClock(Clock clock) {
        this.clock = clock;
    }

    /** Whether something seems to have happened in the future. Its deadlines then mean nothing, and count as passed. */
    public static boolean wasSetBack(Instant happened, Instant now) {
        return now.plus(TOLERANCE).isBefore(happened);
    }

    @Override
    public synchronized Instant instant() {
        Instant shown = clock.instant();
        if (shown.isBefore(last)) {
            lost = lost.plus(Duration.between(shown, last));
        }
        last = shown;
        return shown.plus(lost);
    }

    @Override
    public ZoneId getZone() {
        return clock.getZone();
    }

    @Override
    public Clock withZone(ZoneId zone) {
        return new SteadyClock(clock.withZone(zone));
    }
}
