package io.corewarden.bus.usage;

import io.corewarden.bus.Message;
import io.corewarden.bus.Topic;
import io.corewarden.bus.json.Json;
import java.time.Instant;

/**
 * One user's runs in one roll-up window. Rates are means over the whole window, so a run that lasted half
 * of it counts half.
 *
 * @param cpuSeconds charged with this window; a user's records add up to all that their jobs used
 * @param decayedCpuSeconds all that they have used so far, with older use counting less
 * @param halfLifeSeconds the age at which use counts half, so that a reader can decay the total further
 */
public record UserUsage(
        String user,
        Instant start,
        Instant end,
        int runs,
        double granted,
        double used,
        double demand,
        double cpuSeconds,
        double decayedCpuSeconds,
        long halfLifeSeconds) {

    public Message toMessage() {
        return Json.message(Topic.USER_USAGE, user, this);
    }
}
