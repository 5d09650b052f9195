package io.corewarden.server.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.corewarden.bus.json.Json;
import io.corewarden.bus.text.Text;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** Where a command writes: its results to {@code out}, in colour if {@code colour}, and all else to {@code err}. */
public record Terminal(PrintWriter out, PrintWriter err, boolean colour) {
    private static final int MAX_LINE = 2_000;

    public Terminal(PrintWriter out, PrintWriter err) {
        this(out, err, false);
    }

    /** In colour only on a terminal that can show it, and not where NO_COLOR asks for none. */
    public static Terminal ofThisProcess() {
        Map<String, String> environment = System.getenv();
        boolean wanted = environment.getOrDefault("NO_COLOR", "").isEmpty()
                && !environment.getOrDefault("TERM", "dumb").equals("dumb");
        return new Terminal(writer(FileDescriptor.out), writer(FileDescriptor.err), wanted && writesToTerminal());
    }

    /** An error, a warning or a remark. It may quote a file or a record, so it is made printable. */
    public void note(String message) {
        message.lines().forEach(line -> err.println("corewarden: " + Text.printable(line, MAX_LINE)));
    }

    /** One line of a result, made printable. */
    void say(String line) {
        out.println(Text.printable(line, MAX_LINE));
    }

    void say(String line, Paint paint) {
        out.println(paint.on(Text.printable(line, MAX_LINE), colour));
    }

    /** Sets a part of a result off from the one before. */
    void heading(String title) {
        out.println();
        say(title, Paint.BOLD);
    }

    void json(Object value) {
        out.println(Text.printableJson(Json.text(value)));
    }

    /** Not through System.out, which would hide that the reader of a pipe has gone. */
    private static PrintWriter writer(FileDescriptor stream) {
        return new PrintWriter(new FileOutputStream(stream), true, UTF_8);
    }

    /** System.console() also depends on standard input, and on some releases of Java is there for a pipe too. */
    private static boolean writesToTerminal() {
        try {
            return Files.readSymbolicLink(Path.of("/proc/self/fd/1"))
                    .toString()
                    .matches("/dev/(pts/\\d+|tty.*|console)");
        } catch (IOException e) {
            return false;
        }
    }
}
