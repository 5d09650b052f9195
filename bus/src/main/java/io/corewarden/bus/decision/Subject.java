package io.corewarden.bus.decision;

import org.jspecify.annotations.Nullable;

/**
 * Whom a decision is about. Each part is present where it applies.
 *
 * @param job the id that the scheduler's commands take
 * @param run names one start of the job, and means nothing else
 * @param nodeGroup names a group of like nodes, whose members may come and go; {@code node} is then set only in a
 *     decision about a group of one
 */
public record Subject(
        @Nullable String job,
        @Nullable String run,
        @Nullable String user,
        @Nullable String node,
        @Nullable String nodeGroup) {

    /** Nobody in particular, as in a decision about the whole cluster. */
    public static final Subject NONE = new Subject(null, null, null, null);

    public Subject(@Nullable String job, @Nullable String run, @Nullable String user, @Nullable String node) {
        this(job, run, user, node, null);
    }

    public static Subject ofNodeGroup(String name) {
        return new Subject(null, null, null, null, name);
    }

    /** For a person: {@code job 42 of alice on node01}. */
    public String describe() {
        String who = job != null ? "job " + job + (user == null ? "" : " of " + user) : user;
        if (who == null) {
            if (node != null) {
                return node;
            }
            return nodeGroup == null ? "the cluster" : "nodes (" + nodeGroup + ")";
        }
        return node == null ? who : who + " on " + node;
    }
}
