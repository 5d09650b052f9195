package io.corewarden.console.index;

import io.corewarden.console.ask.Period;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Named series of one kind. A point is its time, how long it stands unless another follows, and a figure a line. */
final class Tracks {
    static final int HEAD_BYTES = Integer.BYTES + Character.BYTES;

    private final Shelf shelf;
    private final Buckets buckets;
    private final Duration reach;
    private final List<String> lines;

    /** {@code reach} is how long before a period a point may lie that still stands in it. */
    Tracks(Shelf shelf, String family, Duration bucket, Duration reach, String... lines) {
        this.shelf = shelf;
        this.buckets = new Buckets(shelf, family, bucket);
        this.reach = reach;
        this.lines = List.of(lines);
    }

    /** A figure that is not known is NaN. */
    void add(String name, Instant time, Duration stands, Instant appended, double... figures) {
        ByteBuffer point = ByteBuffer.allocate(pointBytes())
                .putInt((int) (Keys.millis(time) / 1000))
                .putChar((char) Math.max(1, Math.min(stands.toSeconds(), Character.MAX_VALUE)));
        for (double figure : figures) {
            point.putFloat((float) figure);
        }
        shelf.append(buckets.open(time, appended) + name, point.array());
    }

    Track track(String name, Period period) {
        List<String> keys = buckets.within(widened(period)).stream()
                .map(bucket -> bucket + name)
                .toList();
        return new Track(shelf, keys, lines, pointBytes());
    }

    /** For each name that begins with {@code prefix} and has a point in the period, the peak of its first line. */
    Map<String, Double> peaks(String prefix, Period period) {
        long since = Axis.since(period);
        long until = Axis.until(period);
        Map<String, Double> peaks = new HashMap<>();
        buckets.scan(widened(period), prefix, (name, chunk) -> {
            ByteBuffer points = ByteBuffer.wrap(chunk);
            double peak = -1;
            for (int at = 0; at < chunk.length; at += pointBytes()) {
                float figure = points.getFloat(at + HEAD_BYTES);
                if (figure > peak && Track.end(points, at) > since && Track.start(points, at) < until) {
                    peak = figure;
                }
            }
            if (peak >= 0) {
                peaks.merge(name, peak, Math::max);
            }
            return true;
        });
        return peaks;
    }

    void dropBefore(Instant horizon) {
        buckets.dropBefore(horizon);
    }

    private Period widened(Period period) {
        Instant since = period.since();
        return since == null
                ? period
                : new Period(Instant.ofEpochMilli(Keys.millis(since)).minus(reach), period.until());
    }

    private int pointBytes() {
        return HEAD_BYTES + Float.BYTES * lines.size();
    }
}
