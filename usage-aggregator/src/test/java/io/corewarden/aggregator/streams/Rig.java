package io.corewarden.aggregator.streams;

import io.corewarden.aggregator.AggregatorSettings;
import io.corewarden.bus.Message;
import io.corewarden.bus.Topic;
import io.corewarden.bus.UnreadableRecordException;
import io.corewarden.bus.json.Json;
import io.corewarden.bus.proto.Claim;
import io.corewarden.bus.proto.Evidence;
import io.corewarden.bus.proto.NodeSample;
import io.corewarden.bus.proto.Topology;
import io.corewarden.bus.sample.SampleChecks;
import io.corewarden.bus.sample.Samples;
import io.corewarden.bus.state.Allocation;
import io.corewarden.bus.usage.NodeUsage;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.streams.TopologyTestDriver;
import org.apache.kafka.streams.test.TestRecord;

/** The real topology, with its stores and encodings, on a broker clock that counts seconds from a whole minute. */
final class Rig implements AutoCloseable {

    static final Instant ZERO = Instant.parse("2026-01-05T10:00:00Z");
    static final int ALICE = 1001;
    static final int BOB = 1002;

    private final TopologyTestDriver driver;

    Rig() {
        this(AggregatorSettings.DEFAULTS);
    }

    Rig(AggregatorSettings settings) {
        Properties config = new Properties();
        config.putAll(UsageTopology.CONFIG);
        driver = new TopologyTestDriver(UsageTopology.build("lab", settings, SampleChecks.NONE), config);
    }

    static Allocation.Grant grant(String job, String run, int uid, int cpus) {
        return new Allocation.Grant(job, run, job, name(uid), (long) uid, cpus);
    }

    /** Five seconds at {@code cpus}. */
    static Claim.Builder claim(String job, int uid, double cpus) {
        return Claim.newBuilder()
                .setJob(job)
                .setUid(uid)
                .setUser(name(uid))
                .setEvidence(job.isEmpty() ? Evidence.EVIDENCE_NONE : Evidence.EVIDENCE_CGROUP)
                .setUsedMicros(Math.round(cpus * 5e6))
                .setDemandMicros(Math.round(cpus * 5e6));
    }

    /** The five seconds that end at {@code second}, on a node of 8 one-thread cores. */
    static NodeSample.Builder sample(String node, int second, Claim.Builder... claims) {
        NodeSample.Builder sample = NodeSample.newBuilder()
                .setFormat(Samples.FORMAT)
                .setNode(node)
                .setBootId("boot")
                .setUptimeMillis(1_000_000 + second * 1000L)
                .setElapsedMillis(5000)
                .setTopology(Topology.newBuilder().setOnlineThreads(8).setCores(8));
        for (Claim.Builder claim : claims) {
            sample.addClaims(claim);
        }
        return sample;
    }

    private static String name(int uid) {
        return switch (uid) {
            case ALICE -> "alice";
            case BOB -> "bob";
            default -> "root";
        };
    }

    void allocate(int second, String node, Allocation.Grant... grants) {
        send(second, new Allocation(node, 8, 0, List.of(grants)).toMessage());
    }

    /** Sends on time a sample for each five seconds from {@code from} to {@code to}. */
    void run(String node, int from, int to, Claim.Builder... claims) {
        for (int second = from + 5; second <= to; second += 5) {
            send(second, sample(node, second, claims));
        }
    }

    void send(int second, NodeSample.Builder sample) {
        send(second, Samples.message(sample.build()));
    }

    void send(int second, Message message) {
        driver.createInputTopic(message.topic().nameIn("lab"), new StringSerializer(), new ByteArraySerializer())
                .pipeInput(new TestRecord<>(
                        message.key(), message.value(), message.toRecord("lab").headers(), ZERO.plusSeconds(second)));
    }

    List<NodeUsage> windows() {
        return read(Topic.NODE_USAGE, NodeUsage.class);
    }

    List<NodeUsage.Run> runs() {
        return windows().stream().flatMap(window -> window.runs().stream()).toList();
    }

    /** What was published since the last call. */
    <T> List<T> read(Topic topic, Class<T> type) {
        List<T> records = new ArrayList<>();
        for (byte[] value : driver.createOutputTopic(
                        topic.nameIn("lab"), new StringDeserializer(), new ByteArrayDeserializer())
                .readValuesToList()) {
            try {
                records.add(Json.read(value, type));
            } catch (UnreadableRecordException e) {
                throw new AssertionError(e);
            }
        }
        return records;
    }

    @Override
    public void close() {
        driver.close();
    }
}
