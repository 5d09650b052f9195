package io.corewarden.agent.proc;

import java.io.IOException;
import java.nio.channels.FileChannel;
import org.jspecify.annotations.Nullable;

/**
 * A file that is read at every sweep. From its second read on it stays open, while descriptors last, which halves
 * the cost of a read and spends none on processes that are seen only once.
 */
public final class ProcFile implements AutoCloseable {

    private final ProcFs proc;
    private final String name;
    private @Nullable FileChannel kept;
    private boolean readBefore;

    public ProcFile(ProcFs proc, String name) {
        this.proc = proc;
        this.name = name;
    }

    /** What the file holds now, valid until the next read of any file; null if it is gone or forbidden. */
    public @Nullable Fields read() {
        try {
            if (kept == null && readBefore && proc.reserveDescriptor()) {
                kept = openReserved();
            }
            if (kept != null) {
                return proc.read(kept);
            }
            readBefore = true;
            try (FileChannel once = FileChannel.open(proc.resolve(name))) {
                return proc.read(once);
            }
        } catch (IOException e) {
            return null;
        }
    }

    private FileChannel openReserved() throws IOException {
        try {
            return FileChannel.open(proc.resolve(name));
        } catch (IOException e) {
            proc.releaseDescriptor();
            throw e;
        }
    }

    @Override
    public void close() {
        FileChannel channel = kept;
        if (channel == null) {
            return;
        }
        kept = null;
        proc.releaseDescriptor();
        try {
            channel.close();
        } catch (IOException ignored) {
            // Nothing was written, and Linux frees the descriptor whatever close returns.
        }
    }
}
