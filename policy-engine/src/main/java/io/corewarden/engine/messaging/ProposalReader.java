package io.corewarden.engine.messaging;

import io.corewarden.bus.BusAddress;
import io.corewarden.bus.Message;
import io.corewarden.bus.Topic;
import io.corewarden.engine.proposal.Arrival;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.StringDeserializer;

/**
 * Reads proposals between ticks, no faster than the engine judges them. It is a consumer apart from the feed, so that a
 * flood stays on the broker and never stands in front of the scheduler's state.
 */
final class ProposalReader implements AutoCloseable {

    private static final Logger LOG = System.getLogger(ProposalReader.class.getName());
    private static final int BATCH = 100;
    private static final long MAX_BYTES_A_CALL = 2 << 20;

    private final Consumer<String, byte[]> consumer;
    private boolean failing;

    ProposalReader(BusAddress bus, long from) {
        Map<String, Object> config = bus.clientConfig();
        config.put(ConsumerConfig.CLIENT_ID_CONFIG, "corewarden-proposals");
        config.put(ConsumerConfig.ISOLATION_LEVEL_CONFIG, "read_committed");
        config.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest");
        config.put(ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG, false);
        config.put(ConsumerConfig.MAX_POLL_RECORDS_CONFIG, BATCH);
        config.put(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, 5000);
        TopicPartition partition = new TopicPartition(bus.name(Topic.PROPOSALS), 0);
        consumer = new KafkaConsumer<>(config, new StringDeserializer(), new ByteArrayDeserializer());
        consumer.assign(List.of(partition));
        consumer.seek(partition, from);
    }

    /** Takes all of {@code pause}, and gives at most {@code room} proposals. */
    List<Arrival> readFor(Duration pause, int room) throws InterruptedException {
        long end = System.nanoTime() + pause.toNanos();
        List<Arrival> arrivals = new ArrayList<>();
        long bytes = 0;
        try {
            while (arrivals.size() + BATCH <= room && bytes < MAX_BYTES_A_CALL && end - System.nanoTime() > 0) {
                for (ConsumerRecord<String, byte[]> record : consumer.poll(until(end))) {
                    Message message = Message.received(Topic.PROPOSALS, record.key(), record.value(), record.headers());
                    arrivals.add(new Arrival(message, record.offset(), Instant.ofEpochMilli(record.timestamp())));
                    bytes += Math.max(0, record.serializedValueSize());
                    failing = false;
                }
            }
        } catch (InterruptException e) {
            throw new InterruptedException();
        } catch (KafkaException e) {
            if (!failing) {
                LOG.log(Level.WARNING, "The engine cannot read proposals, and keeps trying: " + e.getMessage());
            }
            failing = true;
        }
        TimeUnit.NANOSECONDS.sleep(end - System.nanoTime());
        return arrivals;
    }

    /** Kafka counts whole milliseconds, and would spin through the last one. */
    private static Duration until(long endNanos) {
        return Duration.ofNanos(Math.max(0, endNanos - System.nanoTime())).plusMillis(1);
    }

    @Override
    public void close() {
        // Kafka refuses to close on an interrupted thread.
        boolean interrupted = Thread.interrupted();
        consumer.close(CloseOptions.timeout(Duration.ZERO));
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
