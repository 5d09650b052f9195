package io.corewarden.executor.journal;

import java.io.BufferedOutputStream;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The journal in a directory of its own, which one executor at a time can open. */
public final class FileJournal implements Journal {

    private static final long MAX_BYTES = 512L << 20;

    /** Closing any channel to a file drops all of a process's locks on it, so never open a second one. */
    private static final Set<Path> OPEN = ConcurrentHashMap.newKeySet();

    private final Path directory;
    private final Path file;
    private final FileChannel lock;

    /** Where the last whole entry ends. Anything beyond it is a failed write. */
    private long length;

    private @Nullable Heartbeat heartbeat;

    private FileJournal(Path directory, FileChannel lock) {
        this.directory = directory;
        this.file = directory.resolve("journal");
        this.lock = lock;
    }

    /**
     * Creates the directory and the journal if need be, and keeps a {@link Heartbeat} until it is closed.
     *
     * @throws IOException with the cause and the cure, if the journal is in use or damaged
     */
    public static FileJournal open(Path directory) throws IOException {
        FileJournal journal = openToRestore(directory);
        journal.heartbeat = Heartbeat.start(journal.directory);
        return journal;
    }

    /** Like {@link #open}, without giving a sign of life. */
    public static FileJournal openToRestore(Path directory) throws IOException {
        Files.createDirectories(
                directory, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        Path real = directory.toRealPath();
        if (!OPEN.add(real)) {
            throw new JournalInUseException(real);
        }
        FileChannel lock = null;
        try {
            lock = FileChannel.open(real.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            if (lock.tryLock() == null) {
                throw new JournalInUseException(real);
            }
            FileJournal journal = new FileJournal(real, lock);
            if (Files.notExists(journal.file)) {
                journal.rewrite(List.of());
            }
            journal.length = journal.contents().length();
            return journal;
        } catch (IOException e) {
            if (lock != null) {
                lock.close();
            }
            OPEN.remove(real);
            throw e;
        }
    }

    @Override
    public synchronized List<Entry> read() {
        try {
            return contents().entries();
        } catch (IOException e) {
            throw failed("read", e);
        }
    }

    @Override
    public synchronized void append(Entry entry) {
        requireOpen();
        byte[] line = JournalLines.line(entry);
        // Not a channel, which an interrupt would close in the middle of the write.
        try (RandomAccessFile out = new RandomAccessFile(file.toFile(), "rw")) {
            if (out.length() < length) {
                throw new IOException("it was removed or cut short while in use; restart the executor");
            }
            out.setLength(length);
            out.seek(length);
            out.write(line);
            out.getFD().sync();
        } catch (IOException e) {
            throw failed("write", e);
        }
        length += line.length;
    }

    @Override
    public synchronized void replace(List<Entry> entries) {
        requireOpen();
        try {
            rewrite(entries);
        } catch (IOException e) {
            throw failed("compact", e);
        }
    }

    @Override
    public synchronized void close() {
        if (heartbeat != null) {
            heartbeat.close();
        }
        if (lock.isOpen()) {
            try {
                lock.close();
            } catch (IOException e) {
                throw failed("unlock", e);
            } finally {
                OPEN.remove(directory);
            }
        }
    }

    private JournalLines.Contents contents() throws IOException {
        if (Files.size(file) > MAX_BYTES) {
            throw new DamagedJournalException(
                    file + " is larger than 512 MiB, which no journal is. Move it away to start without it.");
        }
        try (InputStream in = new FileInputStream(file.toFile())) {
            return JournalLines.parse(in, file);
        }
    }

    private void rewrite(List<Entry> entries) throws IOException {
        Path next = directory.resolve("journal.new");
        try (FileOutputStream raw = new FileOutputStream(next.toFile());
                OutputStream out = new BufferedOutputStream(raw)) {
            out.write(JournalLines.header());
            for (Entry entry : entries) {
                out.write(JournalLines.line(entry));
            }
            out.flush();
            raw.getFD().sync();
        }
        long written = Files.size(next);
        Files.move(next, file, StandardCopyOption.ATOMIC_MOVE);
        length = written;
        try (FileChannel names = FileChannel.open(directory, StandardOpenOption.READ)) {
            names.force(true);
        }
    }

    private void requireOpen() {
        if (!lock.isOpen()) {
            throw failed("write", new IOException("it is closed"));
        }
    }

    private UncheckedIOException failed(String verb, IOException cause) {
        return new UncheckedIOException("Cannot " + verb + " the journal " + file + ": " + cause.getMessage(), cause);
    }
}
