package io.corewarden.aggregator;

import java.time.Duration;

/**
 * The {@code usage} section of the configuration.
 *
 * @param window the length of a node's window
 * @param rollUp the length of a job's or user's window; a multiple of {@code window}
 * @param halfLife the age at which a user's past use counts half
 */
public record AggregatorSettings(Duration window, Duration rollUp, Duration halfLife, Count count) {

    public static final AggregatorSettings DEFAULTS =
            new AggregatorSettings(Duration.ofSeconds(15), Duration.ofMinutes(1), Duration.ofDays(7), Count.THREADS);

    /** What a granted core is worth, where the scheduler hands out cores. */
    public enum Count {
        /** As many CPUs as it has hardware threads. */
        THREADS,
        /** One CPU. */
        CORES
    }

    public AggregatorSettings {
        if (window.toMillis() <= 0 || rollUp.toMillis() <= 0 || rollUp.toMillis() % window.toMillis() != 0) {
            throw new IllegalArgumentException("a roll-up must be a whole number of windows");
        }
    }
}
