package io.corewarden.console.index;

import io.corewarden.console.ask.Period;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.NavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;

/** Keys that begin with their hour or day, so that all of an old one can be dropped at once. */
final class Buckets {
    private static final String MARKS = "bucket";

    private final Shelf shelf;
    private final String family;
    private final long seconds;

    /** By the bucket's first second, the minute by which the broker had taken all that is in it. */
    private final NavigableMap<Long, Long> lastFed = new ConcurrentSkipListMap<>();

    Buckets(Shelf shelf, String family, Duration width) {
        this.shelf = shelf;
        this.family = family;
        this.seconds = width.toSeconds();
        String marks = Keys.of(MARKS, family);
        shelf.scan(marks, Keys.after(marks), (key, minute) -> {
            lastFed.put(
                    HexFormat.fromHexDigitsToLong(Keys.lastPart(key)),
                    ByteBuffer.wrap(minute).getLong());
            return true;
        });
    }

    /** What a key begins with that is about {@code time}, and is about to be written. */
    String open(Instant time, Instant appended) {
        long start = startOf(time);
        long minute = Keys.millis(appended) / 60_000 + 1;
        if (lastFed.getOrDefault(start, 0L) < minute) {
            shelf.put(
                    mark(start), ByteBuffer.allocate(Long.BYTES).putLong(minute).array());
            lastFed.put(start, minute);
        }
        return prefix(start);
    }

    /** The prefixes of the buckets that the period touches, oldest first. */
    List<String> within(Period period) {
        long first = period.since() == null ? 0 : startOf(period.since());
        long last = period.until() == null ? Long.MAX_VALUE : startOf(period.until());
        return lastFed.subMap(first, true, last, true).keySet().stream()
                .map(this::prefix)
                .toList();
    }

    /** Visits the keys that go on with {@code name}, without their bucket's prefix, oldest bucket first. */
    void scan(Period period, String name, Shelf.Visitor visitor) {
        for (String bucket : within(period)) {
            shelf.scan(
                    bucket + name,
                    Keys.after(bucket + name),
                    (key, value) -> visitor.visit(key.substring(bucket.length()), value));
        }
    }

    void dropBefore(Instant horizon) {
        lastFed.forEach((start, minute) -> {
            if (minute * 60_000 < Keys.millis(horizon)) {
                shelf.deleteRange(prefix(start), Keys.after(prefix(start)));
                shelf.delete(mark(start));
                lastFed.remove(start);
            }
        });
    }

    private long startOf(Instant time) {
        return Keys.millis(time) / 1000 / seconds * seconds;
    }

    private String prefix(long start) {
        return Keys.of(family, Keys.number(start));
    }

    private String mark(long start) {
        return Keys.of(MARKS, family, Keys.number(start));
    }
}
