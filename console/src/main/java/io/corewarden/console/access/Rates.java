package io.corewarden.console.access;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.LongSupplier;

/** Bounds how often each caller may ask, so that a script in a loop cannot take the CPU that the other roles need. */
final class Rates {

    static final int MAX_PER_SECOND = 50;
    static final int MAX_BURST = 1_000;
    static final int MAX_CALLERS = 10_000;

    private static final long COST_NANOS = Duration.ofSeconds(1).toNanos() / MAX_PER_SECOND;

    private final LongSupplier nanos;

    /** When each caller's requests so far are paid for. The one who asked longest ago comes first. */
    private final Map<String, Long> paidAt = new LinkedHashMap<>(16, 0.75f, true);

    Rates(LongSupplier nanos) {
        this.nanos = nanos;
    }

    /** @throws Refusal if it is one too many; that one is not counted */
    synchronized void count(String who) {
        long now = nanos.getAsLong();
        long owed = Math.max(0, paidAt.getOrDefault(who, now) - now) + COST_NANOS;
        if (owed > MAX_BURST * COST_NANOS) {
            throw new Refusal(
                    429,
                    "busy",
                    "More than " + MAX_PER_SECOND + " requests a second have come from you. Send them more slowly.");
        }
        paidAt.put(who, now + owed);
        if (paidAt.size() > MAX_CALLERS) {
            paidAt.remove(paidAt.keySet().iterator().next());
        }
    }
}
