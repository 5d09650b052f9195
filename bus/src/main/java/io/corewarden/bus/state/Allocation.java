package io.corewarden.bus.state;

import io.corewarden.bus.Message;
import io.corewarden.bus.Topic;
import io.corewarden.bus.json.Json;
import io.corewarden.bus.text.NodeNames;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that the scheduler has granted on one node. It is written when it changes, and repeated once a minute
 * so that the aggregator learns that a claim is still not granted.
 *
 * @param node as the scheduler spells it
 * @param cpus how many the node advertises
 * @param pollAgeMillis how long before this record was written its poll began; no clock need agree with another
 */
public record Allocation(String node, int cpus, long pollAgeMillis, List<Grant> grants) {

    /** One run's CPUs on this node. The fields are those of {@link Job}. */
    public record Grant(
            String job,
            String run,
            String localId,
            String user,
            @Nullable Long uid,
            int cpus) {}

    public Allocation {
        grants = List.copyOf(grants);
    }

    public Message toMessage() {
        return Json.message(Topic.ALLOCATIONS, NodeNames.canonical(node), this);
    }
}
