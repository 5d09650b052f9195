package io.corewarden.engine.settings;

import java.util.regex.Pattern;
import org.yaml.snakeyaml.DumperOptions.ScalarStyle;
import org.yaml.snakeyaml.nodes.ScalarNode;

/** A settings file as it was written, which tells where in it a character of a value stands. */
record Source(String name, String text) {

    private static final Pattern TAG = Pattern.compile("(&\\S+\\s+)?!(?!!)");

    /**
     * As {@code file:line:column}. YAML folds and indents white space at will, so the value and its source are
     * matched by their other characters.
     */
    String place(ScalarNode scalar, int offset) {
        int[] source = text.codePoints().toArray();
        int end = scalar.getEndMark().getIndex();
        int[] value = scalar.getValue().codePoints().toArray();
        int at = startOf(scalar, source);
        for (int index = 0; index < value.length && index <= offset; index++) {
            if (Character.isWhitespace(value[index])) {
                continue;
            }
            while (at < end && isBlank(source, at, scalar.getScalarStyle())) {
                at += width(source, at, scalar.getScalarStyle());
            }
            if (index < offset && at < end) {
                at += width(source, at, scalar.getScalarStyle());
            }
        }
        return name + ":" + lineAndColumn(source, Math.min(at, end));
    }

    /** Whether the value begins with a {@code !}, which YAML takes for a tag and leaves out. */
    boolean isTagged(ScalarNode scalar) {
        if (text.indexOf('!') < 0) {
            return false;
        }
        int start = text.offsetByCodePoints(0, scalar.getStartMark().getIndex());
        return TAG.matcher(text).region(start, text.length()).lookingAt();
    }

    /** After any anchor or tag, and after the opening quote or a block's header. */
    private static int startOf(ScalarNode scalar, int[] source) {
        int at = scalar.getStartMark().getIndex();
        while (at < source.length && (source[at] == '&' || source[at] == '!')) {
            while (at < source.length && !Character.isWhitespace(source[at])) {
                at++;
            }
            while (at < source.length && Character.isWhitespace(source[at])) {
                at++;
            }
        }
        if (scalar.getScalarStyle() == ScalarStyle.LITERAL || scalar.getScalarStyle() == ScalarStyle.FOLDED) {
            while (at < source.length && source[at] != '\n') {
                at++;
            }
            return at;
        }
        return scalar.isPlain() ? at : at + 1;
    }

    private static boolean isBlank(int[] source, int at, ScalarStyle style) {
        if (style == ScalarStyle.DOUBLE_QUOTED && source[at] == '\\') {
            return Character.isWhitespace(source[at + 1]) || "nrt".indexOf(source[at + 1]) >= 0;
        }
        return Character.isWhitespace(source[at]);
    }

    /** How many characters of the source spell the one that begins here. */
    private static int width(int[] source, int at, ScalarStyle style) {
        if (style == ScalarStyle.DOUBLE_QUOTED && source[at] == '\\') {
            return switch (source[at + 1]) {
                case 'x' -> 4;
                case 'u' -> 6;
                case 'U' -> 10;
                default -> 2;
            };
        }
        return style == ScalarStyle.SINGLE_QUOTED && source[at] == '\'' ? 2 : 1;
    }

    private static String lineAndColumn(int[] source, int at) {
        int line = 1;
        int column = 1;
        for (int index = 0; index < at; index++) {
            line += source[index] == '\n' ? 1 : 0;
            column = source[index] == '\n' ? 1 : column + 1;
        }
        return line + ":" + column;
    }
}
