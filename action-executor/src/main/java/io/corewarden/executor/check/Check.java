package io.corewarden.executor.check;

import io.corewarden.bus.text.Text;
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

    public enum Status {
        OK,
        /** Worth knowing, and nothing that must be mended. */
        NOTE,
        PROBLEM,
        /** It could not be looked at. */
        SKIPPED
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

    public static Check skipped(String code, String why) {
        return new Check(code, Status.SKIPPED, why, null);
    }
}
