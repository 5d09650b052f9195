package io.corewarden.server.config;

import io.corewarden.aggregator.AggregatorSettings;
import io.corewarden.api.Settings;
import io.corewarden.bus.text.Durations;
import java.time.Duration;
import java.util.List;

/** Reads and checks the {@code usage} section. */
final class UsageSection {

    private UsageSection() {}

    static AggregatorSettings read(Settings usage) {
        AggregatorSettings usual = AggregatorSettings.DEFAULTS;
        Duration window = usage.duration("window", usual.window(), Duration.ofSeconds(1), Duration.ofMinutes(5));
        Duration rollUp = usage.duration("roll-up", usual.rollUp(), Duration.ofSeconds(1), Duration.ofHours(1));
        if (rollUp.toMillis() % window.toMillis() != 0) {
            throw usage.invalid(
                    usage.has("roll-up") ? "roll-up" : "window",
                    "a roll-up (%s) must be a whole number of windows (%s). Change one of them."
                            .formatted(Durations.format(rollUp), Durations.format(window)));
        }
        return new AggregatorSettings(
                window,
                rollUp,
                usage.duration("half-life", usual.halfLife(), Duration.ofMinutes(1), Duration.ofDays(365)),
                usage.choice("count", List.of(AggregatorSettings.Count.values()))
                        .orElse(usual.count()));
    }

    static void requireFreshWindows(Settings usage, Duration staleAfter) {
        Duration window = read(usage).window();
        if (staleAfter.compareTo(window.multipliedBy(2)) < 0) {
            throw usage.invalid(
                    "window",
                    "a window would be stale before the next one came. Set rails.stale-after to at least "
                            + Durations.format(window.multipliedBy(2)) + ", or shorten the window.");
        }
    }
}
