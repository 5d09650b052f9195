package io.corewarden.benchmarks.agent;

import static io.corewarden.benchmarks.agent.Checks.await;
import static io.corewarden.benchmarks.agent.Checks.require;

import io.corewarden.benchmarks.Bench;
import io.corewarden.bus.Topic;
import io.corewarden.bus.proto.NodeSample;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.kafka.common.record.MemoryRecords;
import org.apache.kafka.common.record.Record;
import org.apache.kafka.common.record.RecordBatch;

/** The packaged server in its broker role, with TLS. */
final class Broker implements AutoCloseable {

    /** @param bytes of its compressed batch, with Kafka's header, the key and the signature */
    record Stored(NodeSample sample, int bytes) {}

    private final Bench bench;
    private final Path data;
    private final Path configuration;
    private final Path log;
    private final Process server;

    /** Returns at once, so that the load can start meanwhile. */
    Broker(Bench bench) throws IOException {
        this.bench = bench;
        data = bench.scratch().resolve("data");
        log = bench.scratch().resolve("broker.log");
        configuration = Files.writeString(bench.scratch().resolve("corewarden.yaml"), """
                data-dir: '%s'
                bus: {listen: "0.0.0.0:9092", advertise: 127.0.0.1}
                """.formatted(data));
        server = corewarden("server", "--roles", "broker");
    }

    /** The credential for all the agents, which is made when it is first asked for. */
    Path credential() throws IOException, InterruptedException {
        Path credential = bench.scratch().resolve("agent.credential");
        if (!Files.exists(credential)) {
            await("the broker runs", () -> {
                require(server.isAlive(), "The broker ended. See " + log);
                return Files.readString(log).contains("Running broker");
            });
            require(corewarden("enroll", "--out", credential.toString()).waitFor() == 0, "No credential. See " + log);
            require(Files.readString(credential).contains("SASL_SSL"), "The broker does not use TLS");
        }
        return credential;
    }

    /** Read from the broker's files, which hold each batch as it came over the wire. */
    List<Stored> samplesOf(String node) throws IOException {
        List<Stored> samples = new ArrayList<>();
        for (Path segment : segments()) {
            MemoryRecords records = MemoryRecords.readableRecords(ByteBuffer.wrap(Files.readAllBytes(segment)));
            for (RecordBatch batch : records.batches()) {
                for (Record record : batch) {
                    NodeSample sample = record.hasValue() ? NodeSample.parseFrom(record.value()) : null;
                    if (sample != null && sample.getNode().equals(node)) {
                        samples.add(new Stored(sample, batch.sizeInBytes()));
                    }
                }
            }
        }
        return samples;
    }

    private List<Path> segments() throws IOException {
        List<Path> segments = new ArrayList<>();
        for (Path partition : list(data.resolve("bus/log"))) {
            if (String.valueOf(partition.getFileName()).startsWith(Topic.SAMPLES.nameIn("default") + "-")) {
                segments.addAll(list(partition));
            }
        }
        segments.removeIf(file -> !file.toString().endsWith(".log"));
        return segments;
    }

    private static List<Path> list(Path directory) throws IOException {
        try (Stream<Path> files = Files.list(directory)) {
            return files.sorted().toList();
        }
    }

    private Process corewarden(String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(arguments));
        command.add(0, bench.checkout().resolve("corewarden").toString());
        command.addAll(List.of("--config", configuration.toString()));
        ProcessBuilder builder =
                new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(Redirect.appendTo(log.toFile()));
        builder.environment().put("COREWARDEN_NO_BUILD", "1");
        return builder.start();
    }

    @Override
    public void close() {
        server.destroyForcibly().onExit().join();
    }
}
