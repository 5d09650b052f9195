package io.corewarden.executor.journal;

import java.io.IOException;
import java.nio.file.Path;

/** A live process holds the journal's lock. */
public final class JournalInUseException extends IOException {

    private static final long serialVersionUID = 1;

    JournalInUseException(Path directory) {
        super("Another executor is using the journal in " + directory
                + ". A cluster has one executor: stop the other one first, or let a running restore finish.");
    }
}
