package io.corewarden.benchmarks.pipeline;

import com.google.protobuf.InvalidProtocolBufferException;
import io.corewarden.aggregator.streams.UsageTopology;
import io.corewarden.benchmarks.Fork;
import io.corewarden.bus.BusAddress;
import io.corewarden.bus.Credential;
import io.corewarden.bus.Readers;
import io.corewarden.bus.proto.NodeSample;
import io.corewarden.bus.proto.ProcessSample;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.kstream.Consumed;
import org.apache.kafka.streams.kstream.Materialized;
import org.apache.kafka.streams.kstream.Produced;
import org.apache.kafka.streams.kstream.TimeWindows;

/**
 * What one would write first: a record for each process, summed in the DSL's windows, with its default store and cache
 * and our Streams settings. It does less than the aggregator: its input is already keyed by node and job, and it
 * checks no signature, joins no grant and rolls nothing up.
 */
public final class PlainTopology {

    static final String GROUP = "plain";
    static final String INPUT = "plain-processes";

    private static final String OUTPUT = "plain-usage";

    private final BusAddress bus;
    private final Path scratch;
    private long usedMillis;

    PlainTopology(BusAddress bus, Path scratch) {
        this.bus = bus;
        this.scratch = scratch;
    }

    /** Gives the number of records. */
    @SuppressWarnings("FutureReturnValueIgnored") // The check finds any that was lost.
    long write(Cluster cluster, int rounds) throws Exception {
        try (Admin admin = Admin.create(bus.clientConfig())) {
            admin.createTopics(List.of(
                            new NewTopic(INPUT, Installation.PARTITIONS, (short) 1),
                            new NewTopic(OUTPUT, 1, (short) 1)))
                    .all()
                    .get();
        }
        Map<String, Object> config = bus.clientConfig();
        config.putAll(Map.of("compression.type", "lz4", "batch.size", 65_536, "linger.ms", 100));
        try (KafkaProducer<String, byte[]> producer =
                new KafkaProducer<>(config, new StringSerializer(), new ByteArraySerializer())) {
            for (int round = 0; round < rounds; round++) {
                for (int node = 0; node < cluster.nodes(); node++) {
                    NodeSample sample = cluster.sample(node, round, slot -> false);
                    for (ProcessSample process : sample.getProcessesList()) {
                        String key = sample.getNode() + "/"
                                + sample.getClaims(process.getClaim()).getJob();
                        long time = cluster.dueMillis(node, round);
                        producer.send(new ProducerRecord<>(INPUT, null, time, key, process.toByteArray()));
                        usedMillis += process.getUsedMillis();
                    }
                }
            }
        }
        return (long) rounds * cluster.nodes() * Cluster.PROCESSES_A_NODE;
    }

    Process start(String javaOptions) throws IOException {
        Path credential =
                Files.writeString(scratch.resolve("plain.credential"), new Credential(bus, GROUP, null).toFileText());
        return new ProcessBuilder(
                        Fork.java(List.of(javaOptions.split(" ")), PlainTopology.class, credential.toString()))
                .redirectErrorStream(true)
                .redirectOutput(scratch.resolve("plain.log").toFile())
                .start();
    }

    void check() throws Exception {
        Map<String, Long> latest = new HashMap<>();
        try (KafkaConsumer<String, byte[]> consumer = Readers.open(bus)) {
            TopicPartition only = new TopicPartition(OUTPUT, 0);
            consumer.assign(List.of(only));
            Waiting.until("the plain topology's sums are right", () -> {
                do {
                    consumer.poll(Readers.POLL)
                            .forEach(sum -> latest.put(
                                    sum.key(), ByteBuffer.wrap(sum.value()).getLong()));
                } while (consumer.currentLag(only).orElse(1) > 0);
                return latest.values().stream().mapToLong(each -> each).sum() == usedMillis;
            });
        }
    }

    public static void main(String[] arguments) throws IOException {
        Path credential = Path.of(arguments[0]);
        StreamsBuilder builder = new StreamsBuilder();
        builder.stream(INPUT, Consumed.with(Serdes.String(), Serdes.ByteArray()))
                .groupByKey()
                .windowedBy(TimeWindows.ofSizeAndGrace(Duration.ofSeconds(15), Duration.ofSeconds(15)))
                .aggregate(
                        () -> 0L,
                        (key, process, sum) -> sum + usedMillis(process),
                        Materialized.with(Serdes.String(), Serdes.Long()))
                .toStream((window, sum) -> window.key() + "@" + window.window().start())
                .to(OUTPUT, Produced.with(Serdes.String(), Serdes.Long()));
        Properties config = new Properties();
        config.putAll(Credential.read(credential).bus().clientConfig());
        config.putAll(UsageTopology.CONFIG);
        config.put(StreamsConfig.APPLICATION_ID_CONFIG, GROUP);
        config.put(
                StreamsConfig.STATE_DIR_CONFIG, credential.resolveSibling(GROUP).toString());
        new KafkaStreams(builder.build(), config).start();
    }

    private static int usedMillis(byte[] process) {
        try {
            return ProcessSample.parseFrom(process).getUsedMillis();
        } catch (InvalidProtocolBufferException e) {
            throw new UncheckedIOException(e);
        }
    }
}
