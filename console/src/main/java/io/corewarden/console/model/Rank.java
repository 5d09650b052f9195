package io.corewarden.console.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.corewarden.console.ask.RefusedException;
import java.time.Instant;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/** A place in a sorted list. As a cursor it stays good while the list changes around it. */
record Rank(double figure, String text, String id) implements Comparable<Rank> {
    static Rank byId(String id) {
        return new Rank(0, "", id);
    }

    /** What is not known comes last. */
    static Rank largestFirst(@Nullable Number figure, String id) {
        return new Rank(figure == null ? Double.POSITIVE_INFINITY : -figure.doubleValue(), "", id);
    }

    static Rank oldestFirst(@Nullable Instant time, String id) {
        return new Rank(time == null ? Double.POSITIVE_INFINITY : (double) time.getEpochSecond(), "", id);
    }

    static Rank ofCursor(String cursor) {
        try {
            String[] parts = new String(Base64.getUrlDecoder().decode(cursor), UTF_8).split(" ", 3);
            int length = Integer.parseInt(parts[1]);
            return new Rank(Double.parseDouble(parts[0]), parts[2].substring(0, length), parts[2].substring(length));
        } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
            throw new RefusedException(
                    RefusedException.Kind.INVALID, "This cursor is not from this list. Begin again without one.", e);
        }
    }

    String cursor() {
        return Base64.getUrlEncoder()
                .withoutPadding()
                .encodeToString((figure + " " + text.length() + " " + text + id).getBytes(UTF_8));
    }

    @Override
    public int compareTo(Rank other) {
        int order = Double.compare(figure, other.figure);
        order = order != 0 ? order : naturally(text, other.text);
        return order != 0 ? order : naturally(id, other.id);
    }

    /** Puts node9 before node10: where two names part within a number, the shorter number is the smaller. */
    static int naturally(String one, String other) {
        int shared = Math.min(one.length(), other.length());
        int at = 0;
        while (at < shared && one.charAt(at) == other.charAt(at)) {
            at++;
        }
        int digits = digitsFrom(one, at);
        int otherDigits = digitsFrom(other, at);
        boolean inNumber = (digits > 0 && otherDigits > 0) || (at > 0 && isDigit(one.charAt(at - 1)));
        if (inNumber && digits != otherDigits) {
            return digits - otherDigits;
        }
        return at < shared ? one.charAt(at) - other.charAt(at) : one.length() - other.length();
    }

    private static int digitsFrom(String text, int from) {
        int to = from;
        while (to < text.length() && isDigit(text.charAt(to))) {
            to++;
        }
        return to - from;
    }

    private static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }
}
