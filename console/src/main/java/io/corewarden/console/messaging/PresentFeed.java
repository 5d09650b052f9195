package io.corewarden.console.messaging;

import io.corewarden.bus.BusAddress;
import io.corewarden.bus.Topic;
import io.corewarden.console.live.Present;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.common.TopicPartition;

/** Keeps the present current: the tables from their beginning, and then the last minutes of what is measured. */
final class PresentFeed implements Worker.Work {
    private static final List<Topic> TABLES = List.of(Topic.CLUSTER_STATE, Topic.CONTROL, Topic.ENGINE_STATE);
    private static final List<Topic> STREAMS = List.of(Topic.NODE_USAGE, Topic.SHARES);

    private final BusAddress bus;
    private final Surveyor surveyor;
    private final Present present;
    private final Unreadable unreadable;
    private final Clock clock;

    /** After a failure it goes on from here. */
    private final Map<TopicPartition, Long> positions = new ConcurrentHashMap<>();

    private volatile boolean caughtUp;

    PresentFeed(BusAddress bus, Surveyor surveyor, Present present, Unreadable unreadable, Clock clock) {
        this.bus = bus;
        this.surveyor = surveyor;
        this.present = present;
        this.unreadable = unreadable;
        this.clock = clock;
    }

    @Override
    public void run(Worker worker) {
        try (Tail tail = new Tail(
                bus,
                (message, appended, offset) -> present.prepare(message, appended),
                present::withoutReaders,
                unreadable)) {
            Map<TopicPartition, Long> tables = new HashMap<>();
            partitionsOf(TABLES).forEach(table -> tables.put(table, positions.getOrDefault(table, 0L)));
            tail.follow(tables);
            // Usage is of no use until its jobs are listed.
            while (worker.goesOn() && !tail.hasCaughtUp()) {
                positions.putAll(tail.poll());
            }
            tail.follow(partitionsOf(STREAMS), clock.instant().minus(Present.SHARES_FRESH_FOR));
            while (worker.goesOn()) {
                positions.putAll(tail.poll());
                if (tail.hasCaughtUp()) {
                    caughtUp = true;
                }
                worker.wentWell();
            }
        }
    }

    boolean hasCaughtUp() {
        return caughtUp;
    }

    boolean hasRead(TopicPartition partition, long offset) {
        return positions.getOrDefault(partition, 0L) > offset;
    }

    private Set<TopicPartition> partitionsOf(List<Topic> topics) {
        Map<TopicPartition, String> partitions = new HashMap<>();
        topics.forEach(topic -> partitions.putAll(surveyor.partitions(topic)));
        return partitions.keySet();
    }
}
