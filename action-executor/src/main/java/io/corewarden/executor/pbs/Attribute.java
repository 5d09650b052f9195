package io.corewarden.executor.pbs;

import org.jspecify.annotations.Nullable;

/** A line of the form {@code name = value}, indented by a few blanks. */
record Attribute(String name, Line line, int valueStart) {
    /** A terminal turns the tab of a folded line into this many blanks. */
    private static final int TAB_AS_BLANKS = 8;

    /** Null if it is some other line. */
    static @Nullable Attribute of(Line line) {
        int start = line.afterBlanks(0);
        if (start == 0 || start >= TAB_AS_BLANKS) {
            return null;
        }
        int end = line.blankFrom(start);
        return line.has('=', end + 1)
                ? new Attribute(line.text(start, end), line, Math.min(end + 3, line.length()))
                : null;
    }

    String value() {
        return line.text(valueStart, line.length()).stripLeading();
    }

    /** Whether the line goes on with the value before it. */
    static boolean isFold(Line line) {
        return line.has('\t', 0) || line.afterBlanks(0) >= TAB_AS_BLANKS;
    }

    /** What a folded line adds to its value. */
    static String unfolded(Line line) {
        return line.text(line.has('\t', 0) ? 1 : TAB_AS_BLANKS, line.length());
    }
}
