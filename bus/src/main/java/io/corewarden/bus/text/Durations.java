package io.corewarden.bus.text;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Durations as admins write and read them. */
public final class Durations {

    private static final String SPELLINGS = "Write it like 90s, 1m30s or 00:01:30";
    private static final int MAX_LENGTH = 64;
    private static final Pattern CLOCK = Pattern.compile("(?:(\\d{1,4})-)?(\\d{1,5}):([0-5]\\d):([0-5]\\d)");
    private static final Pattern TERM = Pattern.compile("\\G\\s*(\\d{1,9}(?:\\.\\d{1,6})?)\\s*([a-z]+)");

    private Durations() {}

    /**
     * Reads {@code 90s}, {@code 1m30s}, {@code 1.5 min}, {@code 00:01:30} or Slurm's {@code 1-12:00:00}.
     * A bare number and {@code 01:30} are refused, since the schedulers disagree on what they mean.
     *
     * @throws IllegalArgumentException with the cause and the cure
     */
    public static Duration parse(String text) {
        String spelled = text.strip().toLowerCase(Locale.ROOT);
        if (spelled.equals("0")) {
            return Duration.ZERO;
        }
        if (spelled.matches("[\\d.]+")) {
            throw refused(text, "has no unit");
        }
        if (spelled.matches("\\d+:\\d+")) {
            throw refused(text, "could be hours and minutes, or minutes and seconds");
        }
        Matcher clock = CLOCK.matcher(spelled);
        if (clock.matches()) {
            return Duration.ofDays(clock.group(1) == null ? 0 : Long.parseLong(clock.group(1)))
                    .plusHours(Long.parseLong(clock.group(2)))
                    .plusMinutes(Long.parseLong(clock.group(3)))
                    .plusSeconds(Long.parseLong(clock.group(4)));
        }
        long millis = 0;
        int read = 0;
        Matcher term = TERM.matcher(spelled);
        while (spelled.length() <= MAX_LENGTH && term.find()) {
            BigDecimal unit = BigDecimal.valueOf(unitMillis(term.group(2), text));
            millis += new BigDecimal(term.group(1)).multiply(unit).longValue();
            read = term.end();
        }
        if (read == 0 || read < spelled.length()) {
            throw refused(text, "is not a duration");
        }
        return Duration.ofMillis(millis);
    }

    /** Spells a duration the way {@link #parse} reads it: {@code 1m30s}. */
    public static String format(Duration duration) {
        List<String> parts = new ArrayList<>();
        addPart(parts, duration.toDays(), "d");
        addPart(parts, duration.toHoursPart(), "h");
        addPart(parts, duration.toMinutesPart(), "m");
        addPart(parts, duration.toSecondsPart(), "s");
        addPart(parts, duration.toMillisPart(), "ms");
        return parts.isEmpty() ? "0s" : String.join("", parts);
    }

    /** Its two largest units, for a person: {@code 3d4h}. Less than a second, or than nothing, is {@code 0s}. */
    public static String roughly(Duration duration) {
        ChronoUnit finest = duration.toDays() > 0
                ? ChronoUnit.HOURS
                : duration.toHours() > 0 ? ChronoUnit.MINUTES : ChronoUnit.SECONDS;
        return format(duration.isNegative() ? Duration.ZERO : duration.truncatedTo(finest));
    }

    private static void addPart(List<String> parts, long count, String unit) {
        if (count != 0) {
            parts.add(count + unit);
        }
    }

    private static long unitMillis(String unit, String text) {
        return switch (unit) {
            case "ms" -> 1;
            case "s", "sec", "secs", "second", "seconds" -> 1_000;
            case "m", "min", "mins", "minute", "minutes" -> 60_000;
            case "h", "hr", "hrs", "hour", "hours" -> 3_600_000;
            case "d", "day", "days" -> 86_400_000;
            default -> throw refused(text, "is not a duration");
        };
    }

    private static IllegalArgumentException refused(String text, String why) {
        return new IllegalArgumentException("'" + Text.printable(text, MAX_LENGTH) + "' " + why + ". " + SPELLINGS);
    }
}
