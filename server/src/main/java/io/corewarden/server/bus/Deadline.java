package io.corewarden.server.bus;

import java.time.Duration;

/** A time by which to give up trying. */
public final class Deadline {

    private static final long PAUSE_MILLIS = 100;

    private final long endNanos;

    private Deadline(long endNanos) {
        this.endNanos = endNanos;
    }

    public static Deadline after(Duration patience) {
        return new Deadline(System.nanoTime() + patience.toNanos());
    }

    public boolean hasPassed() {
        return System.nanoTime() - endNanos >= 0;
    }

    /** Waits a moment and returns true, or returns false if it is too late for another try. */
    public boolean pauseForRetry() {
        if (hasPassed()) {
            return false;
        }
        try {
            Thread.sleep(PAUSE_MILLIS);
            return true;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new BusException("interrupted while waiting for the bus.", e);
        }
    }
}
