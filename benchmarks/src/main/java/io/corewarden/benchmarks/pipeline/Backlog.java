package io.corewarden.benchmarks.pipeline;

import io.corewarden.bus.BusAddress;
import io.corewarden.bus.Topic;
import io.corewarden.bus.proto.Claim;
import io.corewarden.bus.proto.NodeSample;
import io.corewarden.bus.sample.SampleKey;
import io.corewarden.bus.sample.Samples;
import io.corewarden.bus.state.Allocation;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.config.TopicConfig;

/**
 * Writes minutes of a cluster's samples and allocations in seconds, each with the stamp that it would have had. So an
 * aggregator can be run flat out, and two can be given the very same input.
 */
final class Backlog {

    private static final int IN_FLIGHT = 100;

    private final Cluster cluster;
    private final BusAddress bus;
    private final List<SampleKey> keys;
    private final int samplesABatch;
    private final Map<Integer, List<Line.Stamped>> unsent = new HashMap<>();
    private boolean announced;
    private long round;
    private double cpuSeconds;
    private double openCpuSeconds;

    /** Agents send one sample a batch. More are written much sooner, and cost their reader less. */
    Backlog(Cluster cluster, Installation site, int samplesABatch) throws Exception {
        this.samplesABatch = samplesABatch;
        this.cluster = cluster;
        this.bus = site.bus();
        this.keys = site.keys(cluster);
    }

    /** It began a quarter of an hour ago, 45 s into a minute, so that its first roll-up is due after 30 s. */
    static Cluster cluster(int nodes) {
        return new Cluster(nodes, (System.currentTimeMillis() / 60_000 - 15) * 60_000 + 45_000, 5000);
    }

    /**
     * Grants at once every job of the first rounds, in place of all later allocations. Kafka keeps no order between two
     * topics, so otherwise chance decides whether a new job is charged in its first window, or is pending until its next.
     */
    void announce(int rounds) throws Exception {
        stampBy("CreateTime");
        try (Line line = new Dialler(bus).dial()) {
            for (int node = 0; node < cluster.nodes(); node++) {
                Allocation first = cluster.allocation(node, cluster.dueMillis(node, 0));
                Set<Allocation.Grant> grants = new LinkedHashSet<>(first.grants());
                grants.addAll(cluster.allocation(node, cluster.dueMillis(node, rounds))
                        .grants());
                send(line, new Allocation(first.node(), first.cpus(), 0, List.copyOf(grants)), cluster.beganMillis());
                line.awaitAnswers(IN_FLIGHT);
            }
            line.awaitAnswers(0);
        }
        announced = true;
    }

    /** Adds each node's next samples. */
    void write(int rounds) throws Exception {
        stampBy("CreateTime");
        try (Line line = new Dialler(bus).dial()) {
            for (long end = round + rounds; round < end; round++) {
                openCpuSeconds = 0;
                for (int node = 0; node < cluster.nodes(); node++) {
                    writeNext(line, node);
                    line.awaitAnswers(IN_FLIGHT);
                }
                sendBatches(line, 1);
            }
            line.awaitAnswers(0);
        }
        stampBy("LogAppendTime");
    }

    /** What jobs used in the windows that are closed, if the last round closed one. */
    double closedCpuSeconds() {
        return cpuSeconds - openCpuSeconds;
    }

    private void writeNext(Line line, int node) throws Exception {
        long due = cluster.dueMillis(node, round);
        Allocation allocation = cluster.allocation(node, due);
        // The executor writes one when it changes, and once a minute.
        if (!announced
                && (round % 12 == 0 || !allocation.equals(cluster.allocation(node, due - cluster.intervalMillis())))) {
            send(line, allocation, due - 1);
        }
        NodeSample sample = cluster.sample(node, round, slot -> false);
        ProducerRecord<String, byte[]> record =
                keys.get(node).record(bus.cluster(), Samples.message(sample), Installation.PARTITIONS, due);
        unsent.computeIfAbsent(record.partition(), partition -> new ArrayList<>())
                .add(new Line.Stamped(record, due));
        sendBatches(line, samplesABatch);
        double used = sample.getClaimsList().stream()
                        .filter(claim -> !claim.getJob().isEmpty())
                        .mapToLong(Claim::getUsedMicros)
                        .sum()
                / 1e6;
        cpuSeconds += used;
        openCpuSeconds += used * (due % cluster.intervalMillis()) / cluster.intervalMillis();
    }

    private void sendBatches(Line line, int atLeast) throws IOException {
        for (List<Line.Stamped> batch : unsent.values()) {
            if (batch.size() >= atLeast) {
                line.send(batch);
                batch.clear();
            }
        }
    }

    private void send(Line line, Allocation allocation, long millis) throws IOException {
        String key = allocation.node();
        int partition = SampleKey.partitionOf(key, Installation.PARTITIONS);
        line.send(
                new ProducerRecord<>(
                        bus.name(Topic.ALLOCATIONS),
                        partition,
                        key,
                        allocation.toMessage().value()),
                millis);
    }

    private void stampBy(String clock) throws Exception {
        try (Admin admin = Admin.create(bus.clientConfig())) {
            set(admin, Topic.SAMPLES, TopicConfig.MESSAGE_TIMESTAMP_TYPE_CONFIG, clock);
            set(admin, Topic.ALLOCATIONS, TopicConfig.MESSAGE_TIMESTAMP_TYPE_CONFIG, clock);
            // The broker shows a change a moment before it obeys it, but never a later change.
            set(admin, Topic.SAMPLES, TopicConfig.FILE_DELETE_DELAY_MS_CONFIG, Long.toString(clock.length()));
        }
    }

    private void set(Admin admin, Topic topic, String key, String value) throws Exception {
        ConfigResource resource = new ConfigResource(ConfigResource.Type.TOPIC, bus.name(topic));
        AlterConfigOp change = new AlterConfigOp(new ConfigEntry(key, value), AlterConfigOp.OpType.SET);
        admin.incrementalAlterConfigs(Map.of(resource, List.of(change))).all().get();
        Waiting.until(
                "the broker has the new setting",
                () -> admin.describeConfigs(List.of(resource)).all().get().values().stream()
                        .allMatch(config -> value.equals(config.get(key).value())));
    }
}
