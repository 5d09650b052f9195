package io.corewarden.simulator.result;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** How some lengths of time, in seconds, are distributed. All is 0 if there are none. */
public record Spread(double mean, long median, long p95, long p99, long max) {

    private static final int CURVE_STEPS = 1000;

    public static Spread of(long[] sorted) {
        return sorted.length == 0
                ? new Spread(0, 0, 0, 0, 0)
                : new Spread(
                        Arrays.stream(sorted).average().orElseThrow(),
                        quantile(sorted, 50, 100),
                        quantile(sorted, 95, 100),
                        quantile(sorted, 99, 100),
                        sorted[sorted.length - 1]);
    }

    /** Evenly spaced quantiles up to the largest value, to plot. */
    public static List<Long> curve(long[] sorted) {
        return IntStream.rangeClosed(1, sorted.length == 0 ? 0 : CURVE_STEPS)
                .mapToObj(step -> quantile(sorted, step, CURVE_STEPS))
                .toList();
    }

    private static long quantile(long[] sorted, long part, long whole) {
        return sorted[(int) ((sorted.length * part - 1) / whole)];
    }
}
