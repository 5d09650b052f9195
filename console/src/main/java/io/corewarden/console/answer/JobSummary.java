package io.corewarden.console.answer;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A job in a list. Of one that ended while no console ran, little more than its id and user is known.
 *
 * @param cpus granted or, until it starts, asked for; as the scheduler counts them
 * @param ended when it left the scheduler's listing
 * @param nodes the first {@value #MAX_NODES} of {@code nodeCount}
 * @param load summed over the nodes that measured it lately; null if none did
 * @param findings how many are open against it
 */
public record JobSummary(
        String id,
        String user,
        JobPhase state,
        @Nullable String name,
        @Nullable String group,
        @Nullable String account,
        @Nullable String queue,
        @Nullable Integer cpus,
        @Nullable Instant submitted,
        @Nullable Instant started,
        @Nullable Instant ended,
        @Nullable String run,
        int nodeCount,
        List<String> nodes,
        @Nullable Load load,
        int findings) {
    public static final int MAX_NODES = 8;
}
