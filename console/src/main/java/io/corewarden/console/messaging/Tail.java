package io.corewarden.console.messaging;

import io.corewarden.bus.BusAddress;
import io.corewarden.bus.Message;
import io.corewarden.bus.Readers;
import io.corewarden.bus.UnreadableRecordException;
import io.corewarden.console.live.Present.Change;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndTimestamp;
import org.apache.kafka.common.TopicPartition;

/** Follows partitions on one thread, in no group. */
final class Tail implements AutoCloseable {
    /** Reads a record that the broker took at {@code appended}. */
    interface Reader {
        Change prepare(Message message, Instant appended, long offset) throws UnreadableRecordException;
    }

    /** How often it asks again while nothing comes. On a small site, asking is most of what it costs. */
    private static final Duration QUIET = Duration.ofSeconds(2);

    private final BusAddress bus;
    private final KafkaConsumer<String, byte[]> consumer;
    private final Reader reader;
    private final Executor batches;
    private final Unreadable unreadable;

    /** Where each partition ended when it was added, until it has been read that far. */
    private final Map<TopicPartition, Long> backlog = new HashMap<>();

    private final Map<TopicPartition, Long> positions = new HashMap<>();

    /** {@code batches} runs the applying of each poll's changes, on this thread. */
    Tail(BusAddress bus, Reader reader, Executor batches, Unreadable unreadable) {
        this.bus = bus;
        this.consumer = Readers.open(bus, QUIET);
        this.reader = reader;
        this.batches = batches;
        this.unreadable = unreadable;
    }

    /** Adds partitions, each from an offset. One that the broker no longer has stands for its oldest. */
    void follow(Map<TopicPartition, Long> offsets) {
        positions.putAll(offsets);
        consumer.assign(positions.keySet());
        offsets.forEach(consumer::seek);
        backlog.putAll(consumer.endOffsets(offsets.keySet()));
    }

    /** Adds partitions, each from the first record that the broker took at or after {@code time}. */
    void follow(Set<TopicPartition> partitions, Instant time) {
        partitions.forEach(partition -> positions.put(partition, 0L));
        consumer.assign(positions.keySet());
        // The ends come first, so that a record which arrives in between is not skipped.
        Map<TopicPartition, Long> offsets = new HashMap<>(consumer.endOffsets(partitions));
        Map<TopicPartition, OffsetAndTimestamp> found = consumer.offsetsForTimes(
                partitions.stream().collect(Collectors.toMap(Function.identity(), any -> time.toEpochMilli())));
        found.forEach((partition, first) -> {
            if (first != null) {
                offsets.put(partition, first.offset());
            }
        });
        follow(offsets);
    }

    /** Hands over what comes within a moment, and returns the new positions of the partitions that moved. */
    Map<TopicPartition, Long> poll() {
        List<Runnable> changes = new ArrayList<>();
        for (ConsumerRecord<String, byte[]> record : consumer.poll(hasCaughtUp() ? QUIET : Readers.POLL)) {
            unlessUnreadable(record, () -> {
                Change change = prepare(record);
                changes.add(() -> unlessUnreadable(record, change));
            });
        }
        if (!changes.isEmpty()) {
            batches.execute(() -> changes.forEach(Runnable::run));
        }
        Map<TopicPartition, Long> moved = new HashMap<>();
        positions.forEach((partition, before) -> {
            long now = consumer.position(partition);
            if (now != before) {
                moved.put(partition, now);
            }
            if (now >= backlog.getOrDefault(partition, 0L)) {
                backlog.remove(partition);
            }
        });
        positions.putAll(moved);
        return moved;
    }

    private Change prepare(ConsumerRecord<String, byte[]> record) throws UnreadableRecordException {
        Message message = Message.received(
                bus.topic(record.topic()).orElseThrow(), record.key(), record.value(), record.headers());
        return reader.prepare(message, Instant.ofEpochMilli(record.timestamp()), record.offset());
    }

    private void unlessUnreadable(ConsumerRecord<String, byte[]> record, Change step) {
        try {
            step.apply();
        } catch (UnreadableRecordException | ArithmeticException | DateTimeException e) {
            unreadable.note(record, e);
        }
    }

    boolean hasCaughtUp() {
        return backlog.isEmpty();
    }

    @Override
    public void close() {
        consumer.close(CloseOptions.timeout(Duration.ZERO));
    }
}
