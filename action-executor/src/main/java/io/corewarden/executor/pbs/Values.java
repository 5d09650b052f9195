package io.corewarden.executor.pbs;

import io.corewarden.bus.text.Text;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Counts, sizes and times as PBS spells them. Each throws {@link IllegalArgumentException} for anything else. */
final class Values {
    /** More CPUs or chunks than any job has, and few enough to add up safely. */
    static final int MAX_COUNT = 100_000_000;

    private static final Pattern COUNT = Pattern.compile("\\+?\\d{1,9}");
    private static final Pattern SIZE =
            Pattern.compile("(\\d{1,20}(?:\\.\\d{1,9})?)([kmgtp]?)([bw]?)", Pattern.CASE_INSENSITIVE);
    private static final Pattern EPOCH = Pattern.compile("(\\d{1,11})( \\(.*\\))?");
    private static final Pattern BLANKS = Pattern.compile(" +");
    private static final DateTimeFormatter CTIME = DateTimeFormatter.ofPattern("MMM d HH:mm:ss uuuu", Locale.ENGLISH);
    private static final int BYTES_IN_A_WORD = 8;

    private Values() {}

    static boolean isCount(String text) {
        return COUNT.matcher(text).matches();
    }

    static int count(String what, String text) {
        if (!isCount(text) || Integer.parseInt(text) > MAX_COUNT) {
            throw unreadable(what, text);
        }
        return Integer.parseInt(text);
    }

    /** Whether it is a number or a size, and so may be an amount that gets used up. */
    static boolean isAmount(String text) {
        return SIZE.matcher(text).matches();
    }

    static boolean isZero(String text) {
        return isAmount(text) && text.chars().noneMatch(c -> c >= '1' && c <= '9');
    }

    /** {@code 1gb}, {@code 1048576kb}, {@code 2MW}, {@code 0b} or {@code 512}. */
    static long bytes(String what, String text) {
        Matcher size = SIZE.matcher(text);
        if (!size.matches()) {
            throw unreadable(what, text);
        }
        int power =
                size.group(2).isEmpty() ? 0 : 1 + "kmgtp".indexOf(size.group(2).toLowerCase(Locale.ROOT));
        long unit = (1L << (10 * power)) * (size.group(3).equalsIgnoreCase("w") ? BYTES_IN_A_WORD : 1);
        return new BigDecimal(size.group(1))
                .multiply(BigDecimal.valueOf(unit))
                .min(BigDecimal.valueOf(Long.MAX_VALUE >> 8))
                .longValue();
    }

    /** {@code Tue Apr  9 15:01:47 2013}, which has no zone and is taken as UTC, or seconds since 1970. */
    static Instant time(String what, String text) {
        Matcher epoch = EPOCH.matcher(text);
        if (epoch.matches()) {
            return Instant.ofEpochSecond(Long.parseLong(epoch.group(1)));
        }
        try {
            String date = BLANKS.matcher(text.substring(text.indexOf(' ') + 1)).replaceAll(" ");
            return LocalDateTime.parse(date, CTIME).toInstant(ZoneOffset.UTC);
        } catch (DateTimeParseException e) {
            throw unreadable(what, text);
        }
    }

    static IllegalArgumentException unreadable(String what, String text) {
        return new IllegalArgumentException(
                text.isEmpty() ? "it has no " + what : "its " + what + " is '" + Text.printable(text, 60) + "'");
    }
}
