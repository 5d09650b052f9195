package io.corewarden.console.ask;

import org.jspecify.annotations.Nullable;

/** Which page. The cursor is the {@code next} of the page before, for the same query; null for the first. */
public record Paging(int limit, @Nullable String cursor) {
    public static final int DEFAULT_LIMIT = 50;
    public static final int MAX_LIMIT = 1_000;

    public Paging {
        if (limit < 1 || limit > MAX_LIMIT) {
            throw RefusedException.invalid("limit must be from 1 to " + MAX_LIMIT + ".");
        }
    }

    public static Paging first(int limit) {
        return new Paging(limit, null);
    }
}
