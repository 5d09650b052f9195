package io.corewarden.simulator.trace;

import org.jspecify.annotations.Nullable;

/**
 * One job of a history. When it really started is left out, since the replay decides that.
 *
 * @param submitted when it could first have started, in seconds since 1970 or since the history began
 */
public record TraceJob(String id, String user, @Nullable String group, long submitted, long runSeconds, int cpus) {}
