package io.corewarden.engine.settings;

import io.corewarden.bus.text.Text;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/** Reads one value from its text. Each failure is an {@link IllegalArgumentException} with cause and cure. */
final class Values {

    private Values() {}

    static boolean flag(String text) {
        return switch (normal(text)) {
            case "true", "yes", "on" -> true;
            case "false", "no", "off" -> false;
            default -> throw refused(text, "is neither true nor false. Write one of those");
        };
    }

    static int integer(String text, int min, int max) {
        if (!text.strip().matches("[+-]?\\d{1,18}")) {
            throw refused(text, "is not a whole number. Write it in digits alone");
        }
        return within(Long.valueOf(text.strip()), (long) min, (long) max, String::valueOf)
                .intValue();
    }

    static double number(String text, double min, double max) {
        if (!text.strip().matches("[+-]?(\\d++\\.?\\d*+|\\.\\d++)([eE][+-]?\\d{1,2})?")) {
            throw refused(text, "is not a number. Write it like 1.25");
        }
        return within(Double.valueOf(text.strip()), min, max, Values::plain);
    }

    static Instant instant(String text) {
        String iso = text.strip().replaceFirst(" ", "T").replace(" ", "");
        try {
            return iso.contains("T")
                    ? OffsetDateTime.parse(iso).toInstant()
                    : LocalDate.parse(iso).plusDays(1).atStartOfDay().toInstant(ZoneOffset.UTC);
        } catch (DateTimeException e) {
            throw refused(
                    text, "is not a date or a time with its zone. Write it like 2027-03-31 or 2027-03-31T18:00+01:00");
        }
    }

    static <E extends Enum<E>> E choice(String text, List<E> allowed) {
        List<String> labels =
                allowed.stream().map(value -> normal(value.name())).toList();
        int index = labels.indexOf(normal(text));
        if (index < 0) {
            throw refused(text, "is not allowed here. Write one of: " + String.join(", ", labels));
        }
        return allowed.get(index);
    }

    static <T extends Comparable<T>> T within(T value, T min, T max, Function<T, String> spelling) {
        if (value.compareTo(min) < 0 || value.compareTo(max) > 0) {
            throw refused(
                    spelling.apply(value),
                    "is out of range. Write a value from " + spelling.apply(min) + " to " + spelling.apply(max));
        }
        return value;
    }

    private static String plain(double number) {
        return Double.isFinite(number)
                ? BigDecimal.valueOf(number).stripTrailingZeros().toPlainString()
                : String.valueOf(number);
    }

    private static String normal(String text) {
        return text.strip().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    private static IllegalArgumentException refused(String text, String why) {
        return new IllegalArgumentException("'" + Text.printable(text, 80) + "' " + why);
    }
}
