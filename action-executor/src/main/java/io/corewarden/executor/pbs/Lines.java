package io.corewarden.executor.pbs;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The lines of a listing, without trailing blanks. Each byte is one character, since PBS prints what is not UTF-8.
 * Only a line feed ends a line: a carriage return can be part of a user's value.
 */
final class Lines {
    /** Room for the vnodes of a job on 100,000 of them. The rest of a longer line is dropped. */
    static final int MAX_LENGTH = 4 << 20;

    private final InputStream stream;
    private final byte[] buffer = new byte[1 << 16];
    private final List<String> ahead = new ArrayList<>();
    private String block = "";
    private int position;
    private boolean endsWithLineFeed = true;

    Lines(InputStream stream) {
        this.stream = stream;
    }

    /** Null at the end. */
    @Nullable
    String next() throws IOException {
        return ahead.isEmpty() ? read() : ahead.remove(0);
    }

    /** The line that {@link #next} would give after skipping so many. */
    @Nullable
    String peek(int skipped) throws IOException {
        while (ahead.size() <= skipped) {
            String line = read();
            if (line == null) {
                return null;
            }
            ahead.add(line);
        }
        return ahead.get(skipped);
    }

    /** Drops empty lines, and shows the first other one. */
    @Nullable
    String peekText() throws IOException {
        while ("".equals(peek(0))) {
            next();
        }
        return peek(0);
    }

    /** Meaningful once the end is reached. */
    boolean endsWithLineFeed() {
        return endsWithLineFeed;
    }

    private @Nullable String read() throws IOException {
        StringBuilder begun = new StringBuilder(0);
        while (position < block.length() || fill()) {
            int end = block.indexOf('\n', position);
            String part = block.substring(position, end < 0 ? block.length() : end);
            position += part.length() + 1;
            if (end >= 0 && begun.isEmpty()) {
                return trimmed(part);
            }
            begun.append(part.substring(0, Math.min(part.length(), MAX_LENGTH - begun.length())));
            if (end >= 0) {
                return trimmed(begun.toString());
            }
        }
        String last = trimmed(begun.toString());
        endsWithLineFeed &= last.isEmpty();
        return last.isEmpty() ? null : last;
    }

    /** A line of one tab is the empty end of a folded value, and must not look like the end of a job. */
    private static String trimmed(String line) {
        String text = line.stripTrailing();
        return text.isEmpty() && line.startsWith("\t") ? "\t" : text;
    }

    private boolean fill() throws IOException {
        position = 0;
        block = new String(buffer, 0, Math.max(0, stream.read(buffer)), ISO_8859_1);
        return !block.isEmpty();
    }
}
