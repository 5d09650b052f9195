package io.corewarden.console.live;

import io.corewarden.bus.usage.NodeUsage;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/**
 * A node's latest window, without its runs.
 *
 * @param used by its jobs, like {@code demand}
 */
public record Reading(
        Instant at,
        Instant freshUntil,
        NodeUsage.Hardware hardware,
        double used,
        double demand,
        double unattributed,
        List<NodeUsage.Stray> strays) {

    /** How long after its end a window of this length still stands for the present. */
    public static Duration freshFor(Duration window) {
        return Duration.ofSeconds(Math.max(60, 4 * Math.min(window.toSeconds(), 3_600)));
    }

    static Reading of(NodeUsage usage) {
        double used = usage.pending();
        double demand = usage.pending();
        for (NodeUsage.Run run : usage.runs()) {
            used += run.used();
            demand += run.demand();
        }
        return new Reading(
                usage.end(),
                usage.end().plus(freshFor(Duration.between(usage.start(), usage.end()))),
                usage.hardware(),
                used,
                demand,
                usage.unattributed(),
                usage.strays());
    }

    public boolean isFresh(Instant now) {
        return now.isBefore(freshUntil);
    }
}
