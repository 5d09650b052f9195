package io.corewarden.bus.text;

import java.util.HexFormat;

/** Keeps what users wrote from steering a terminal, a log or a notice. */
public final class Text {

    private Text() {}

    /** One line of at most {@code maxLength} characters, with {@code ?} for anything that does not print. */
    public static String printable(String text, int maxLength) {
        if (text.length() <= maxLength && isPlainAscii(text)) {
            return text;
        }
        boolean cut = text.codePointCount(0, text.length()) > maxLength;
        StringBuilder line = new StringBuilder();
        text.codePoints()
                .limit(cut ? Math.max(0, maxLength - 3) : maxLength)
                .forEach(c -> line.appendCodePoint(prints(c) ? c : '?'));
        return cut ? line + "..." : line.toString();
    }

    private static boolean isPlainAscii(String text) {
        for (int at = 0; at < text.length(); at++) {
            if (text.charAt(at) < ' ' || text.charAt(at) > '~') {
                return false;
            }
        }
        return true;
    }

    /** The same JSON, which must be on one line, with an escape for anything that does not print. */
    public static String printableJson(String json) {
        StringBuilder line = new StringBuilder(json.length());
        json.codePoints().forEach(c -> {
            if (prints(c)) {
                line.appendCodePoint(c);
            } else {
                for (char unit : Character.toChars(c)) {
                    line.append("\\u").append(HexFormat.of().toHexDigits(unit));
                }
            }
        });
        return line.toString();
    }

    /** How many of a terminal's cells printable text takes: none for an accent, and two for a wide character. */
    public static int width(String text) {
        return text.codePoints().map(Text::cells).sum();
    }

    private static int cells(int c) {
        int type = Character.getType(c);
        if (type == Character.NON_SPACING_MARK || type == Character.ENCLOSING_MARK) {
            return 0;
        }
        // Chinese and Japanese, Korean, full-width forms, and emoji.
        boolean wide = (c >= 0x2E80 && c <= 0xA4CF)
                || (c >= 0xAC00 && c <= 0xD7A3)
                || (c >= 0xFF01 && c <= 0xFF60)
                || (c >= 0x1F300 && c <= 0x1FAFF)
                || Character.isIdeographic(c);
        return wide ? 2 : 1;
    }

    private static boolean prints(int codePoint) {
        return switch (Character.getType(codePoint)) {
            case Character.CONTROL,
                    Character.FORMAT,
                    Character.SURROGATE,
                    Character.LINE_SEPARATOR,
                    Character.PARAGRAPH_SEPARATOR -> false;
            default -> true;
        };
    }
}
