package io.corewarden.executor.scheduler;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/** Reads the figures of a listing. It has millions, so a regular expression or a formatter for each costs seconds. */
public final class Digits {

    private Digits() {}

    /** Whether the text is 1 to {@code most} ASCII digits. */
    public static boolean are(String text, int most) {
        return text.length() <= most && are(text, 0, text.length());
    }

    /** Whether that part of the text is ASCII digits, and not empty. */
    public static boolean are(String text, int from, int to) {
        for (int at = from; at < to; at++) {
            char next = text.charAt(at);
            if (next < '0' || next > '9') {
                return false;
            }
        }
        return from < to;
    }

    /** The value of up to nine digits; -1 for anything else. */
    public static int value(String text, int from, int to) {
        return to - from <= 9 && are(text, from, to) ? Integer.parseInt(text, from, to, 10) : -1;
    }

    /** That day in UTC, at the {@code HH:mm:ss} which the text has from {@code at}; null if there is no such time. */
    public static @Nullable Instant time(int year, int month, int day, String text, int at) {
        if (year < 0 || text.charAt(at + 2) != ':' || text.charAt(at + 5) != ':') {
            return null;
        }
        try {
            return LocalDateTime.of(
                            year,
                            month,
                            day,
                            value(text, at, at + 2),
                            value(text, at + 3, at + 5),
                            value(text, at + 6, at + 8))
                    .toInstant(ZoneOffset.UTC);
        } catch (DateTimeException e) {
            return null;
        }
    }
}
