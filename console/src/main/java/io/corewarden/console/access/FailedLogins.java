package io.corewarden.console.access;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;

/** Counts each address's failed logins in the current minute. */
final class FailedLogins {

    static final int MAX_EACH = 10;
    static final int MAX_ADDRESSES = 100;

    private static final Duration PERIOD = Duration.ofMinutes(1);

    private final Clock clock;
    private final Map<String, Integer> counts = new HashMap<>();
    private Instant began = Instant.EPOCH;

    FailedLogins(Clock clock) {
        this.clock = clock;
    }

    /** Counts one, and tells whether it is within the bounds. */
    synchronized boolean add(String address) {
        Instant now = clock.instant();
        if (Duration.between(began, now).abs().compareTo(PERIOD) >= 0) {
            began = now;
            counts.clear();
        }
        boolean hasRoom = counts.size() < MAX_ADDRESSES || counts.containsKey(address);
        return hasRoom && counts.merge(address, 1, Integer::sum) <= MAX_EACH;
    }
}
