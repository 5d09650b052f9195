package io.corewarden.server.cli;

import io.corewarden.bus.text.Text;
import java.io.PrintWriter;

/** Where a command writes: its results to {@code out}, and all else to {@code err}. */
public record Terminal(PrintWriter out, PrintWriter err) {

    private static final int MAX_LINE = 2_000;

    /** An error, a warning or a remark. It may quote a file or a record, so it is made printable. */
    public void note(String message) {
        message.lines().forEach(line -> err.println("corewarden: " + Text.printable(line, MAX_LINE)));
    }
}
