package io.corewarden.server.bus;

import io.corewarden.bus.BusAddress;
import io.corewarden.bus.Message;
import io.corewarden.bus.Readers;
import io.corewarden.bus.Topic;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndTimestamp;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.PartitionInfo;
import org.apache.kafka.common.TopicPartition;

/**
 * Reads what has been committed to some topics, on one thread. It joins no group and leaves no trace on the broker.
 * Records keep their order within a partition only. Every method may throw {@link BusException}.
 */
public final class TopicReader implements AutoCloseable {

    /**
     * A record and its place.
     *
     * @param appended by the broker's clock
     */
    public record Entry(Message message, Instant appended, int partition, long offset) {}

    private final BusAddress bus;
    private final KafkaConsumer<String, byte[]> consumer;
    private final List<TopicPartition> partitions = new ArrayList<>();

    private TopicReader(BusAddress bus) {
        this.bus = bus;
        try {
            consumer = Readers.open(bus);
        } catch (KafkaException e) {
            throw Failures.explain(bus, e);
        }
    }

    /** A reader at the start of the topics. */
    public static TopicReader open(BusAddress bus, Topic... topics) {
        TopicReader reader = new TopicReader(bus);
        try {
            Arrays.stream(topics).forEach(reader::add);
            reader.consumer.assign(reader.partitions);
            return reader;
        } catch (RuntimeException e) {
            reader.close();
            throw e;
        }
    }

    /** All of a topic, which must be small enough to hold. */
    public static List<Message> readAll(BusAddress bus, Topic topic) {
        List<Message> messages = new ArrayList<>();
        try (TopicReader reader = open(bus, topic)) {
            reader.readToEnd(entry -> messages.add(entry.message()));
        }
        return messages;
    }

    /** Goes to the first record that the broker took at or after {@code time}. */
    public void seek(Instant time) {
        // The ends come first, so that a record which arrives in between is not skipped.
        Map<TopicPartition, Long> ends = ends();
        Map<TopicPartition, Long> times = new HashMap<>();
        partitions.forEach(partition -> times.put(partition, Math.max(0, time.toEpochMilli())));
        Map<TopicPartition, OffsetAndTimestamp> found = explained(() -> consumer.offsetsForTimes(times));
        ends.forEach((partition, end) -> {
            OffsetAndTimestamp first = found.get(partition);
            consumer.seek(partition, first == null ? end : first.offset());
        });
    }

    public void seekToEnd() {
        ends().forEach(consumer::seek);
    }

    /** Hands over at least all that is committed at this moment. */
    public void readToEnd(Consumer<Entry> handler) {
        Map<TopicPartition, Long> ends = ends();
        Deadline stalled = Deadline.after(BusAdmin.ANSWER_TIME);
        long left = distanceTo(ends);
        while (left > 0) {
            poll(Readers.POLL).forEach(handler);
            long before = left;
            left = distanceTo(ends);
            if (left < before) {
                stalled = Deadline.after(BusAdmin.ANSWER_TIME);
            } else if (stalled.hasPassed()) {
                throw new BusException("the bus at " + bus.servers()
                        + " stopped answering before all was read. Check that it still runs, and try again.");
            }
        }
    }

    /** The next records, if any come within {@code wait}. To follow the topics, call it in a loop. */
    public List<Entry> poll(Duration wait) {
        List<Entry> entries = new ArrayList<>();
        for (ConsumerRecord<String, byte[]> record : explained(() -> consumer.poll(wait))) {
            Topic topic = bus.topic(record.topic()).orElseThrow();
            entries.add(new Entry(
                    Message.received(topic, record.key(), record.value(), record.headers()),
                    Instant.ofEpochMilli(record.timestamp()),
                    record.partition(),
                    record.offset()));
        }
        return entries;
    }

    @Override
    public void close() {
        consumer.close();
    }

    private void add(Topic topic) {
        List<PartitionInfo> found = explained(() -> consumer.partitionsFor(bus.name(topic)));
        if (found.isEmpty()) {
            throw new BusException("the bus at " + bus.servers() + " has no topic " + bus.name(topic)
                    + ". Check the cluster's name, and that the server has run with it.");
        }
        found.forEach(info -> partitions.add(new TopicPartition(info.topic(), info.partition())));
    }

    private Map<TopicPartition, Long> ends() {
        return explained(() -> consumer.endOffsets(partitions));
    }

    private long distanceTo(Map<TopicPartition, Long> ends) {
        return explained(() -> ends.entrySet().stream()
                .mapToLong(end -> Math.max(0, end.getValue() - consumer.position(end.getKey())))
                .sum());
    }

    private <T> T explained(Supplier<T> call) {
        try {
            return call.get();
        } catch (KafkaException e) {
            throw Failures.explain(bus, e);
        }
    }
}
