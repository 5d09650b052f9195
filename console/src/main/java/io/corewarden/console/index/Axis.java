package io.corewarden.console.index;

import io.corewarden.console.answer.Series;
import io.corewarden.console.ask.Period;
import java.time.Instant;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The steps of a plot, in seconds since 1970. */
public record Axis(long start, long step, long end) {
    private static final long DAY = 86_400;
    private static final long[] ROUND_STEPS = {1, 2, 5, 15, 30, 60, 120, 300, 600, 1800, 3600, 7200, 21_600, 43_200};

    /** A point that stands for longer than this is a level, which can change at any moment. */
    private static final long COARSEST_GRAIN = 60;

    private static final long GRAIN_OF_LEVELS = 5;

    /** Over the part of the period, up to now, in which any of the tracks has points. */
    public static Axis over(Period period, Instant now, Collection<Track> tracks) {
        long first = Long.MAX_VALUE;
        long last = 0;
        long grain = Long.MAX_VALUE;
        for (Track track : tracks) {
            first = Math.min(first, track.first);
            last = Math.max(last, track.last);
            grain = Math.min(grain, track.grain);
        }
        first = Math.max(first, since(period));
        last = Math.min(last, Math.min(until(period), now.getEpochSecond() + 1));
        if (first >= last) {
            return new Axis(0, COARSEST_GRAIN, 0);
        }
        // One point is kept in hand for rounding the start down.
        long least = Math.max(
                grain > COARSEST_GRAIN ? GRAIN_OF_LEVELS : grain, ceilingOf(last - first, Series.MAX_POINTS - 1));
        long step = LongStream.of(ROUND_STEPS)
                .filter(round -> round >= least)
                .findFirst()
                .orElse(ceilingOf(least, DAY) * DAY);
        return new Axis(first / step * step, step, last);
    }

    /** The lines of all the tracks. */
    public Series plot(Track... tracks) {
        Map<String, List<@Nullable Double>> lines = new LinkedHashMap<>();
        for (Track track : tracks) {
            lines.putAll(track.means(this));
        }
        return new Series(
                step,
                LongStream.range(0, steps())
                        .mapToObj(index -> start + index * step)
                        .toList(),
                lines);
    }

    int steps() {
        return (int) ceilingOf(end - start, step);
    }

    static long since(Period period) {
        return period.since() == null ? 0 : period.since().getEpochSecond();
    }

    static long until(Period period) {
        return period.until() == null ? Long.MAX_VALUE : period.until().getEpochSecond();
    }

    private static long ceilingOf(long dividend, long divisor) {
        return (dividend + divisor - 1) / divisor;
    }
}
