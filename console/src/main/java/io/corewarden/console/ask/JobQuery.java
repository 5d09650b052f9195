package io.corewarden.console.ask;

import io.corewarden.console.answer.JobPhase;
import io.corewarden.console.answer.Labelled;
import org.jspecify.annotations.Nullable;

/**
 * Which of the jobs that the scheduler lists. A null filter passes all.
 *
 * @param search part of the id, the name or the user, in any case
 * @param flagged only those with an open finding
 */
public record JobQuery(
        @Nullable String user,
        @Nullable JobPhase state,
        @Nullable String queue,
        @Nullable String node,
        @Nullable String search,
        boolean flagged,
        Sort sort,
        boolean reverse) {
    public static final JobQuery ALL = new JobQuery(null, null, null, null, null, false, Sort.ID, false);

    /** Names sort from A, times from the oldest, and figures from the largest. */
    public enum Sort implements Labelled {
        ID,
        USER,
        SUBMITTED,
        CPUS,
        USED,
        DEMAND,
        /** Demand for each CPU granted. */
        EXCESS
    }
}
