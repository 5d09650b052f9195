package io.corewarden.server.run;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.nio.file.Files;
import java.nio.file.Path;
import net.jpountz.util.Native;

/**
 * LZ4's native code. Under Quarkus's class loader Kafka uses it only if it is already loaded, and otherwise falls back
 * on Java, which costs a large site a tenth of its CPU.
 */
final class Lz4Library {

    private static final Logger LOG = System.getLogger(Lz4Library.class.getName());

    private Lz4Library() {}

    /** Call it before anything of Kafka's. Where the temporary directory lets nothing run, the fallback serves. */
    static void load() {
        try {
            Native.load();
            deleteUnpacked();
        } catch (IOException | RuntimeException | LinkageError e) {
            LOG.log(Level.DEBUG, "LZ4's native code cannot be loaded", e);
        }
    }

    /** The library would do so only at an orderly exit. It does not say where it put the file, but the kernel does. */
    private static void deleteUnpacked() throws IOException {
        for (String mapping : Files.readAllLines(Path.of("/proc/self/maps"), ISO_8859_1)) {
            if (mapping.matches(".*/liblz4-java-\\d+\\.so")) {
                String file = mapping.substring(mapping.indexOf('/'));
                Files.deleteIfExists(Path.of(file));
                Files.deleteIfExists(Path.of(file + ".lck"));
            }
        }
    }
}
