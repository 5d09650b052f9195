package io.corewarden.engine.settings;

import io.corewarden.api.Settings;
import java.time.Duration;

/**
 * The {@code rails} section.
 *
 * @param staleAfter how old a window, or how overdue a poll, may be and still be believed
 * @param minCoverage the part of a window that must have been measured
 * @param expireAfter how long a decision may take to reach the executor
 * @param standDownFraction with {@code standDownCount}: how much of the cluster may look guilty at once
 * @param pluginTimeout how long a tick waits for all plugins and rules together
 */
public record RailSettings(
        boolean paused,
        Duration staleAfter,
        double minCoverage,
        Duration expireAfter,
        int noticesPerMinute,
        int actionsPerMinute,
        int actionsPerUserPerHour,
        double standDownFraction,
        int standDownCount,
        Duration pluginTimeout) {

    private static final Duration PLUGIN_TIMEOUT = Duration.ofSeconds(2);

    /** With the default time for plugins. */
    public RailSettings(
            boolean paused,
            Duration staleAfter,
            double minCoverage,
            Duration expireAfter,
            int noticesPerMinute,
            int actionsPerMinute,
            int actionsPerUserPerHour,
            double standDownFraction,
            int standDownCount) {
        this(
                paused,
                staleAfter,
                minCoverage,
                expireAfter,
                noticesPerMinute,
                actionsPerMinute,
                actionsPerUserPerHour,
                standDownFraction,
                standDownCount,
                PLUGIN_TIMEOUT);
    }

    static RailSettings read(Settings rails) {
        return new RailSettings(
                rails.flag("paused", false),
                rails.duration("stale-after", Duration.ofSeconds(45), Duration.ofSeconds(2), Duration.ofMinutes(30)),
                rails.number("min-coverage", 0.8, 0.5, 1),
                rails.duration("expire-after", Duration.ofMinutes(2), Duration.ofSeconds(5), Duration.ofHours(1)),
                rails.integer("notices-per-minute", 100, 1, 10_000),
                rails.integer("actions-per-minute", 10, 0, 1_000),
                rails.integer("actions-per-user-per-hour", 20, 0, 10_000),
                rails.number("stand-down-fraction", 0.3, 0, 1),
                rails.integer("stand-down-count", 10, 1, 1_000_000),
                rails.duration("plugin-timeout", PLUGIN_TIMEOUT, Duration.ofMillis(100), Duration.ofSeconds(20)));
    }

    RailSettings withPluginTimeout(Duration timeout) {
        return new RailSettings(
                paused,
                staleAfter,
                minCoverage,
                expireAfter,
                noticesPerMinute,
                actionsPerMinute,
                actionsPerUserPerHour,
                standDownFraction,
                standDownCount,
                timeout);
    }
}
