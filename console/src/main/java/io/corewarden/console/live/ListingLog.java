package io.corewarden.console.live;

import io.corewarden.bus.state.Job;
import java.time.Instant;

/** Hears what is worth remembering of the scheduler's listings. */
public interface ListingLog {
    ListingLog NONE = new ListingLog() {};

    default void started(Job job, Instant time) {}

    default void ended(Job job, Instant time) {}

    default void advertised(String node, int cpus, Instant time) {}
}
