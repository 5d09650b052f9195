package io.corewarden.executor.slurm;

import io.corewarden.bus.text.Text;
import io.corewarden.executor.scheduler.Digits;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeParseException;
import java.util.Map;
import java.util.Optional;

/** One row of a listing. A value that is not of its kind gives an {@link IllegalArgumentException}. */
record Row(Map<Field, String> values) {

    boolean has(Field field) {
        return values.containsKey(field);
    }

    /** Empty for a missing column, and for Slurm's word for nothing. */
    String text(Field field) {
        String value = values.get(field);
        return value == null || value.equals("(null)") ? "" : value;
    }

    long number(Field field) {
        String text = text(field);
        if (!Digits.are(text, 18)) {
            throw unreadable(field);
        }
        return Long.parseLong(text);
    }

    int count(Field field) {
        long number = number(field);
        if (number > Integer.MAX_VALUE) {
            throw unreadable(field);
        }
        return (int) number;
    }

    /** Seconds since the epoch, as we ask for them, or the local time of a saved listing. Empty without the column. */
    Optional<Instant> time(Field field) {
        if (!has(field)) {
            return Optional.empty();
        }
        String value = text(field);
        try {
            return Optional.of(
                    Digits.are(value, 11)
                            ? Instant.ofEpochSecond(Long.parseLong(value))
                            : LocalDateTime.parse(value)
                                    .atZone(ZoneId.systemDefault())
                                    .toInstant());
        } catch (DateTimeParseException e) {
            throw unreadable(field);
        }
    }

    IllegalArgumentException unreadable(Field field) {
        return new IllegalArgumentException("its " + field.title() + " is '" + Text.printable(text(field), 60) + "'");
    }
}
