package io.corewarden.console.messaging;

import io.corewarden.bus.BusAddress;
import io.corewarden.bus.Message;
import io.corewarden.bus.Topic;
import io.corewarden.console.ask.RefusedException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** Writes an order and the record of who gave it in one transaction, so that neither is ever without the other. */
public final class OrderWriter {
    /** A writer that dies half way holds up later orders for no longer than this. */
    private static final int PATIENCE_MILLIS = 15_000;

    private OrderWriter() {}

    /** Orders are rare, so each has a producer of its own, which fences nobody. Returns where the records went. */
    public static List<RecordMetadata> write(BusAddress bus, List<Message> messages) {
        Map<String, Object> config = bus.clientConfig();
        config.put(
                ProducerConfig.TRANSACTIONAL_ID_CONFIG, Topic.prefix(bus.cluster()) + "steering-" + UUID.randomUUID());
        config.put(ProducerConfig.TRANSACTION_TIMEOUT_CONFIG, PATIENCE_MILLIS);
        config.put(ProducerConfig.MAX_BLOCK_MS_CONFIG, PATIENCE_MILLIS);
        config.put(ProducerConfig.METRIC_REPORTER_CLASSES_CONFIG, "");
        config.put(ProducerConfig.ENABLE_METRICS_PUSH_CONFIG, false);
        try {
            KafkaProducer<String, byte[]> producer =
                    new KafkaProducer<>(config, new StringSerializer(), new ByteArraySerializer());
            try {
                return commit(producer, bus, messages);
            } finally {
                producer.close(Duration.ofSeconds(1));
            }
        } catch (KafkaException | ExecutionException e) {
            throw unconfirmed(bus, e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw unconfirmed(bus, e);
        }
    }

    private static List<RecordMetadata> commit(
            KafkaProducer<String, byte[]> producer, BusAddress bus, List<Message> messages)
            throws ExecutionException, InterruptedException {
        producer.initTransactions();
        producer.beginTransaction();
        List<Future<RecordMetadata>> sent = messages.stream()
                .map(message -> producer.send(message.toRecord(bus.cluster())))
                .toList();
        producer.commitTransaction();
        List<RecordMetadata> places = new ArrayList<>();
        for (Future<RecordMetadata> acknowledgement : sent) {
            places.add(acknowledgement.get());
        }
        return places;
    }

    private static RefusedException unconfirmed(BusAddress bus, Exception cause) {
        return new RefusedException(
                RefusedException.Kind.UNAVAILABLE,
                "The bus at " + bus.servers() + " did not confirm this order (" + Causes.of(cause) + "). See in the"
                        + " status whether it took effect. If not, check that the bus runs and that this account may"
                        + " write control and interventions, and try again.",
                cause);
    }
}
