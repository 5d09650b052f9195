package io.corewarden.aggregator.rollup;

import java.time.Duration;

/** CPU-seconds that count half for every half-life of their age. */
public record DecayedTotal(double cpuSeconds, long asOfMillis) {

    /** Adds use from any time, so that the order in which windows arrive does not matter. */
    DecayedTotal plus(double added, long atMillis, Duration halfLife) {
        long asOf = Math.max(asOfMillis, atMillis);
        return new DecayedTotal(
                cpuSeconds * decay(asOf - asOfMillis, halfLife) + added * decay(asOf - atMillis, halfLife), asOf);
    }

    private static double decay(long ageMillis, Duration halfLife) {
        return Math.pow(0.5, (double) ageMillis / halfLife.toMillis());
    }
}
