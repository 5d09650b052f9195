package io.corewarden.executor.pbs;

import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The lines of a listing, without trailing blanks. Each byte is one character, since PBS prints what is not UTF-8.
 * Only a line feed ends a line: a carriage return can be part of a user's value.
 */
final class Lines {
    /** Room for the vnodes of a job on 100,000 of them. The rest of a longer line is dropped. */
    static final int MAX_LENGTH = 4 << 20;

    private static final int BLOCK = 1 << 16;
    private static final int LEAST_READ = 1 << 12;
    private static final long ONES = 0x0101_0101_0101_0101L;
    private static final VarHandle EIGHT_BYTES =
            MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.nativeOrder());

    private final InputStream stream;
    private final List<Line> ahead = new ArrayList<>();

    /** Lines point into it, so it is replaced when full and never reused. */
    private byte[] block = new byte[BLOCK];

    private int start;
    private int end;
    private boolean endsWithLineFeed = true;

    Lines(InputStream stream) {
        this.stream = stream;
    }

    /** Null at the end. */
    @Nullable
    Line next() throws IOException {
        return ahead.isEmpty() ? read() : ahead.remove(0);
    }

    /** The line that {@link #next} would give after skipping so many. */
    @Nullable
    Line peek(int skipped) throws IOException {
        while (ahead.size() <= skipped) {
            Line line = read();
            if (line == null) {
                return null;
            }
            ahead.add(line);
        }
        return ahead.get(skipped);
    }

    /** Drops empty lines, and shows the first other one. */
    @Nullable
    Line peekText() throws IOException {
        Line line = peek(0);
        for (; line != null && line.isEmpty(); line = peek(0)) {
            next();
        }
        return line;
    }

    /** Meaningful once the end is reached. */
    boolean endsWithLineFeed() {
        return endsWithLineFeed;
    }

    private @Nullable Line read() throws IOException {
        int feed = feedFrom(start);
        while (feed == end) {
            end = Math.min(end, start + MAX_LENGTH);
            if (block.length - end < LEAST_READ) {
                block = Arrays.copyOfRange(block, start, end + Math.max(BLOCK, end - start));
                end -= start;
                start = 0;
            }
            int count = stream.read(block, end, block.length - end);
            if (count < 0) {
                Line last = take(end);
                start = end;
                endsWithLineFeed &= last.isEmpty();
                return last.isEmpty() ? null : last;
            }
            end += count;
            feed = feedFrom(end - count);
        }
        Line line = take(feed);
        start = feed + 1;
        return line;
    }

    /** Or the end of what has been read. */
    private int feedFrom(int from) {
        byte[] bytes = block;
        int last = end;
        int at = from;
        while (at <= last - Long.BYTES && !hasFeed((long) EIGHT_BYTES.get(bytes, at))) {
            at += Long.BYTES;
        }
        while (at < last && bytes[at] != '\n') {
            at++;
        }
        return at;
    }

    /** Most of a listing is jobs' environments, and the quick compiler does not vectorise the search through them. */
    private static boolean hasFeed(long eight) {
        long zeroAtFeeds = eight ^ ('\n' * ONES);
        return ((zeroAtFeeds - ONES) & ~zeroAtFeeds & (ONES << 7)) != 0;
    }

    /** A line of one tab is the empty end of a folded value, and must not look like the end of a job. */
    private Line take(int upTo) {
        int last = Math.min(upTo, start + MAX_LENGTH);
        int least = last > start && block[start] == '\t' ? start + 1 : start;
        while (last > least && Character.isWhitespace(block[last - 1] & 0xFF)) {
            last--;
        }
        return new Line(block, start, last);
    }
}
