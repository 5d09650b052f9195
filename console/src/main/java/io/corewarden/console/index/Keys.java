package io.corewarden.console.index;

import io.corewarden.bus.UnreadableRecordException;
import io.corewarden.bus.json.Json;
import io.corewarden.console.ask.Period;
import io.corewarden.console.ask.RefusedException;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keys are parts, each ended by a zero, so that the first parts of a key are a prefix of it and of no other's. */
final class Keys {
    static final byte[] NOTHING = {};

    private static final Instant LATEST = Instant.parse("2100-01-01T00:00:00Z");
    private static final HexFormat HEX = HexFormat.of();

    private Keys() {}

    static String of(String... parts) {
        StringBuilder key = new StringBuilder();
        for (String part : parts) {
            key.append(part.replace('\0', '\2')).append('\0');
        }
        return key.toString();
    }

    static List<String> parts(String key) {
        return List.of(key.substring(0, key.length() - 1).split("\0", -1));
    }

    static String lastPart(String key) {
        return key.substring(key.lastIndexOf('\0', key.length() - 2) + 1, key.length() - 1);
    }

    /** The first key beyond all that begin with {@code prefix}. */
    static String after(String prefix) {
        return prefix.substring(0, prefix.length() - 1) + '\1';
    }

    /** Sorts as the number does. */
    static String number(long number) {
        return HEX.toHexDigits(number);
    }

    /** Any time at all can be filed: those beyond reason go to the ends. */
    static long millis(Instant time) {
        return time.isBefore(Instant.EPOCH) ? 0 : (time.isAfter(LATEST) ? LATEST : time).toEpochMilli();
    }

    /** A place in a list that begins with the newest. It is also the cursor for a page that begins there. */
    static String place(Instant time, long offset) {
        return number(Long.MAX_VALUE - millis(time)) + number(Long.MAX_VALUE - offset);
    }

    static String firstPlace(Period period, @Nullable String cursor) {
        if (cursor != null && !cursor.matches("[0-9a-f]{32}")) {
            throw RefusedException.invalid("This cursor is not from this list. Begin again without one.");
        }
        String newest = period.until() == null ? "" : number(Long.MAX_VALUE - millis(period.until())) + "g";
        return cursor == null || cursor.compareTo(newest) < 0 ? newest : cursor;
    }

    static String beyondLastPlace(Period period) {
        return period.since() == null ? "g" : number(Long.MAX_VALUE - millis(period.since())) + "g";
    }

    /** For what was read once before it was filed. */
    static <T> T filed(byte[] json, Class<T> type) {
        try {
            return Json.read(json, type);
        } catch (UnreadableRecordException e) {
            throw new IllegalStateException("the index holds something that is " + e.getMessage(), e);
        }
    }
}
