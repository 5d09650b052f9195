package io.corewarden.simulator.campus;

import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A wall clock that can be stopped at a time in the past, and then released. */
final class RewoundClock extends Clock {

    private final Clock wall;
    private volatile @Nullable Instant stoppedAt;

    RewoundClock(Clock wall) {
        this.wall = wall;
    }

    void stopAt(Instant time) {
        stoppedAt = time;
    }

    void release() {
        stoppedAt = null;
    }

    @Override
    public Instant instant() {
        return Objects.requireNonNullElseGet(stoppedAt, wall::instant);
    }

    @Override
    public ZoneId getZone() {
        return wall.getZone();
    }

    @Override
    public Clock withZone(ZoneId zone) {
        throw new UnsupportedOperationException("nothing here depends on a zone");
    }
}
