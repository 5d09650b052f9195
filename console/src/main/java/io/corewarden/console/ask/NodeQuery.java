package io.corewarden.console.ask;

import io.corewarden.console.answer.Labelled;
import io.corewarden.console.answer.NodeState;
import org.jspecify.annotations.Nullable;

/**
 * Which nodes. A null filter passes all.
 *
 * @param search part of the name, in any case
 * @param flagged only those with an open finding
 */
public record NodeQuery(
        @Nullable NodeState state,
        @Nullable String queue,
        @Nullable String search,
        boolean flagged,
        Sort sort,
        boolean reverse) {
    public static final NodeQuery ALL = new NodeQuery(null, null, null, false, Sort.NAME, false);

    /** Names sort from A, and figures from the largest. */
    public enum Sort implements Labelled {
        NAME,
        CPUS,
        USED,
        DEMAND,
        STRAY
    }
}
