package io.corewarden.executor.pbs;

import io.corewarden.bus.text.Text;
import io.corewarden.executor.scheduler.Digits;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Counts, sizes and times as PBS spells them. Each throws {@link IllegalArgumentException} for anything else. */
final class Values {
    /** More CPUs or chunks than any job has, and few enough to add up safely. */
    static final int MAX_COUNT = 100_000_000;

    private static final Pattern SIZE =
            Pattern.compile("(\\d{1,20}(?:\\.\\d{1,9})?)([kmgtp]?)([bw]?)", Pattern.CASE_INSENSITIVE);
    private static final Pattern EPOCH = Pattern.compile("(\\d{1,11})( \\(.*\\))?");
    private static final Pattern BLANKS = Pattern.compile(" +");
    private static final DateTimeFormatter CTIME = DateTimeFormatter.ofPattern("MMM d HH:mm:ss uuuu", Locale.ENGLISH);
    private static final List<String> MONTHS = List.of("Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" "));
    private static final int CTIME_LENGTH = 24;
    private static final long MAX_BYTES = Long.MAX_VALUE >> 8;
    private static final int BYTES_IN_A_WORD = 8;

    private Values() {}

    static boolean isCount(String text) {
        return countOrLess(text) >= 0;
    }

    static int count(String what, String text) {
        int count = countOrLess(text);
        if (count < 0 || count > MAX_COUNT) {
            throw unreadable(what, text);
        }
        return count;
    }

    private static int countOrLess(String text) {
        return Digits.value(text, text.startsWith("+") ? 1 : 0, text.length());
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
        int digits = text.length() - 2;
        int usualPower = digits > 0 && text.endsWith("b") ? 1 + "kmg".indexOf(text.charAt(digits)) : 0;
        if (usualPower > 0 && Digits.value(text, 0, digits) >= 0) {
            return Math.min(MAX_BYTES, (long) Digits.value(text, 0, digits) << (10 * usualPower));
        }
        Matcher size = SIZE.matcher(text);
        if (!size.matches()) {
            throw unreadable(what, text);
        }
        int power =
                size.group(2).isEmpty() ? 0 : 1 + "kmgtp".indexOf(size.group(2).toLowerCase(Locale.ROOT));
        long unit = (1L << (10 * power)) * (size.group(3).equalsIgnoreCase("w") ? BYTES_IN_A_WORD : 1);
        return new BigDecimal(size.group(1))
                .multiply(BigDecimal.valueOf(unit))
                .min(BigDecimal.valueOf(MAX_BYTES))
                .longValue();
    }

    /** {@code Tue Apr  9 15:01:47 2013}, which has no zone and is taken as UTC, or seconds since 1970. */
    static Instant time(String what, String text) {
        Instant usual = usualTime(text);
        if (usual != null) {
            return usual;
        }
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

    /** With each part in its column, as qstat prints it. */
    private static @Nullable Instant usualTime(String text) {
        if (text.length() != CTIME_LENGTH
                || text.indexOf(' ') != 3
                || text.charAt(7) != ' '
                || text.charAt(10) != ' '
                || text.charAt(19) != ' ') {
            return null;
        }
        int day = Digits.value(text, text.charAt(8) == ' ' ? 9 : 8, 10);
        return Digits.time(Digits.value(text, 20, 24), MONTHS.indexOf(text.substring(4, 7)) + 1, day, text, 11);
    }

    static IllegalArgumentException unreadable(String what, String text) {
        return new IllegalArgumentException(
                text.isEmpty() ? "it has no " + what : "its " + what + " is '" + Text.printable(text, 60) + "'");
    }
}
