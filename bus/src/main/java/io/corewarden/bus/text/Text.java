package io.corewarden.bus.text;

/** Keeps what users wrote from steering a terminal, a log or a notice. */
public final class Text {

    private Text() {}

    /** One line of at most {@code maxLength} characters, with {@code ?} for anything that does not print. */
    public static String printable(String text, int maxLength) {
        boolean cut = text.codePointCount(0, text.length()) > maxLength;
        StringBuilder line = new StringBuilder();
        text.codePoints()
                .limit(cut ? Math.max(0, maxLength - 3) : maxLength)
                .forEach(c -> line.appendCodePoint(prints(c) ? c : '?'));
        return cut ? line + "..." : line.toString();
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
