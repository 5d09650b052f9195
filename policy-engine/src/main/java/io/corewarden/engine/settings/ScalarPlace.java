package io.corewarden.engine.settings;

import java.util.ArrayList;
import java.util.List;
import org.yaml.snakeyaml.DumperOptions.ScalarStyle;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.nodes.ScalarNode;

/**
 * Where one character of a YAML value stands in its file, counting from 1.
 *
 * <p>Folding and indentation change only blanks, and whatever is not part of the value (an anchor, a block's header,
 * the opening quote) comes before it. So the value's other characters are the last ones written, in the same order.
 */
record ScalarPlace(int line, int column) {

    /** A blank is placed at what follows it, and the value's end just after its last character. */
    static ScalarPlace of(String file, ScalarNode scalar, int offset) {
        List<ScalarPlace> written = written(file, scalar);
        String value = scalar.getValue();
        long remaining = value.substring(Math.min(offset, value.length()))
                .codePoints()
                .filter(character -> !Character.isWhitespace(character))
                .count();
        if (written.isEmpty() || remaining > written.size()) {
            return new ScalarPlace(
                    scalar.getStartMark().getLine() + 1, scalar.getStartMark().getColumn() + 1);
        }
        ScalarPlace last = written.get(written.size() - 1);
        return remaining == 0
                ? new ScalarPlace(last.line, last.column + 1)
                : written.get(written.size() - (int) remaining);
    }

    /** The place of each character that is not blank, where an escape counts as the one that it stands for. */
    private static List<ScalarPlace> written(String file, ScalarNode scalar) {
        Mark start = scalar.getStartMark();
        ScalarStyle style = scalar.getScalarStyle();
        boolean quoted = style == ScalarStyle.DOUBLE_QUOTED || style == ScalarStyle.SINGLE_QUOTED;
        int[] raw = file.codePoints()
                .limit(scalar.getEndMark().getIndex() - (quoted ? 1L : 0L))
                .skip(start.getIndex())
                .toArray();
        List<ScalarPlace> places = new ArrayList<>();
        int line = start.getLine() + 1;
        int column = start.getColumn() + 1;
        int next = 0;
        for (int at = 0; at < raw.length; at++) {
            if (at == next) {
                next += width(raw, at, style);
                if (!isBlank(raw, at, next)) {
                    places.add(new ScalarPlace(line, column));
                }
            }
            boolean endsLine = raw[at] == '\n' || (raw[at] == '\r' && (at + 1 == raw.length || raw[at + 1] != '\n'));
            line += endsLine ? 1 : 0;
            column = endsLine ? 1 : column + 1;
        }
        return places;
    }

    private static int width(int[] raw, int at, ScalarStyle style) {
        if (at + 1 == raw.length) {
            return 1;
        }
        if (style == ScalarStyle.DOUBLE_QUOTED && raw[at] == '\\') {
            return switch (raw[at + 1]) {
                case 'x' -> 4;
                case 'u' -> 6;
                case 'U' -> 10;
                default -> 2;
            };
        }
        return style == ScalarStyle.SINGLE_QUOTED && raw[at] == '\'' && raw[at + 1] == '\'' ? 2 : 1;
    }

    private static boolean isBlank(int[] raw, int from, int to) {
        return switch (to - from) {
            case 1 -> Character.isWhitespace(raw[from]);
            case 2 -> Character.isWhitespace(raw[from + 1]) || "tnvfrLP".indexOf(raw[from + 1]) >= 0;
            default -> Character.isWhitespace(Integer.parseInt(new String(raw, from + 2, to - from - 2), 16));
        };
    }
}
