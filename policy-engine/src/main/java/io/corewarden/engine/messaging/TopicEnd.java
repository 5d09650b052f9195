package io.corewarden.engine.messaging;

import io.corewarden.bus.BusAddress;
import io.corewarden.bus.Readers;
import io.corewarden.bus.Topic;
import java.time.Duration;
import java.util.List;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;

/**
 * Finds how far the feed must read before it knows all of a table. The topic's end offset will not do: what lies just
 * before it may be a transaction's marker or a tombstone that has expired, and neither ever arrives.
 */
final class TopicEnd {

    private TopicEnd() {}

    /** The offset after the last record that a reader gets; {@code from} if it gets none from there on. */
    static long find(BusAddress bus, Topic table, long from) {
        TopicPartition partition = new TopicPartition(bus.name(table), 0);
        Consumer<String, byte[]> consumer = Readers.open(bus);
        try {
            consumer.assign(List.of(partition));
            consumer.seek(partition, from);
            long end = consumer.endOffsets(List.of(partition)).getOrDefault(partition, 0L);
            long afterLast = from;
            while (consumer.position(partition) < end) {
                for (ConsumerRecord<String, byte[]> record : consumer.poll(Readers.POLL)) {
                    afterLast = record.offset() + 1;
                }
            }
            return afterLast;
        } finally {
            consumer.close(CloseOptions.timeout(Duration.ZERO));
        }
    }
}
