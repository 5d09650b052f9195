package io.corewarden.server.run;

import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.logging.ConsoleHandler;
import java.util.logging.Formatter;
import java.util.logging.Handler;
import java.util.logging.LogRecord;
import java.util.logging.Logger;

/**
 * Shows our own log until Quarkus starts. Quarkus would hold it back until then, and the executor may work
 * for hours while the bus is away.
 */
final class EarlyLog implements AutoCloseable {

    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss");

    private final Logger ours = Logger.getLogger("io.corewarden");
    private final Handler console = new ConsoleHandler();

    EarlyLog(boolean shown) {
        console.setFormatter(new Formatter() {
            @Override
            public String format(LogRecord record) {
                return "%s %-5s %s%s%n"
                        .formatted(
                                TIME.format(LocalDateTime.ofInstant(record.getInstant(), ZoneId.systemDefault())),
                                record.getLevel()
                                        .getName()
                                        .replace("WARNING", "WARN")
                                        .replace("SEVERE", "ERROR"),
                                formatMessage(record),
                                record.getThrown() == null ? "" : ": " + record.getThrown());
            }
        });
        if (shown) {
            ours.addHandler(console);
            ours.setUseParentHandlers(false);
        }
    }

    @Override
    public void close() {
        ours.setUseParentHandlers(true);
        ours.removeHandler(console);
    }
}
