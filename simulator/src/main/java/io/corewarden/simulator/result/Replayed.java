package io.corewarden.simulator.result;

import java.util.List;
import java.util.Map;

/**
 * One replay's figures, and what its plots are drawn from.
 *
 * @param waitCurve the waits within share, as a {@link Spread#curve}
 * @param suspensionCurve the suspensions, likewise
 * @param dailyWait the mean wait within share, by the day of submission from 0, in order
 * @param deeds what the site's own rules and plugins decided
 * @param failures why any of those had to be disabled
 */
public record Replayed(
        Figures figures,
        List<Long> waitCurve,
        List<Long> suspensionCurve,
        Map<Integer, Double> dailyWait,
        List<Deed> deeds,
        List<String> failures) {}
