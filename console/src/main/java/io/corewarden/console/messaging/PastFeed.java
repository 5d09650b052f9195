package io.corewarden.console.messaging;

import io.corewarden.bus.BusAddress;
import io.corewarden.bus.Topic;
import io.corewarden.console.index.DiskShelf;
import io.corewarden.console.index.Past;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.common.TopicPartition;

/** Files some topics in the index, from where it left off, and forgets what the broker has dropped. */
final class PastFeed implements Worker.Work {
    static final List<Topic> DECISIONS = List.of(Topic.DECISIONS, Topic.OUTCOMES, Topic.INTERVENTIONS);
    static final List<Topic> USAGE = List.of(Topic.NODE_USAGE, Topic.JOB_USAGE, Topic.SHARES);

    private static final Duration SWEEP_EVERY = Duration.ofMinutes(10);

    private final BusAddress bus;
    private final List<Topic> topics;
    private final Surveyor surveyor;
    private final DiskShelf shelf;
    private final Past past;
    private final Unreadable unreadable;
    private final Clock clock;
    private final Map<TopicPartition, Long> positions = new ConcurrentHashMap<>();
    private volatile boolean caughtUp;

    PastFeed(
            BusAddress bus,
            List<Topic> topics,
            Surveyor surveyor,
            DiskShelf shelf,
            Past past,
            Unreadable unreadable,
            Clock clock) {
        this.bus = bus;
        this.topics = topics;
        this.surveyor = surveyor;
        this.shelf = shelf;
        this.past = past;
        this.unreadable = unreadable;
        this.clock = clock;
    }

    @Override
    public void run(Worker worker) {
        Map<TopicPartition, String> names = partitions();
        names.forEach((partition, name) ->
                positions.put(partition, past.bookmark(name).orElse(0)));
        try (Tail tail = new Tail(
                bus,
                (message, appended, offset) -> () -> past.accept(message, appended, offset),
                Runnable::run,
                unreadable)) {
            positions.keySet().retainAll(names.keySet());
            tail.follow(positions);
            Instant sweep = Instant.MIN;
            while (worker.goesOn()) {
                Map<TopicPartition, Long> moved = tail.poll();
                moved.forEach(
                        (partition, offset) -> past.moveBookmark(Objects.requireNonNull(names.get(partition)), offset));
                shelf.flush();
                positions.putAll(moved);
                if (tail.hasCaughtUp()) {
                    caughtUp = true;
                }
                worker.wentWell();
                if (clock.instant().isAfter(sweep)) {
                    // A topic that has grown or was made anew is taken up by starting over.
                    if (!partitions().equals(names)) {
                        return;
                    }
                    forgetOld();
                    shelf.emptyBuffers();
                    sweep = clock.instant().plus(SWEEP_EVERY);
                }
            }
        }
    }

    boolean hasCaughtUp() {
        return caughtUp;
    }

    boolean hasRead(TopicPartition partition, long offset) {
        return positions.getOrDefault(partition, 0L) > offset;
    }

    private void forgetOld() {
        Instant now = clock.instant();
        topics.forEach(topic -> past.dropBefore(topic, surveyor.horizon(topic, now)));
        if (topics.contains(Topic.DECISIONS)) {
            // An ended job is remembered for as long as anything can lead to it.
            Duration kept =
                    Collections.max(List.of(surveyor.retention(Topic.DECISIONS), surveyor.retention(Topic.JOB_USAGE)));
            past.dropBefore(Topic.CLUSTER_STATE, now.minus(kept));
        }
    }

    private Map<TopicPartition, String> partitions() {
        Map<TopicPartition, String> partitions = new HashMap<>();
        topics.forEach(topic -> partitions.putAll(surveyor.partitions(topic)));
        return partitions;
    }
}
