package io.corewarden.console.ask;

import io.corewarden.console.answer.Labelled;
import org.jspecify.annotations.Nullable;

/**
 * Which users.
 *
 * @param search part of the name, in any case; null for all
 * @param waiting only those who have a waiting job
 */
public record UserQuery(@Nullable String search, boolean waiting, Sort sort, boolean reverse) {
    public static final UserQuery ALL = new UserQuery(null, false, Sort.CPUS, false);

    /** Names sort from A, and figures from the largest. */
    public enum Sort implements Labelled {
        NAME,
        CPUS,
        USED,
        /** The longest wait first. */
        WAIT
    }
}
