package io.corewarden.executor.pbs;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PushbackInputStream;
import java.io.Reader;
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

    private final Reader reader;
    private final char[] buffer = new char[1 << 14];
    private final List<String> ahead = new ArrayList<>();
    private int position;
    private int limit;
    private boolean endsWithLineFeed = true;

    Lines(InputStream bytes) throws IOException {
        PushbackInputStream stream = new PushbackInputStream(bytes, 3);
        byte[] head = stream.readNBytes(3);
        String mark = new String(head, ISO_8859_1);
        if (!mark.equals("\u00ef\u00bb\u00bf")) {
            stream.unread(head);
        }
        boolean wide = mark.startsWith("\u00ff\u00fe") || mark.startsWith("\u00fe\u00ff");
        this.reader = new InputStreamReader(stream, wide ? UTF_16 : ISO_8859_1);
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
        StringBuilder line = new StringBuilder();
        while (position < limit || fill()) {
            int start = position;
            while (position < limit && buffer[position] != '\n') {
                position++;
            }
            line.append(buffer, start, Math.min(position - start, MAX_LENGTH - line.length()));
            if (position < limit) {
                position++;
                return trimmed(line);
            }
        }
        if (line.isEmpty()) {
            return null;
        }
        String last = trimmed(line);
        endsWithLineFeed = last.isEmpty();
        return last.isEmpty() ? null : last;
    }

    /** A line of one tab is the empty end of a folded value, and must not look like the end of a job. */
    private static String trimmed(StringBuilder line) {
        String text = line.toString().stripTrailing();
        return text.isEmpty() && !line.isEmpty() && line.charAt(0) == '\t' ? "\t" : text;
    }

    private boolean fill() throws IOException {
        position = 0;
        limit = Math.max(0, reader.read(buffer));
        return limit > 0;
    }
}
