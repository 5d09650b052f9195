package io.corewarden.server.broker;

import io.corewarden.bus.text.Text;
import io.corewarden.server.bus.Failures;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import java.util.stream.Stream;
import org.apache.kafka.common.utils.Exit;

/**
 * A broker that cannot start logs why and halts the JVM. Before Quarkus runs, that log goes nowhere; so, while this is
 * open, Kafka's first error is kept and printed before the halt. Afterwards the halt is Kafka's own again.
 */
final class StartupErrors extends Handler implements AutoCloseable {

    /** Held, since a logger that nobody holds forgets its level. */
    private static final List<Logger> KAFKA = Stream.of("kafka", "org.apache.kafka", "state.change.logger")
            .map(Logger::getLogger)
            .toList();

    private final String directory;
    private final Runnable beforeHalt;
    private final AtomicReference<String> first = new AtomicReference<>();

    private StartupErrors(String directory, Runnable beforeHalt) {
        this.beforeHalt = beforeHalt;
        this.directory = directory;
    }

    static StartupErrors watch(String directory, Runnable beforeHalt) {
        StartupErrors errors = new StartupErrors(directory, beforeHalt);
        for (Logger logger : KAFKA) {
            // Until Quarkus has read its configuration, it queues all that is logged, down to traces.
            if (logger.getLevel() == null) {
                logger.setLevel(Level.WARNING);
            }
            logger.addHandler(errors);
        }
        Exit.setHaltProcedure(errors::halt);
        Exit.setExitProcedure(errors::halt);
        return errors;
    }

    String explain(String reason) {
        return "the embedded broker could not start: " + Text.printable(reason.replaceAll("\\s+", " "), 500)
                + ". Check the free space and the" + " permissions of " + directory
                + "; docs/bus.md says how to start afresh.";
    }

    private void halt(int status, String message) {
        System.err.println("corewarden: " + explain(Objects.requireNonNullElse(first.get(), "Kafka gave no reason")));
        beforeHalt.run();
        Runtime.getRuntime().halt(1);
    }

    @Override
    public void publish(LogRecord record) {
        if (record.getLevel().intValue() >= Level.SEVERE.intValue()) {
            String cause = record.getThrown() == null ? "" : ": " + Failures.reason(record.getThrown());
            first.compareAndSet(null, new SimpleFormatter().formatMessage(record) + cause);
        }
    }

    @Override
    public void flush() {
        // Nothing is buffered.
    }

    @Override
    public void close() {
        // Not Exit's "reset", after which a broker that must stop throws instead, and lives on without its log.
        Exit.setHaltProcedure((status, message) -> Runtime.getRuntime().halt(status));
        Exit.setExitProcedure((status, message) -> System.exit(status));
        KAFKA.forEach(logger -> logger.removeHandler(this));
    }
}
