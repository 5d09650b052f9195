package io.corewarden.bus;

import java.time.Duration;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.StringDeserializer;

/** Consumers that only look: they read what is committed, join no group, and leave no trace on the broker. */
public final class Readers {
    public static final Duration POLL = Duration.ofMillis(200);

    private static final Duration ANSWER_TIME = Duration.ofSeconds(30);

    private Readers() {}

    public static KafkaConsumer<String, byte[]> open(BusAddress bus) {
        return open(bus, POLL);
    }

    /** The broker holds a fetch open for up to {@code quiet}, until there is something to read. */
    public static KafkaConsumer<String, byte[]> open(BusAddress bus, Duration quiet) {
        Map<String, Object> config = bus.clientConfig();
        config.remove(ConsumerConfig.GROUP_ID_CONFIG);
        config.put(ConsumerConfig.ISOLATION_LEVEL_CONFIG, "read_committed");
        config.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest");
        config.put(ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG, false);
        config.put(ConsumerConfig.FETCH_MAX_BYTES_CONFIG, 4 * Topic.MAX_RECORD_BYTES);
        // The next question waits behind a fetch that is held open.
        config.put(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, (int) quiet.toMillis());
        config.put(ConsumerConfig.DEFAULT_API_TIMEOUT_MS_CONFIG, (int) ANSWER_TIME.toMillis());
        config.put(ConsumerConfig.METRIC_REPORTER_CLASSES_CONFIG, "");
        config.put(ConsumerConfig.ENABLE_METRICS_PUSH_CONFIG, false);
        return new KafkaConsumer<>(config, new StringDeserializer(), new ByteArrayDeserializer());
    }
}
