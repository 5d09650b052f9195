package io.corewarden.executor.journal;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;

/** Gives a stream's lines as bytes, and never holds more than one of a bounded length. */
final class LineReader {

    private final InputStream in;
    private final int maxBytes;
    private final byte[] buffer = new byte[8192];
    private int start;
    private int end;
    private long position;

    LineReader(InputStream in, int maxBytes) {
        this.in = in;
        this.maxBytes = maxBytes;
    }

    boolean hasNext() throws IOException {
        if (start == end) {
            start = 0;
            end = Math.max(0, in.read(buffer));
        }
        return start < end;
    }

    /** Without its line feed. A line that has none, or is too long, is given as an empty one. */
    byte[] next() throws IOException {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        long began = position;
        while (hasNext()) {
            int stop = start;
            while (stop < end && buffer[stop] != '\n') {
                stop++;
            }
            position += stop - start;
            boolean fits = position - began <= maxBytes;
            if (fits) {
                line.write(buffer, start, stop - start);
            }
            start = stop;
            if (stop < end) {
                start++;
                position++;
                return fits ? line.toByteArray() : new byte[0];
            }
        }
        return new byte[0];
    }

    /** Where the next line begins. */
    long position() {
        return position;
    }
}
