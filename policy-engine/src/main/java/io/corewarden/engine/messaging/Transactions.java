package io.corewarden.engine.messaging;

import io.corewarden.bus.BusAddress;
import io.corewarden.bus.Message;
import io.corewarden.bus.Topic;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringSerializer;

/**
 * Writes a tick's decisions and state together. Every engine of a cluster uses one transactional id, so
 * the newest fences the others. It is a plain producer, not a channel, because one whose commit has timed
 * out must be replaced, and a channel keeps its producer for life.
 */
final class Transactions implements AutoCloseable {

    private final String cluster;
    private final Producer<String, byte[]> producer;

    Transactions(BusAddress bus) {
        Map<String, Object> config = bus.clientConfig();
        config.put(ProducerConfig.TRANSACTIONAL_ID_CONFIG, Topic.prefix(bus.cluster()) + "engine");
        config.put(ProducerConfig.CLIENT_ID_CONFIG, "corewarden-engine");
        config.put(ProducerConfig.MAX_BLOCK_MS_CONFIG, 15_000);
        this.cluster = bus.cluster();
        this.producer = new KafkaProducer<>(config, new StringSerializer(), new ByteArraySerializer());
    }

    /** Fences every earlier engine, and gives the offset on engine-state that all their writes lie before. */
    long takeOver(String identity) throws InterruptedException {
        producer.initTransactions();
        producer.beginTransaction();
        Future<RecordMetadata> written =
                producer.send(mark(Feed.TAKEOVER, identity).toRecord(cluster));
        producer.commitTransaction();
        try {
            return written.get().offset();
        } catch (ExecutionException e) {
            throw new KafkaException(e.getCause());
        }
    }

    /** Its last record bears {@code id}, by which a later reader knows that it went through. */
    @SuppressWarnings("FutureReturnValueIgnored") // The commit fails if any send did.
    void commit(String id, List<Message> messages) {
        producer.beginTransaction();
        messages.forEach(message -> producer.send(message.toRecord(cluster)));
        producer.send(mark(Feed.COMMIT, id).toRecord(cluster));
        producer.commitTransaction();
    }

    private static Message mark(String key, String value) {
        return new Message(Topic.ENGINE_STATE, key, new byte[] {'{', '}'}, Map.of(key, value));
    }

    @Override
    public void close() {
        producer.close(Duration.ZERO);
    }
}
