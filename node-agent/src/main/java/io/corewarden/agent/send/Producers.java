package io.corewarden.agent.send;

import io.corewarden.bus.BusAddress;
import java.time.Duration;
import java.util.Map;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** The Kafka producer, set up to be small and to give up early: the backlog does the waiting. */
public final class Producers {

    private Producers() {}

    /**
     * Finds what is wrong with a credential's settings and will not mend by itself.
     *
     * @throws IllegalArgumentException with the cause
     */
    public static void check(BusAddress bus) {
        try {
            open(bus).close(Duration.ZERO);
        } catch (KafkaException e) {
            if (Trouble.of(e) != Trouble.NO_ADDRESS) {
                throw new IllegalArgumentException(Trouble.detail(e), e);
            }
        }
    }

    static Producer<String, byte[]> open(BusAddress bus) {
        return new KafkaProducer<>(config(bus), new StringSerializer(), new ByteArraySerializer());
    }

    private static Map<String, Object> config(BusAddress bus) {
        Map<String, Object> config = bus.clientConfig();
        config.putIfAbsent(ProducerConfig.CLIENT_ID_CONFIG, "corewarden-agent");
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
