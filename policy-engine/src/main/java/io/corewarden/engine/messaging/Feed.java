package io.corewarden.engine.messaging;

import io.corewarden.bus.BusAddress;
import io.corewarden.bus.Message;
import io.corewarden.bus.Topic;
import io.corewarden.bus.UnreadableRecordException;
import io.corewarden.bus.engine.EngineStatus;
import io.corewarden.bus.json.DeadLetter;
import io.corewarden.engine.Engine;
import io.corewarden.engine.proposal.Arrival;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndTimestamp;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;

/**
 * Feeds the engine, and knows when it has caught up. No offsets are committed: each start replays the
 * tables whole and the other topics from a little way back.
 */
final class Feed {

    /** The key of the record with which an engine announces itself on engine-state. */
    static final String TAKEOVER = "takeover";

    /** The key of the record that ends each commit. */
    static final String COMMIT = "commit";

    private static final Logger LOG = System.getLogger(Feed.class.getName());
    private static final int MAX_DEAD_LETTERS = 1000;
    private static final Map<Topic, Duration> REPLAY = Map.of(
            Topic.NODE_USAGE, Duration.ofMinutes(1),
            Topic.USER_USAGE, Duration.ofDays(1),
            Topic.OUTCOMES, Duration.ofDays(1));

    private final BusAddress bus;
    private final Engine engine;
    private final Clock clock;
    private final Succession succession;
    private final Map<TopicPartition, Long> next = new HashMap<>();
    private final List<Message> deadLetters = new ArrayList<>();
    private boolean restoring = true;
    private volatile boolean newWindows;

    Feed(BusAddress bus, Engine engine, Clock clock, String identity) {
        this.bus = bus;
        this.engine = engine;
        this.clock = clock;
        this.succession = new Succession(identity);
    }

    /** Puts a consumer where this feed needs it, also after a lost connection. */
    void position(Consumer<?, ?> consumer, Collection<TopicPartition> partitions) {
        while (true) {
            try {
                seek(consumer, partitions);
                return;
            } catch (TimeoutException e) {
                // Kafka would not call again until the next rebalance.
                LOG.log(
                        Level.WARNING,
                        "The engine cannot find its place on the bus, and keeps trying: " + e.getMessage());
            }
        }
    }

    private void seek(Consumer<?, ?> consumer, Collection<TopicPartition> partitions) {
        Map<TopicPartition, Long> since = new HashMap<>();
        for (TopicPartition partition : partitions) {
            Topic topic = bus.topic(partition.topic()).orElseThrow();
            Optional<Long> resumeAt = resumeAt(partition);
            Duration replay = REPLAY.get(topic);
            if (resumeAt.isPresent()) {
                consumer.seek(partition, resumeAt.get());
            } else if (replay == null) {
                consumer.seekToBeginning(List.of(partition));
            } else {
                since.put(partition, clock.instant().minus(replay).toEpochMilli());
            }
        }
        Map<TopicPartition, Long> ends = consumer.endOffsets(partitions);
        Map<TopicPartition, OffsetAndTimestamp> found = consumer.offsetsForTimes(since);
        for (TopicPartition partition : since.keySet()) {
            OffsetAndTimestamp first = found.get(partition);
            consumer.seek(partition, first == null ? ends.getOrDefault(partition, 0L) : first.offset());
        }
    }

    private synchronized Optional<Long> resumeAt(TopicPartition partition) {
        return Optional.ofNullable(next.get(partition));
    }

    synchronized void accept(ConsumerRecord<String, byte[]> record) {
        TopicPartition partition = new TopicPartition(record.topic(), record.partition());
        if (record.offset() < next.getOrDefault(partition, 0L)) {
            return;
        }
        next.put(partition, record.offset() + 1);
        Topic topic = bus.topic(record.topic()).orElseThrow();
        Message message = Message.received(topic, record.key(), record.value(), record.headers());
        if (topic == Topic.ENGINE_STATE && message.key().equals(TAKEOVER)) {
            succession.tookOver(message.headers().getOrDefault(TAKEOVER, ""));
        } else if (topic == Topic.ENGINE_STATE && message.key().equals(COMMIT)) {
            succession.committed(message.headers().getOrDefault(COMMIT, ""));
        } else if (topic != Topic.ENGINE_STATE || restoring) {
            try {
                engine.accept(message);
                if (topic == Topic.NODE_USAGE) {
                    newWindows = true;
                }
            } catch (UnreadableRecordException e) {
                refuse(DeadLetter.of("engine", message, record.partition(), record.offset(), e));
            }
        }
    }

    private void refuse(DeadLetter letter) {
        LOG.log(Level.WARNING, letter.topic() + " " + letter.origin() + " cannot be read: " + letter.cause());
        if (deadLetters.size() < MAX_DEAD_LETTERS) {
            deadLetters.add(letter.toMessage());
        }
    }

    /** The offset after the last record that it has read of a table. */
    synchronized long positionIn(Topic table) {
        return next.getOrDefault(only(table), 0L);
    }

    synchronized boolean hasSeenCommit(String id) {
        return succession.isLastCommit(id);
    }

    synchronized long nextProposal() {
        return engine.proposals().nextOffset();
    }

    synchronized int roomForProposals() {
        return engine.proposals().room();
    }

    synchronized void propose(List<Arrival> arrivals) {
        arrivals.forEach(engine.proposals()::add);
    }

    synchronized long proposalsAccepted() {
        return engine.proposals().accepted();
    }

    synchronized boolean isReplaced() {
        return succession.isReplaced();
    }

    /** Whether a node's window has come since the last tick. */
    boolean hasNewWindows() {
        return newWindows;
    }

    /** From the first tick on, engine-state only echoes what the engine already knows. */
    synchronized List<Message> tick() {
        restoring = false;
        newWindows = false;
        List<Message> out = new ArrayList<>(engine.tick());
        out.addAll(deadLetters);
        deadLetters.clear();
        return out;
    }

    Optional<String> standingDown() {
        return engine.standingDown();
    }

    Optional<EngineStatus> status() {
        return engine.status();
    }

    private TopicPartition only(Topic topic) {
        return new TopicPartition(bus.name(topic), 0);
    }
}
