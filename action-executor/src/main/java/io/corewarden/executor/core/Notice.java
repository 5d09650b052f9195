package io.corewarden.executor.core;

import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.text.Text;
import io.corewarden.executor.notice.Note;
import io.corewarden.executor.notice.Wording;

/** What goes through the scheduler, as one printable line. The sender's name comes first, so no text can pass for an option. */
final class Notice {

    private static final String SENDER = "Corewarden:";
    private static final int MAX_DRAIN_REASON_LENGTH = 200;

    private Notice() {}

    static String line(Note note) {
        return SENDER + " " + Wording.line(note);
    }

    static String forDrain(Decision decision) {
        return SENDER + " " + Text.printable(decision.reason(), MAX_DRAIN_REASON_LENGTH);
    }
}
