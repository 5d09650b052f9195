package io.corewarden.executor.slurm;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** Takes the values of a listing from its stream, one at a time. Bytes that are not UTF-8 are replaced. */
final class Cells {

    /** The rest of a longer value is dropped, since one user's text must not fail a poll. */
    static final int MAX_VALUE_BYTES = 1 << 20;

    private final InputStream stream;
    private final byte[] buffer = new byte[1 << 16];
    private int start;
    private int end;

    Cells(InputStream stream) {
        this.stream = stream;
    }

    boolean hasMore() throws IOException {
        return start < end || fill();
    }

    /** The text up to the terminator, which is passed too; null if the stream ends first. */
    @Nullable
    String upTo(byte[] terminator) throws IOException {
        ByteArrayOutputStream begun = null;
        while (true) {
            int found = find(terminator);
            if (found >= 0 && begun == null) {
                String value = found == start ? "" : new String(buffer, start, found - start, UTF_8);
                start = found + terminator.length;
                return value;
            }
            // What stays in the buffer may be the first part of a terminator.
            int length = (found >= 0 ? found : Math.max(start, end - terminator.length + 1)) - start;
            begun = begun == null ? new ByteArrayOutputStream() : begun;
            begun.write(buffer, start, Math.min(length, MAX_VALUE_BYTES - begun.size()));
            start += length;
            if (found >= 0) {
                start += terminator.length;
                return begun.toString(UTF_8);
            }
            if (!fill()) {
                return null;
            }
        }
    }

    private int find(byte[] terminator) {
        byte[] bytes = buffer;
        byte first = terminator[0];
        int last = end - terminator.length;
        for (int at = start; at <= last; at++) {
            if (bytes[at] == first) {
                int matched = 1;
                while (matched < terminator.length && bytes[at + matched] == terminator[matched]) {
                    matched++;
                }
                if (matched == terminator.length) {
                    return at;
                }
            }
        }
        return -1;
    }

    private boolean fill() throws IOException {
        System.arraycopy(buffer, start, buffer, 0, end - start);
        end -= start;
        start = 0;
        int count = stream.read(buffer, end, buffer.length - end);
        end += Math.max(0, count);
        return count > 0;
    }
}
