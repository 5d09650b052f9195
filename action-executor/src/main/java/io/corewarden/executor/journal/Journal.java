package io.corewarden.executor.journal;

import java.util.List;

/**
 * A list of entries that survives a crash. A write is durable once it returns, and throws {@link
 * java.io.UncheckedIOException} if it is not. Calls come one at a time.
 */
public interface Journal extends AutoCloseable {

    /** Everything written so far, oldest first. */
    List<Entry> read();

    void append(Entry entry);

    /** Replaces all entries at once: a crash leaves either the old ones or these. */
    void replace(List<Entry> entries);

    @Override
    void close();
}
