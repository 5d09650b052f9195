package io.corewarden.executor.journal;

import java.io.IOException;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Shows when an executor last held the journal, as the time of an empty file, which even a full disk can keep. */
public final class Heartbeat implements AutoCloseable {

    private static final Duration INTERVAL = Duration.ofSeconds(1);
    private static final Logger LOG = System.getLogger(Heartbeat.class.getName());

    private final Path file;
    private final CountDownLatch closed = new CountDownLatch(1);

    private Heartbeat(Path directory) {
        this.file = fileIn(directory);
    }

    /** Empty if no executor has ever been alive there. */
    public static Optional<Instant> last(Path directory) throws IOException {
        try {
            return Optional.of(Files.getLastModifiedTime(fileIn(directory)).toInstant());
        } catch (NoSuchFileException e) {
            return Optional.empty();
        }
    }

    static Heartbeat start(Path directory) {
        Heartbeat heartbeat = new Heartbeat(directory);
        heartbeat.beat();
        Thread thread = new Thread(heartbeat::keepBeating, "executor-heartbeat");
        thread.setDaemon(true);
        thread.start();
        return heartbeat;
    }

    @Override
    public synchronized void close() {
        closed.countDown();
    }

    private void keepBeating() {
        try {
            while (!closed.await(INTERVAL.toMillis(), TimeUnit.MILLISECONDS)) {
                beat();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private synchronized void beat() {
        if (closed.getCount() == 0) {
            return;
        }
        try {
            if (Files.notExists(file)) {
                Files.createFile(file);
            }
            Files.setLastModifiedTime(file, FileTime.from(Instant.now()));
        } catch (IOException e) {
            // The journal's lock still keeps a restore away.
            LOG.log(Level.DEBUG, "Could not touch " + file, e);
        }
    }

    private static Path fileIn(Path directory) {
        return directory.resolve("heartbeat");
    }
}
