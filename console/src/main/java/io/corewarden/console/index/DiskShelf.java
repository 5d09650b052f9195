package io.corewarden.console.index;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.corewarden.console.ask.RefusedException;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import org.jspecify.annotations.Nullable;
import org.rocksdb.BlockBasedTableConfig;
import org.rocksdb.BloomFilter;
import org.rocksdb.CompressionType;
import org.rocksdb.FlushOptions;
import org.rocksdb.InfoLogLevel;
import org.rocksdb.LRUCache;
import org.rocksdb.Options;
import org.rocksdb.ReadOptions;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.RocksIterator;
import org.rocksdb.Slice;
import org.rocksdb.Status;
import org.rocksdb.StringAppendOperator;

/** A shelf in RocksDB. Outside the heap it takes two write buffers and a cache, however much it holds. */
public final class DiskShelf implements Shelf, AutoCloseable {
    private static final long MIB = 1 << 20;

    private interface Call<T extends @Nullable Object> {
        T on(RocksDB db) throws RocksDBException;
    }

    private final Path directory;
    private final LRUCache cache;
    private final BloomFilter filter;
    private final StringAppendOperator appender;
    private final Options options;

    /** Using a database that is closed would crash the process, so closing waits for every call. */
    private final ReentrantReadWriteLock closing = new ReentrantReadWriteLock();

    private @Nullable RocksDB database;

    private DiskShelf(Path directory) {
        this.directory = directory;
        RocksDB.loadLibrary();
        cache = new LRUCache(Math.max(16 * MIB, Math.min(Runtime.getRuntime().maxMemory() / 8, 256 * MIB)));
        filter = new BloomFilter(10);
        appender = new StringAppendOperator("");
        options = new Options()
                .setCreateIfMissing(true)
                .setMergeOperator(appender)
                .setCompressionType(CompressionType.LZ4_COMPRESSION)
                .setWriteBufferSize(32 * MIB)
                .setTargetFileSizeBase(16 * MIB)
                .setMaxOpenFiles(256)
                .setManualWalFlush(true)
                .setAllowFAllocate(false)
                .setInfoLogLevel(InfoLogLevel.WARN_LEVEL)
                .setMaxLogFileSize(MIB)
                .setKeepLogFileNum(2)
                .setTableFormatConfig(new BlockBasedTableConfig()
                        .setBlockCache(cache)
                        .setFilterPolicy(filter)
                        .setCacheIndexAndFilterBlocks(true));
    }

    /** An index that is found damaged is begun anew. */
    public static DiskShelf open(Path directory) {
        DiskShelf shelf = new DiskShelf(directory);
        try {
            // It holds every user's process names.
            Files.setPosixFilePermissions(
                    Files.createDirectories(directory), PosixFilePermissions.fromString("rwx------"));
            shelf.database = shelf.openOrRenew();
            return shelf;
        } catch (IOException | RocksDBException e) {
            shelf.close();
            throw shelf.unusable(e);
        }
    }

    private RocksDB openOrRenew() throws RocksDBException {
        try {
            return RocksDB.open(options, directory.toString());
        } catch (RocksDBException e) {
            if (!isBeyondUse(e)) {
                throw e;
            }
            System.getLogger(DiskShelf.class.getName())
                    .log(Level.WARNING, "The index in " + directory + " is damaged, and is built anew: " + e);
            RocksDB.destroyDB(directory.toString(), options);
            return RocksDB.open(options, directory.toString());
        }
    }

    /** Damaged, short of a file, or not ours. A full disk or another console's lock is no reason to begin anew. */
    private static boolean isBeyondUse(RocksDBException failure) {
        Status status = failure.getStatus();
        return status != null
                && switch (status.getCode()) {
                    case Corruption, InvalidArgument, NotSupported -> true;
                    case IOError -> String.valueOf(failure.getMessage()).contains("No such file");
                    default -> false;
                };
    }

    @Override
    public byte @Nullable [] get(String key) {
        return call(db -> db.get(bytes(key)));
    }

    @Override
    public void put(String key, byte[] value) {
        change(db -> db.put(bytes(key), value));
    }

    @Override
    public void append(String key, byte[] more) {
        change(db -> db.merge(bytes(key), more));
    }

    @Override
    public void delete(String key) {
        change(db -> db.delete(bytes(key)));
    }

    @Override
    public void deleteRange(String from, String to) {
        change(db -> db.deleteRange(bytes(from), bytes(to)));
    }

    @Override
    public void scan(String from, String to, Visitor visitor) {
        change(db -> {
            try (Slice end = new Slice(bytes(to));
                    ReadOptions bounded = new ReadOptions().setIterateUpperBound(end);
                    RocksIterator entries = db.newIterator(bounded)) {
                entries.seek(bytes(from));
                while (entries.isValid() && visitor.visit(new String(entries.key(), UTF_8), entries.value())) {
                    entries.next();
                }
                entries.status();
            }
        });
    }

    /** Hands what was written to the operating system. A crash loses only the newest writes, never one in between. */
    public void flush() {
        change(db -> db.flushWal(false));
    }

    /** Begins to write the buffers out. A small site would take hours to fill them, and hold that memory for nothing. */
    public void emptyBuffers() {
        change(db -> {
            try (FlushOptions noWait = new FlushOptions().setWaitForFlush(false).setAllowWriteStall(true)) {
                db.flush(noWait);
            }
        });
    }

    @Override
    public void close() {
        closing.writeLock().lock();
        try (cache;
                filter;
                appender;
                options) {
            if (database != null) {
                database.close();
                database = null;
            }
        } finally {
            closing.writeLock().unlock();
        }
    }

    private interface Change {
        void on(RocksDB db) throws RocksDBException;
    }

    private void change(Change change) {
        call(db -> {
            change.on(db);
            return true;
        });
    }

    private <T extends @Nullable Object> T call(Call<T> call) {
        closing.readLock().lock();
        try {
            if (database == null) {
                throw new RefusedException(RefusedException.Kind.UNAVAILABLE, "The console is stopping.");
            }
            return call.on(database);
        } catch (RocksDBException e) {
            throw unusable(e);
        } finally {
            closing.readLock().unlock();
        }
    }

    private RefusedException unusable(Exception cause) {
        return new RefusedException(
                RefusedException.Kind.UNAVAILABLE,
                "The console's index in " + directory + " cannot be used (" + cause.getMessage() + "). Check that the"
                        + " disk has room and that no other console uses it. If it is damaged, stop the console and"
                        + " delete it: it is built anew from the topics.",
                cause);
    }

    private static byte[] bytes(String key) {
        return key.getBytes(UTF_8);
    }
}
