package io.corewarden.executor.check;

import com.fasterxml.jackson.annotation.JsonValue;
import io.corewarden.bus.text.Text;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One thing that was looked at, and what was seen.
 *
 * @param code stable, for scripts: {@code scheduler-rights}
 * @param detail printable sentences for a person
 * @param cure what to do about it; null where there is nothing to do
 */
public record Check(
        String code, Status status, String detail, @Nullable String cure) {

    private static final int MAX_LENGTH = 1_200;
    private static final Pattern SENTENCE_END = Pattern.compile("(?<=\\.) (?=[A-Z][^()]*(?:\\(|$))");

    public enum Status {
        OK,
        /** Worth knowing, and nothing that must be mended. */
        NOTE,
        PROBLEM,
        /** It could not be looked at. */
        SKIPPED;

        @JsonValue
        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public Check {
        detail = Text.printable(detail, MAX_LENGTH);
        cure = cure == null ? null : Text.printable(cure, MAX_LENGTH);
    }

    public static Check ok(String code, String detail) {
        return new Check(code, Status.OK, detail, null);
    }

    public static Check note(String code, String detail, String cure) {
        return new Check(code, Status.NOTE, detail, cure);
    }

    public static Check problem(String code, String detail, String cure) {
        return new Check(code, Status.PROBLEM, detail, cure);
    }

    /** A problem from an error's message, whose first sentence is the cause and whose others, if any, are the cure. */
    public static Check failure(String code, String message, String otherwise) {
        String text = String.join(" ", message.lines().toList());
        Matcher end = SENTENCE_END.matcher(text);
        boolean hasCure = end.find();
        String cause = hasCure ? text.substring(0, end.start()) : text;
        return problem(
                code,
                cause.startsWith("the ") || cause.startsWith("no ")
                        ? Character.toUpperCase(cause.charAt(0)) + cause.substring(1)
                        : cause,
                hasCure ? text.substring(end.end()) : otherwise);
    }

    public static Check skipped(String code, String why) {
        return new Check(code, Status.SKIPPED, why, null);
    }
}
