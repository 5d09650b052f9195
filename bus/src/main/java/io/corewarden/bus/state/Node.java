package io.corewarden.bus.state;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A node as the scheduler lists it.
 *
 * @param name as the scheduler spells it
 * @param cpus how many it advertises
 * @param available whether it takes new jobs: not down, drained or offline
 * @param queues the queues or partitions it serves
 * @param features what a job's {@link Request} can ask of it
 * @param elastic whether an autoscaler may delete it
 * @param unbookedMemoryBytes what the scheduler would still grant; null where it does not book memory
 * @param capacity null where the listing tells nothing of the hardware
 */
public record Node(
        String name,
        int cpus,
        boolean available,
        List<String> queues,
        List<String> features,
        boolean elastic,
        @Nullable Long unbookedMemoryBytes,
        @Nullable Capacity capacity) {
    public Node {
        queues = List.copyOf(queues);
        features = List.copyOf(features);
    }

    /** A permanent node without features, whose memory is not booked and whose hardware is not known. */
    public Node(String name, int cpus, boolean available, List<String> queues) {
        this(name, cpus, available, queues, List.of(), false, null, null);
    }

    public Node with(@Nullable Capacity known) {
        return new Node(name, cpus, available, queues, features, elastic, unbookedMemoryBytes, known);
    }
}
