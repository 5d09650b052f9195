package io.corewarden.console.answer;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A node in a list or a heat map. What is measured is null while it is silent.
 *
 * @param name in lower case, without its domain
 * @param cpus advertised by the scheduler; null if it does not list this node
 * @param threads online, as its agent last found them
 * @param granted to running jobs, as the scheduler counts CPUs
 * @param used by jobs
 * @param demand of jobs
 * @param stray used by people's processes outside every job
 */
public record NodeSummary(
        String name,
        NodeState state,
        @Nullable Integer cpus,
        @Nullable Integer threads,
        int granted,
        int jobs,
        @Nullable Double used,
        @Nullable Double demand,
        @Nullable Double stray,
        int findings,
        @Nullable Instant lastHeard) {}
