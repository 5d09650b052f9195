package io.corewarden.server.faults;

import io.corewarden.server.config.Endpoint;
import io.corewarden.server.system.Program;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.metadata.storage.Formatter;
import org.apache.kafka.server.common.MetadataVersion;

/** A site's own Kafka: three processes on loopback. A new topic gets one copy unless it asks for more, as by default. */
final class ThreeBrokers implements AutoCloseable {

    private static final int COUNT = 3;
    private static final String PROPERTIES = """
            process.roles=broker,controller
            node.id=%d
            log.dirs=%s
            listeners=PLAINTEXT://%s,CONTROLLER://%s
            controller.listener.names=CONTROLLER
            controller.quorum.voters=%s
            min.insync.replicas=2
            offsets.topic.num.partitions=3
            transaction.state.log.num.partitions=3
            auto.create.topics.enable=false
            log.cleaner.dedupe.buffer.size=8388608
            log.index.size.max.bytes=1048576
            """;

    private final List<Endpoint> clients =
            Stream.generate(FreePorts::next).limit(COUNT).toList();
    private final List<Program> brokers = new ArrayList<>();

    ThreeBrokers(Path directory) throws IOException {
        List<Endpoint> controllers =
                Stream.generate(FreePorts::next).limit(COUNT).toList();
        String voters = IntStream.range(0, COUNT)
                .mapToObj(id -> id + "@" + controllers.get(id))
                .collect(Collectors.joining(","));
        String cluster = Uuid.randomUuid().toString();
        for (int id = 0; id < COUNT; id++) {
            Path file = Files.writeString(
                    directory.resolve(id + ".properties"),
                    PROPERTIES.formatted(
                            id, directory.resolve("log" + id), clients.get(id), controllers.get(id), voters));
            brokers.add(new Program(
                    "kafka-" + id,
                    new ProcessBuilder(
                            Path.of(System.getProperty("java.home"), "bin", "java")
                                    .toString(),
                            "-Xmx256m",
                            "-XX:TieredStopAtLevel=1",
                            "-XX:+UseSerialGC",
                            "-cp",
                            System.getProperty("java.class.path"),
                            Node.class.getName(),
                            file.toString(),
                            cluster)));
        }
    }

    void awaitAll() {
        brokers.forEach(broker -> broker.awaitText(Node.STARTED));
    }

    String servers() {
        return clients.stream().map(Endpoint::toString).collect(Collectors.joining(","));
    }

    void kill(int id) {
        brokers.get(id).close();
    }

    @Override
    public void close() {
        brokers.forEach(Program::close);
    }

    /** One of them. */
    static final class Node {

        static final String STARTED = "This broker has started";

        private Node() {}

        public static void main(String[] arguments) throws Exception {
            Logger.getLogger("").setLevel(Level.WARNING);
            Properties properties = new Properties();
            try (Reader file = Files.newBufferedReader(Path.of(arguments[0]))) {
                properties.load(file);
            }
            String log = properties.getProperty("log.dirs");
            new Formatter()
                    .setNodeId(Integer.parseInt(properties.getProperty("node.id")))
                    .setClusterId(arguments[1])
                    .addDirectory(log)
                    .setMetadataLogDirectory(log)
                    .setControllerListenerName("CONTROLLER")
                    .setReleaseVersion(MetadataVersion.latestProduction())
                    .run();
            new KafkaRaftServer(KafkaConfig.fromProps(properties, false), Time.SYSTEM).startup();
            System.out.println(STARTED);
            // It ends with the test, however that ends.
            System.in.readAllBytes();
            Runtime.getRuntime().halt(0);
        }
    }
}
