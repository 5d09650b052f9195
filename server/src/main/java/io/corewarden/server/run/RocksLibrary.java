package io.corewarden.server.run;

import java.io.IOException;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.rocksdb.NativeLibraryLoader;
import org.rocksdb.RocksDB;

/**
 * RocksDB's native code, which Quarkus loads whatever the roles. Left to itself it is unpacked into /tmp, where many
 * head nodes let nothing run, and where each process that is killed leaves 14 MB.
 */
final class RocksLibrary {

    private static final Logger LOG = System.getLogger(RocksLibrary.class.getName());

    private RocksLibrary() {}

    /** Loads it from under {@code dataDir}, or failing that from the temporary directory. */
    static void load(Path dataDir) {
        try {
            loadFrom(Files.createTempDirectory(Files.createDirectories(dataDir.resolve("cache")), "native"));
        } catch (IOException | RuntimeException | LinkageError e) {
            LOG.log(Level.DEBUG, "RocksDB cannot be loaded from " + dataDir, e);
            loadFromTemporary(dataDir);
        }
    }

    /** Once it is mapped, the file is not needed. */
    private static void loadFrom(Path directory) throws IOException {
        try {
            NativeLibraryLoader.getInstance().loadLibrary(directory.toString());
        } finally {
            try (Stream<Path> unpacked = Files.list(directory)) {
                for (Path file : unpacked.toList()) {
                    Files.delete(file);
                }
            }
            Files.delete(directory);
        }
    }

    private static void loadFromTemporary(Path dataDir) {
        try {
            RocksDB.loadLibrary();
        } catch (RuntimeException | LinkageError e) {
            throw new StartException(
                    "RocksDB's library can be run neither from " + dataDir + " nor from "
                            + System.getProperty("java.io.tmpdir") + " (" + e.getMessage()
                            + "). Add -Djava.io.tmpdir=DIRECTORY to COREWARDEN_JAVA_OPTS, naming one that has room"
                            + " and is not mounted noexec.",
                    e);
        }
    }
}
