package io.corewarden.simulator.trace;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.util.Objects;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.jspecify.annotations.Nullable;

/** The lines of a text that may be compressed. A line is bounded, which a BufferedReader's is not. */
final class Lines {

    static final int MAX_LENGTH = 1 << 20;

    private final Reader reader;
    private final char[] buffer = new char[1 << 16];
    private int at;
    private int filled;
    private char previous;
    private long number;

    Lines(InputStream source) throws IOException {
        InputStream bytes = new BufferedInputStream(source);
        bytes.mark(2);
        boolean gzip = (bytes.read() | bytes.read() << 8) == GZIPInputStream.GZIP_MAGIC;
        bytes.reset();
        BOMInputStream text = BOMInputStream.builder()
                .setInputStream(gzip ? new GZIPInputStream(bytes) : bytes)
                .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get();
        reader = new InputStreamReader(text, Objects.requireNonNullElse(text.getBOMCharsetName(), "UTF-8"));
    }

    /** Null at the end. */
    @Nullable
    String next() throws IOException, TraceException {
        StringBuilder line = new StringBuilder();
        number++;
        while (at < filled || refill()) {
            char c = buffer[at++];
            boolean secondHalf = c == '\n' && previous == '\r';
            previous = c;
            if (c != '\n' && c != '\r') {
                line.append(c);
            } else if (!secondHalf) {
                return line.toString();
            }
            if (line.length() > MAX_LENGTH) {
                throw new TraceException("line " + number + " is longer than " + MAX_LENGTH
                        + " characters, so this is not a history with one job a line.");
            }
        }
        return line.isEmpty() ? null : line.toString();
    }

    /** Of the line last returned, from 1. */
    long number() {
        return number;
    }

    private boolean refill() throws IOException {
        at = 0;
        filled = reader.read(buffer);
        return filled > 0;
    }
}
