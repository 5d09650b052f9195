package io.corewarden.engine.plugin;

import io.corewarden.bus.text.Text;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Why a plugin or a rule cannot run. It holds only text, since even an exception's message is the plugin's code.
 *
 * @param reason a clause for the admin
 * @param trace where it happened, for its author; may be empty
 */
public record Fault(String reason, String trace) {

    private static final int MAX_REASON = 600;
    private static final int MAX_LINE = 300;
    private static final int MAX_LINES = 40;

    public Fault {
        reason = Text.printable(reason, MAX_REASON);
    }

    public Fault(String reason) {
        this(reason, "");
    }

    static Fault thrown(Throwable thrown) {
        try {
            StringWriter trace = new StringWriter();
            thrown.printStackTrace(new PrintWriter(trace));
            return new Fault(
                    "it threw " + summary(thrown), lines(trace.toString().lines()));
        } catch (RuntimeException | Error e) {
            return new Fault("it threw " + thrown.getClass().getName());
        }
    }

    static Fault stuck(String reason, StackTraceElement[] stack) {
        return new Fault(reason, lines(Arrays.stream(stack).map(frame -> "\tat " + frame)));
    }

    private static String summary(Throwable thrown) {
        String summary = thrown.getCause() == null ? thrown.toString() : thrown + ", caused by " + thrown.getCause();
        if (summary.contains(UnsupportedClassVersionError.class.getName())) {
            return "UnsupportedClassVersionError: it was built for a newer Java. Compile it with --release 17";
        }
        return summary.contains(NoClassDefFoundError.class.getName())
                ? summary + ". A plugin sees only the JDK and the policy API, so pack its libraries into its jar"
                : summary;
    }

    private static String lines(Stream<String> lines) {
        return lines.limit(MAX_LINES)
                .map(line -> Text.printable(line.replace("\t", "    "), MAX_LINE))
                .collect(Collectors.joining("\n"));
    }
}
