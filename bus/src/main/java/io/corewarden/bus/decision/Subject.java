package io.corewarden.bus.decision;

import org.jspecify.annotations.Nullable;

/**
 * Whom a decision is about. Each part is present where it applies.
 *
 * @param job the id that the scheduler's commands take
 * @param run names one start of the job, and means nothing else
 */
public record Subject(
        @Nullable String job,
        @Nullable String run,
        @Nullable String user,
        @Nullable String node) {

    /** For a person: {@code job 42 of alice on node01}. */
    public String describe() {
        String who = job != null ? "job " + job + (user == null ? "" : " of " + user) : user;
        if (who == null) {
            return node == null ? "the cluster" : node;
        }
        return node == null ? who : who + " on " + node;
    }
}
