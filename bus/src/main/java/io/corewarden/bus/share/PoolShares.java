package io.corewarden.bus.share;

import io.corewarden.bus.Message;
import io.corewarden.bus.Topic;
import io.corewarden.bus.json.Json;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/**
 * One pool as fair-share counts it. The engine writes it every {@link #LONGEST_GAP}, and when it has changed, every
 * {@link #SHORTEST_GAP}.
 *
 * @param owners the active ones; of more than {@value #MAX_OWNERS}, those who hold most
 */
public record PoolShares(Instant time, String pool, long capacity, List<Owner> owners) {
    public static final int MAX_OWNERS = 4_000;
    public static final Duration SHORTEST_GAP = Duration.ofSeconds(5);
    public static final Duration LONGEST_GAP = Duration.ofMinutes(1);

    /**
     * A user, or a group whose members share one guarantee.
     *
     * @param members of a group, those who are active; empty for a user
     */
    public record Owner(
            String name,
            boolean group,
            List<String> members,
            double weight,
            double guarantee,
            long held,
            long suspended) {
        public Owner {
            members = List.copyOf(members);
        }
    }

    public PoolShares {
        owners = List.copyOf(owners);
    }

    public Message toMessage() {
        return Json.message(Topic.SHARES, pool, this);
    }
}
