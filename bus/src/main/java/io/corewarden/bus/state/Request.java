package io.corewarden.bus.state;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a waiting job needs before it can start.
 *
 * @param queues any one of them will do; empty if any queue will
 * @param nodes the fewest it can run on
 * @param memoryBytes on each node; null if it states none
 * @param features a node must have all of them
 * @param onlyNodes it must run on one of these; empty if it does not care
 * @param obstacle why free CPUs would not start it, or why that cannot be told: a dependency, an error, a limit,
 *     a start time, or a resource that we do not follow; null if it only lacks room
 */
public record Request(
        List<String> queues,
        int nodes,
        @Nullable Long memoryBytes,
        List<String> features,
        List<String> onlyNodes,
        List<String> exceptNodes,
        @Nullable String obstacle) {

    /** Any one node with room will do. */
    public static final Request ANY_NODE = new Request(List.of(), 1, null, List.of(), List.of(), List.of(), null);

    public Request {
        queues = List.copyOf(queues);
        features = List.copyOf(features);
        onlyNodes = List.copyOf(onlyNodes);
        exceptNodes = List.copyOf(exceptNodes);
    }
}
