package io.corewarden.bus.state;

import java.util.List;

/**
 * A node as the scheduler lists it.
 *
 * @param name as the scheduler spells it
 * @param cpus how many it advertises
 * @param available whether it takes new jobs: not down, drained or offline
 * @param queues the queues or partitions it serves
 */
public record Node(String name, int cpus, boolean available, List<String> queues) {
    public Node {
        queues = List.copyOf(queues);
    }
}
