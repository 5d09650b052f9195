package io.corewarden.executor.pbs;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

/** One line, where it lies in the listing's bytes. Most of a listing is never needed as text. */
final class Line {

    private final byte[] bytes;
    private final int start;
    private final int length;

    /** The bytes must not change afterwards. */
    Line(byte[] bytes, int start, int end) {
        this.bytes = bytes;
        this.start = start;
        this.length = end - start;
    }

    int length() {
        return length;
    }

    boolean isEmpty() {
        return length == 0;
    }

    boolean startsWith(String prefix) {
        if (length < prefix.length()) {
            return false;
        }
        for (int at = 0; at < prefix.length(); at++) {
            if (bytes[start + at] != prefix.charAt(at)) {
                return false;
            }
        }
        return true;
    }

    boolean has(char wanted, int at) {
        return at < length && bytes[start + at] == wanted;
    }

    /** The place of the first blank from there on, or the length. */
    int blankFrom(int from) {
        byte[] all = bytes;
        int at = start + from;
        int end = start + length;
        while (at < end && all[at] != ' ') {
            at++;
        }
        return at - start;
    }

    /** The place of the first other character from there on, or the length. */
    int afterBlanks(int from) {
        int at = from;
        while (has(' ', at)) {
            at++;
        }
        return at;
    }

    /** How many characters are neither of the two. Counting stops at {@code most}. */
    int countBut(char one, char other, int most) {
        byte[] all = bytes;
        int end = start + length;
        int count = 0;
        for (int at = start; at < end && count < most; at++) {
            if (all[at] != one && all[at] != other) {
                count++;
            }
        }
        return count;
    }

    String text() {
        return text(0, length);
    }

    String text(int from, int to) {
        return new String(bytes, start + from, to - from, ISO_8859_1);
    }
}
