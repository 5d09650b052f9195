package io.corewarden.agent.proc;

/** A cursor over one line of space-separated numbers. It allocates nothing. */
public final class Fields {

    final byte[] bytes;
    int length;
    int at;

    Fields(byte[] bytes) {
        this.bytes = bytes;
    }

    Fields reset(int newLength) {
        length = newLength;
        at = 0;
        return this;
    }

    public boolean hasNext() {
        return at < length;
    }

    /** The next field, which must not be negative; 0 past the end. */
    public long next() {
        long value = 0;
        // Locals, because the quick compiler would load and store the fields for every byte.
        int i = at;
        for (int end = length; i < end && bytes[i] > ' '; i++) {
            value = value * 10 + (bytes[i] - '0');
        }
        at = i + 1;
        return value;
    }

    void skip(int count) {
        int i = at;
        for (int left = count, end = length; left > 0 && i < end; i++) {
            if (bytes[i] == ' ') {
                left--;
            }
        }
        at = i;
    }

    /** The number that follows the first {@code label} and any blanks. */
    public static long numberAfter(String text, String label, long otherwise) {
        int found = text.indexOf(label);
        if (found < 0) {
            return otherwise;
        }
        int start = found + label.length();
        while (start < text.length() && Character.isWhitespace(text.charAt(start))) {
            start++;
        }
        int end = start;
        while (end < text.length() && end - start < 18 && Character.isDigit(text.charAt(end))) {
            end++;
        }
        return end == start ? otherwise : Long.parseLong(text, start, end, 10);
    }
}
