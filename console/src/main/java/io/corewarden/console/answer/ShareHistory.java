package io.corewarden.console.answer;

/**
 * One owner's share in one pool over time.
 *
 * @param history the lines {@code held}, {@code guarantee} and {@code suspended}; null while they were not active
 */
public record ShareHistory(String pool, String owner, boolean group, Series history) {
    /** A page holds no more owners than this, whatever its limit. */
    public static final int MAX_OWNERS = 24;
}
