package io.corewarden.aggregator.streams;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Map.entry;

import io.corewarden.aggregator.AggregatorSettings;
import io.corewarden.bus.Message;
import io.corewarden.bus.Topic;
import io.corewarden.bus.sample.SampleChecks;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.kstream.Consumed;
import org.apache.kafka.streams.kstream.KStream;
import org.apache.kafka.streams.kstream.Named;
import org.apache.kafka.streams.kstream.Produced;
import org.apache.kafka.streams.kstream.Repartitioned;
import org.apache.kafka.streams.processor.api.Record;

/**
 * The aggregator as a Streams topology.
 *
 * <pre>
 * samples -----+                +--> node-usage, dead-letters
 *              +--> by node ----+
 * allocations -+                +--> by user --> job-usage, user-usage
 * </pre>
 *
 * Processes are summed per run before anything is regrouped, so only one small record for each run and
 * window crosses the broker again. Input is read as bytes, so a bad record cannot fail in a deserializer.
 */
public final class UsageTopology {

    /** The Streams settings that the topology's promises and its speed rest on. */
    public static final Map<String, String> CONFIG = Map.ofEntries(
            entry(StreamsConfig.PROCESSING_GUARANTEE_CONFIG, StreamsConfig.EXACTLY_ONCE_V2),
            // For state alone. Results are committed sooner, by PromptCommits.
            entry(StreamsConfig.COMMIT_INTERVAL_MS_CONFIG, "3000"),
            // A commit sends whatever waits, so until then a batch may as well fill.
            entry(StreamsConfig.producerPrefix("linger.ms"), "3000"),
            entry(StreamsConfig.producerPrefix("batch.size"), "65536"),
            entry(StreamsConfig.producerPrefix("compression.type"), "lz4"),
            // Samples come one by one, and each would otherwise be fetched by itself.
            entry(StreamsConfig.mainConsumerPrefix("fetch.min.bytes"), "131072"),
            entry(StreamsConfig.mainConsumerPrefix("fetch.max.wait.ms"), "500"),
            entry(StreamsConfig.POLL_MS_CONFIG, "500"),
            // A new process gets its partitions once it has copied their state: by default, two every ten minutes.
            entry(StreamsConfig.MAX_WARMUP_REPLICAS_CONFIG, "1024"),
            entry(StreamsConfig.PROBING_REBALANCE_INTERVAL_MS_CONFIG, "60000"));

    private static final Serde<Message> PUBLISHED =
            Serdes.serdeFrom((topic, message) -> message.value(), (topic, bytes) -> {
                throw new UnsupportedOperationException("the topology never reads " + topic);
            });

    private UsageTopology() {}

    public static String applicationId(String cluster) {
        return Topic.prefix(cluster) + "aggregator";
    }

    public static Topology build(String cluster, AggregatorSettings settings, SampleChecks checks) {
        StreamsBuilder builder = new StreamsBuilder()
                .addStateStore(NodeProcessor.NODES.builder())
                .addStateStore(NodeProcessor.GRANTS.builder())
                .addStateStore(RollUpProcessor.OPEN.builder())
                .addStateStore(RollUpProcessor.TOTALS.builder());

        KStream<String, Object> byNode = builder.stream(
                        List.of(Topic.SAMPLES.nameIn(cluster), Topic.ALLOCATIONS.nameIn(cluster)),
                        Consumed.with(Serdes.String(), Serdes.ByteArray()).withName("samples-and-allocations"))
                .process(
                        () -> new NodeProcessor(cluster, settings, checks),
                        Named.as("by-node"),
                        NodeProcessor.NODES.name(),
                        NodeProcessor.GRANTS.name());
        publish(only(Message.class, byNode), cluster, "node-results");

        KStream<String, Message> byUser = only(Handover.class, byNode)
                .repartition(Repartitioned.with(Serdes.String(), Stored.HANDOVER)
                        .withName("by-user")
                        .withStreamPartitioner((topic, user, handover, partitions) -> route(handover, partitions)))
                .process(
                        () -> new RollUpProcessor(settings),
                        Named.as("roll-up"),
                        RollUpProcessor.OPEN.name(),
                        RollUpProcessor.TOTALS.name());
        publish(byUser, cluster, "user-results");
        return builder.build();
    }

    /** Empty leaves a piece to the usual hash of its key. */
    private static Optional<Set<Integer>> route(Handover handover, int partitions) {
        return handover.piece() != null
                ? Optional.empty()
                : Optional.of(IntStream.range(0, partitions).boxed().collect(Collectors.toSet()));
    }

    private static <T> KStream<String, T> only(Class<T> type, KStream<String, Object> mixed) {
        return mixed.flatMapValues(
                value -> type.isInstance(value) ? List.of(type.cast(value)) : List.of(),
                Named.as("only-" + type.getSimpleName()));
    }

    private static void publish(KStream<String, Message> messages, String cluster, String name) {
        messages.process(PromptCommits::new, Named.as(name + "-commits"))
                .to(
                        (key, message, context) -> message.topic().nameIn(cluster),
                        Produced.with(Serdes.String(), PUBLISHED).withName(name));
    }

    static Record<String, Message> recordOf(Message message, long timestamp) {
        RecordHeaders headers = new RecordHeaders();
        message.headers().forEach((name, text) -> headers.add(name, text.getBytes(UTF_8)));
        return new Record<>(message.key(), message, timestamp, headers);
    }
}
