package io.corewarden.executor.gridengine;

import io.corewarden.bus.text.Text;
import io.corewarden.executor.scheduler.Digits;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAccessor;
import java.util.Locale;

/** A point in time, as any of Grid Engine's descendants spells it. One without an offset is taken for UTC. */
final class Times {

    private static final DateTimeFormatter AS_IN_TEXT =
            DateTimeFormatter.ofPattern("MM/dd/uuuu HH:mm:ss[.SSS]", Locale.ROOT);

    private static final int USUAL_LENGTH = "2026-12-25T11:49:33".length();

    private Times() {}

    /** @throws IllegalArgumentException if it is none */
    static Instant parse(String text) {
        if (Digits.are(text, 17)) {
            // Each unit gives three more digits for any date that a job can have.
            ChronoUnit unit = text.length() <= 11
                    ? ChronoUnit.SECONDS
                    : text.length() <= 14 ? ChronoUnit.MILLIS : ChronoUnit.MICROS;
            return Instant.EPOCH.plus(Long.parseLong(text), unit);
        }
        Instant usual = text.length() == USUAL_LENGTH
                        && text.charAt(4) == '-'
                        && text.charAt(7) == '-'
                        && text.charAt(10) == 'T'
                ? Digits.time(Digits.value(text, 0, 4), Digits.value(text, 5, 7), Digits.value(text, 8, 10), text, 11)
                : null;
        if (usual != null) {
            return usual;
        }
        try {
            TemporalAccessor time = text.contains("/")
                    ? LocalDateTime.parse(text, AS_IN_TEXT)
                    : DateTimeFormatter.ISO_DATE_TIME.parseBest(
                            text.replace(' ', 'T'), OffsetDateTime::from, LocalDateTime::from);
            return time instanceof LocalDateTime local ? local.toInstant(ZoneOffset.UTC) : Instant.from(time);
        } catch (DateTimeParseException e) {
            throw new IllegalArgumentException("its time is '" + Text.printable(text, 40) + "'", e);
        }
    }
}
