package io.corewarden.aggregator.rollup;

import io.corewarden.bus.usage.NodeUsage;
import java.util.List;

/**
 * One run in one window of one node: all that travels from the first stage to the second.
 *
 * @param millis how long the run was measured
 */
public record Piece(
        String job,
        String run,
        String user,
        String node,
        long startMillis,
        long millis,
        double granted,
        double used,
        double demand,
        double cpuSeconds,
        long memoryBytes) {

    public static List<Piece> of(NodeUsage window) {
        long start = window.start().toEpochMilli();
        long length = window.end().toEpochMilli() - start;
        return window.runs().stream()
                .map(run -> new Piece(
                        run.job(),
                        run.run(),
                        run.user(),
                        window.node(),
                        start,
                        Math.round(run.coverage() * length),
                        run.granted(),
                        run.used(),
                        run.demand(),
                        run.cpuSeconds(),
                        run.memoryBytes()))
                .toList();
    }

    /** With another window of the same run and node. The rates become means over both. */
    Piece plus(Piece other) {
        long both = millis + other.millis;
        double weight = both == 0 ? 0 : (double) other.millis / both;
        return new Piece(
                job,
                run,
                user,
                node,
                startMillis,
                both,
                other.granted,
                used + weight * (other.used - used),
                demand + weight * (other.demand - demand),
                cpuSeconds + other.cpuSeconds,
                Math.max(memoryBytes, other.memoryBytes));
    }
}
