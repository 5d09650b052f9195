package io.corewarden.console.index;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One series on the shelf. It is read a chunk at a time, so its length costs no memory. */
public final class Track {
    private final Shelf shelf;
    private final List<String> lines;
    private final int pointBytes;
    private final List<String> chunks;

    /** In seconds since 1970. With no points, the first is after the last. */
    final long first;

    final long last;

    /** How long its first point stands: no step need be shorter. */
    final long grain;

    Track(Shelf shelf, List<String> keys, List<String> lines, int pointBytes) {
        this.shelf = shelf;
        this.lines = lines;
        this.pointBytes = pointBytes;
        int from = 0;
        int to = keys.size();
        byte[] head = null;
        while (from < to && (head = shelf.get(keys.get(from))) == null) {
            from++;
        }
        byte[] tail = null;
        while (from < to && (tail = shelf.get(keys.get(to - 1))) == null) {
            to--;
        }
        chunks = keys.subList(from, to);
        first = head == null ? Long.MAX_VALUE : start(ByteBuffer.wrap(head), 0);
        grain = head == null ? Long.MAX_VALUE : end(ByteBuffer.wrap(head), 0) - first;
        last = tail == null ? 0 : latestEnd(ByteBuffer.wrap(tail), pointBytes);
    }

    static long start(ByteBuffer points, int at) {
        return Integer.toUnsignedLong(points.getInt(at));
    }

    static long end(ByteBuffer points, int at) {
        return start(points, at) + points.getChar(at + Integer.BYTES);
    }

    private static long latestEnd(ByteBuffer points, int pointBytes) {
        long latest = 0;
        for (int at = 0; at < points.limit(); at += pointBytes) {
            latest = Math.max(latest, end(points, at));
        }
        return latest;
    }

    /** Each line's mean in each step, weighted by how long its points stood there. */
    Map<String, List<@Nullable Double>> means(Axis axis) {
        Sums sums = new Sums(axis);
        ByteBuffer before = null;
        int beforeAt = 0;
        for (String key : chunks) {
            byte[] chunk = shelf.get(key);
            ByteBuffer points = ByteBuffer.wrap(chunk == null ? Keys.NOTHING : chunk);
            for (int at = 0; at < points.limit(); at += pointBytes) {
                if (before != null) {
                    sums.add(before, beforeAt, start(points, at));
                }
                before = points;
                beforeAt = at;
            }
        }
        if (before != null) {
            sums.add(before, beforeAt, Long.MAX_VALUE);
        }
        Map<String, List<@Nullable Double>> means = new LinkedHashMap<>();
        for (int line = 0; line < lines.size(); line++) {
            means.put(lines.get(line), sums.means(line));
        }
        return means;
    }

    private final class Sums {
        private final Axis axis;
        private final double[][] totals;
        private final long[][] seconds;

        Sums(Axis axis) {
            this.axis = axis;
            totals = new double[lines.size()][axis.steps()];
            seconds = new long[lines.size()][axis.steps()];
        }

        /** A point stands until the next begins, unless that one is late or a repeat from further back. */
        void add(ByteBuffer points, int at, long next) {
            long start = start(points, at);
            long end = Math.min(next < start ? end(points, at) : Math.min(next, end(points, at)), axis.end());
            long from = Math.max(start, axis.start());
            while (from < end) {
                int step = (int) ((from - axis.start()) / axis.step());
                long to = Math.min(end, axis.start() + (step + 1) * axis.step());
                for (int line = 0; line < totals.length; line++) {
                    float figure = points.getFloat(at + Tracks.HEAD_BYTES + Float.BYTES * line);
                    if (Float.isFinite(figure)) {
                        totals[line][step] += figure * (double) (to - from);
                        seconds[line][step] += to - from;
                    }
                }
                from = to;
            }
        }

        List<@Nullable Double> means(int line) {
            List<@Nullable Double> means = new ArrayList<>(axis.steps());
            for (int step = 0; step < axis.steps(); step++) {
                long weight = seconds[line][step];
                means.add(weight == 0 ? null : Math.round(100 * totals[line][step] / weight) / 100.0);
            }
            return means;
        }
    }
}
