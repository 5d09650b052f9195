package io.corewarden.executor.journal;

import java.io.IOException;

/** The journal makes no sense, so no executor can start on it. */
public final class DamagedJournalException extends IOException {

    private static final long serialVersionUID = 1;

    DamagedJournalException(String message) {
        super(message);
    }

    DamagedJournalException(String message, Throwable cause) {
        super(message, cause);
    }
}
