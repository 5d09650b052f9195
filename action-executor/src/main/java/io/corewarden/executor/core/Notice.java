package io.corewarden.executor.core;

import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.text.Text;
import io.corewarden.executor.notice.Note;
import io.corewarden.executor.notice.Wording;

/**
 * What goes through the scheduler, as one printable line. The sender's name comes first, so no text can pass for an
 * option. It names no program: every user can see a command's arguments, and why a node is drained.
 */
final class Notice {

    private static final String SENDER = "Corewarden:";
    private static final int MAX_DRAIN_REASON_LENGTH = 200;

    private Notice() {}

    static String line(Note note) {
        return SENDER + " " + withoutPrograms(Wording.line(note), note);
    }

    static String forDrain(Decision decision) {
        Note note = Note.of(decision);
        return SENDER + " " + Text.printable(withoutPrograms(note.reason(), note), MAX_DRAIN_REASON_LENGTH);
    }

    /** As in "The busiest program is not named here (pid 7, 4 threads)." */
    private static String withoutPrograms(String text, Note note) {
        String rest = text;
        for (Note.Program program : note.topProcesses()) {
            rest = rest.replace("'" + program.name() + "'", "not named here");
        }
        return rest;
    }
}
