package io.corewarden.bus;

import java.io.IOException;
import java.lang.System.Logger.Level;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/**
 * What a file holds now, so that a secret can be replaced under a running process. It follows links, as a mounted
 * secret needs. A file that has gone or is half written leaves the last good content in force.
 */
public final class Reloaded<T> implements Supplier<T> {

    private static final long LOOK_EVERY_NANOS = Duration.ofSeconds(1).toNanos();

    /** Fails with a message that quotes none of the file. */
    public interface Reader<T> {
        T read(Path file) throws IOException;
    }

    private final Path file;
    private final Reader<T> reader;
    private final LongSupplier nanos;

    private T content;
    private List<Object> version;
    private long lookedNanos;
    private boolean failing;

    Reloaded(Path file, Reader<T> reader, LongSupplier nanos) throws IOException {
        this.file = file;
        this.reader = reader;
        this.nanos = nanos;
        this.version = versionOf(file);
        this.content = reader.read(file);
        this.lookedNanos = nanos.getAsLong();
    }

    public static <T> Reloaded<T> from(Path file, Reader<T> reader) throws IOException {
        return new Reloaded<>(file, reader, System::nanoTime);
    }

    /** The same object for as long as the content is equal. It looks at the file once a second at most. */
    @Override
    public synchronized T get() {
        return nanos.getAsLong() - lookedNanos < LOOK_EVERY_NANOS ? content : latest();
    }

    /** Looks at the file, however lately that was done. */
    public synchronized T latest() {
        lookedNanos = nanos.getAsLong();
        List<Object> now = versionOf(file);
        // A change of owner or mode shows in no version.
        if (failing || !now.equals(version)) {
            reload();
            version = now;
        }
        return content;
    }

    private void reload() {
        try {
            T read = reader.read(file);
            failing = false;
            if (!read.equals(content)) {
                content = read;
                log(Level.INFO, "Using the new content of " + file + ".");
            }
        } catch (IOException e) {
            if (!failing) {
                log(Level.WARNING, "Going on with what " + file + " held before: " + e.getMessage());
            }
            failing = true;
        }
    }

    private static void log(Level level, String text) {
        System.getLogger(Reloaded.class.getName()).log(level, text);
    }

    private static List<Object> versionOf(Path file) {
        try {
            BasicFileAttributes now = Files.readAttributes(file, BasicFileAttributes.class);
            return Arrays.asList(now.fileKey(), now.lastModifiedTime(), now.size());
        } catch (IOException e) {
            return List.of();
        }
    }
}
