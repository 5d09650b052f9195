package io.corewarden.server.cli;

import io.corewarden.bus.text.Durations;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Values as a person reads them. What is not known is empty, which a table shows as a dash. */
final class Cells {
    private static final DateTimeFormatter CLOCK = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT);

    private Cells() {}

    static String text(@Nullable Object value) {
        return value == null ? "" : value.toString();
    }

    static String cpus(@Nullable Double cpus) {
        return cpus == null ? "" : String.format(Locale.ROOT, "%.1f", cpus);
    }

    static String unlessZero(long count) {
        return count == 0 ? "" : Long.toString(count);
    }

    /** In this machine's zone. */
    static String time(Instant time) {
        try {
            return CLOCK.format(time.atZone(ZoneId.systemDefault()));
        } catch (DateTimeException beyondTheCalendar) {
            return time.toString();
        }
    }

    static String age(@Nullable Instant since) {
        return since == null ? "" : Durations.roughly(Duration.between(since, Instant.now()));
    }

    static String because(String reason) {
        return reason.isEmpty() ? "." : ": " + reason;
    }
}
