package io.corewarden.bus.usage;

import io.corewarden.bus.Message;
import io.corewarden.bus.Topic;
import io.corewarden.bus.json.Json;
import java.time.Instant;

/**
 * One run in one roll-up window, over the nodes that reported it. Each node adds its mean over the time
 * in which it measured the run.
 *
 * @param nodes how many reported
 * @param coverage the mean part of the window that they measured
 * @param cpuSeconds charged with this window; a run's records add up to all that it used
 * @param memoryBytes the sum of each node's peak
 */
public record JobUsage(
        String job,
        String run,
        String user,
        Instant start,
        Instant end,
        int nodes,
        double coverage,
        double granted,
        double used,
        double demand,
        double cpuSeconds,
        long memoryBytes) {

    public Message toMessage() {
        return Json.message(Topic.JOB_USAGE, job, this);
    }
}
