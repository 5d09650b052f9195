package io.corewarden.agent.link;

import io.corewarden.bus.BusAddress;
import io.corewarden.bus.Message;
import io.corewarden.bus.Topic;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** Kafka's producer, which knows every kind of login. It is set up to be small and to give up early. */
public final class ProducerLink implements Link {

    private final BusAddress bus;
    private final Producer<String, byte[]> producer;

    public ProducerLink(BusAddress bus, Producer<String, byte[]> producer) {
        this.bus = bus;
        this.producer = producer;
    }

    static Link open(BusAddress bus) {
        return new ProducerLink(
                bus, new KafkaProducer<>(config(bus), new StringSerializer(), new ByteArraySerializer()));
    }

    @Override
    public int partitions() {
        return producer.partitionsFor(bus.name(Topic.SAMPLES)).size();
    }

    @Override
    public long append(Message message, int partition) throws IOException, InterruptedException {
        try {
            return producer.send(message.toRecord(bus.cluster(), partition))
                    .get()
                    .timestamp();
        } catch (ExecutionException e) {
            throw new IOException(e);
        }
    }

    @Override
    public void close() {
        producer.close(Duration.ZERO);
    }

    private static Map<String, Object> config(BusAddress bus) {
        Map<String, Object> config = bus.clientConfig();
        config.putIfAbsent(ProducerConfig.CLIENT_ID_CONFIG, Dialer.CLIENT_ID);
        config.put(ProducerConfig.COMPRESSION_TYPE_CONFIG, "lz4");
        config.put(ProducerConfig.ACKS_CONFIG, "all");
        // One record is in flight at a time, which keeps order, and the aggregator drops repeats.
        config.put(ProducerConfig.ENABLE_IDEMPOTENCE_CONFIG, false);
        config.put(ProducerConfig.MAX_IN_FLIGHT_REQUESTS_PER_CONNECTION, 1);
        config.put(ProducerConfig.LINGER_MS_CONFIG, 0);
        // Time inside the producer is missing from held_millis, so it must be short.
        config.put(ProducerConfig.DELIVERY_TIMEOUT_MS_CONFIG, 10_000);
        config.put(ProducerConfig.REQUEST_TIMEOUT_MS_CONFIG, 8_000);
        config.put(ProducerConfig.MAX_BLOCK_MS_CONFIG, 10_000);
        config.put(ProducerConfig.BUFFER_MEMORY_CONFIG, 1 << 20);
        config.put(ProducerConfig.METRIC_REPORTER_CLASSES_CONFIG, "");
        config.put(ProducerConfig.ENABLE_METRICS_PUSH_CONFIG, false);
        return config;
    }
}
