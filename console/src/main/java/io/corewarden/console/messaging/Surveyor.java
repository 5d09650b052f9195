package io.corewarden.console.messaging;

import io.corewarden.bus.BusAddress;
import io.corewarden.bus.Topic;
import io.corewarden.console.live.Survey;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.InterruptException;
import org.jspecify.annotations.Nullable;

/** Asks the broker about topics without reading them. Every method may throw {@link KafkaException}. */
public final class Surveyor implements AutoCloseable {
    private static final int ANSWER_MILLIS = 15_000;
    private static final Duration FOR_EVER = Duration.ofDays(36_500);

    private final BusAddress bus;
    private final Admin admin;

    public Surveyor(BusAddress bus) {
        this.bus = bus;
        Map<String, Object> config = bus.clientConfig();
        config.put(AdminClientConfig.DEFAULT_API_TIMEOUT_MS_CONFIG, ANSWER_MILLIS);
        config.put(AdminClientConfig.REQUEST_TIMEOUT_MS_CONFIG, ANSWER_MILLIS);
        config.put(AdminClientConfig.METRIC_REPORTER_CLASSES_CONFIG, "");
        admin = Admin.create(config);
    }

    public Survey survey() {
        return new Survey(lastWritten(Topic.SAMPLES), lastWritten(Topic.NODE_USAGE));
    }

    /** When the broker took the oldest record that it still has, or {@code now} if it has none. */
    Instant horizon(Topic topic, Instant now) {
        return times(topic, OffsetSpec.forTimestamp(0))
                .min(Comparator.naturalOrder())
                .orElse(now);
    }

    Duration retention(Topic topic) {
        ConfigResource resource = new ConfigResource(ConfigResource.Type.TOPIC, bus.name(topic));
        Config config = answer(admin.describeConfigs(List.of(resource)).all())
                .values()
                .iterator()
                .next();
        long millis = Long.parseLong(config.get(TopicConfig.RETENTION_MS_CONFIG).value());
        return millis < 0 || millis > FOR_EVER.toMillis() ? FOR_EVER : Duration.ofMillis(millis);
    }

    /** Its partitions, each with a name that a topic made anew under the same name would not share. */
    Map<TopicPartition, String> partitions(Topic topic) {
        TopicDescription found = answer(
                        admin.describeTopics(List.of(bus.name(topic))).allTopicNames())
                .values()
                .iterator()
                .next();
        return found.partitions().stream()
                .map(partition -> new TopicPartition(found.name(), partition.partition()))
                .collect(Collectors.toMap(Function.identity(), partition -> found.topicId() + "/" + partition));
    }

    private @Nullable Instant lastWritten(Topic topic) {
        return times(topic, OffsetSpec.maxTimestamp())
                .max(Comparator.naturalOrder())
                .orElse(null);
    }

    private Stream<Instant> times(Topic topic, OffsetSpec which) {
        Map<TopicPartition, OffsetSpec> question =
                partitions(topic).keySet().stream().collect(Collectors.toMap(Function.identity(), any -> which));
        return answer(admin.listOffsets(question).all()).values().stream()
                .filter(found -> found.timestamp() >= 0)
                .map(found -> Instant.ofEpochMilli(found.timestamp()));
    }

    private static <T> T answer(KafkaFuture<T> future) {
        try {
            return future.get();
        } catch (ExecutionException e) {
            throw new KafkaException(e.getCause());
        } catch (InterruptedException e) {
            throw new InterruptException(e);
        }
    }

    @Override
    public void close() {
        admin.close(Duration.ZERO);
    }
}
