package io.corewarden.executor;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.Enumeration;
import java.util.function.IntFunction;

/** Output as a pipe may give it. */
public final class Streams {

    private Streams() {}

    /** No read gives more than so many bytes. */
    public static InputStream inPiecesOf(int most, byte[] bytes) {
        return new ByteArrayInputStream(bytes) {
            @Override
            public synchronized int read(byte[] into, int offset, int length) {
                return super.read(into, offset, Math.min(most, length));
            }
        };
    }

    /** Part 0, part 1, and so on for ever. */
    @SuppressWarnings("JdkObsolete") // SequenceInputStream takes nothing else.
    public static InputStream endless(IntFunction<String> part) {
        return new SequenceInputStream(new Enumeration<InputStream>() {
            private int next;

            @Override
            public boolean hasMoreElements() {
                return true;
            }

            @Override
            public InputStream nextElement() {
                return new ByteArrayInputStream(part.apply(next++).getBytes(UTF_8));
            }
        });
    }
}
