package io.corewarden.console.pages.view;

import io.quarkus.qute.TemplateExtension;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;

/** Figures and times as people read them. In a template: {@code say:number(x)}. */
@TemplateExtension(namespace = "say")
public final class Say {

    private static final DateTimeFormatter UTC = DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss 'UTC'", Locale.ROOT)
            .withZone(ZoneOffset.UTC);
    private static final List<String> BYTE_UNITS = List.of("B", "KiB", "MiB", "GiB", "TiB", "PiB");

    private Say() {}

    /** The smaller the figure, the more decimals: 0.25, 12.5, 1,250. */
    public static String number(Number number) {
        double size = Math.abs(number.doubleValue());
        String pattern = size < 10 ? "0.##" : size < 100 ? "0.#" : "#,##0";
        return new DecimalFormat(pattern, DecimalFormatSymbols.getInstance(Locale.US)).format(number.doubleValue());
    }

    /** {@code 1 job}, {@code 2 jobs}. */
    public static String count(Number number, String thing) {
        String figure = number(number);
        return figure + " " + thing + (figure.equals("1") ? "" : "s");
    }

    public static String bytes(Number bytes) {
        double size = bytes.doubleValue();
        int unit = 0;
        while (size >= 1024 && unit < BYTE_UNITS.size() - 1) {
            size /= 1024;
            unit++;
        }
        return number(size) + " " + BYTE_UNITS.get(unit);
    }

    public static String duration(Duration duration) {
        if (duration.toMinutes() == 0) {
            return duration.toSeconds() + " s";
        }
        if (duration.toHours() == 0) {
            return duration.toMinutes() + " min";
        }
        if (duration.toDays() == 0) {
            return duration.toHours() + " h" + rest(duration.toMinutesPart(), "min");
        }
        return duration.toDays() + " d" + rest(duration.toHoursPart(), "h");
    }

    private static String rest(int count, String unit) {
        return count == 0 ? "" : " " + count + " " + unit;
    }

    /** For a script, which puts it into the viewer's zone. */
    public static String iso(Instant time) {
        return time.truncatedTo(ChronoUnit.MILLIS).toString();
    }

    public static String utc(Instant time) {
        return UTC.format(time);
    }

    /** As part of a link. */
    public static String url(String text) {
        return Address.encode(text);
    }

    public static String capital(String text) {
        return text.isEmpty() ? text : text.substring(0, 1).toUpperCase(Locale.ROOT) + text.substring(1);
    }

    /** {@code a, b and c}. */
    public static String all(List<String> parts) {
        int last = parts.size() - 1;
        return last < 1
                ? String.join("", parts)
                : String.join(", ", parts.subList(0, last)) + " and " + parts.get(last);
    }
}
