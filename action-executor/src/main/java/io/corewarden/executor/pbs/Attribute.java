package io.corewarden.executor.pbs;

import org.jspecify.annotations.Nullable;

/** A line of the form {@code name = value}, indented by a few blanks. */
record Attribute(String name, String value) {
    /** A terminal turns the tab of a folded line into this many blanks. */
    private static final String TAB_AS_BLANKS = " ".repeat(8);

    /** Null if it is some other line. */
    static @Nullable Attribute of(String line) {
        if (!line.startsWith(" ") || isFold(line)) {
            return null;
        }
        int start = 1;
        while (line.startsWith(" ", start)) {
            start++;
        }
        int end = line.indexOf(' ', start);
        if (end < 0 || !line.startsWith(" =", end)) {
            return null;
        }
        return new Attribute(
                line.substring(start, end),
                line.substring(Math.min(end + 3, line.length())).stripLeading());
    }

    /** Whether the line goes on with the value before it. */
    static boolean isFold(String line) {
        return line.startsWith("\t") || line.startsWith(TAB_AS_BLANKS);
    }

    /** What a folded line adds to its value. */
    static String unfolded(String line) {
        return line.substring(line.startsWith("\t") ? 1 : TAB_AS_BLANKS.length());
    }
}
