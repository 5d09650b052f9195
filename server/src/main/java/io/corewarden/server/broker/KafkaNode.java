package io.corewarden.server.broker;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.corewarden.server.bus.BusException;
import io.corewarden.server.bus.Failures;
import io.corewarden.server.config.Endpoint;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import kafka.server.BrokerServer;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.security.authenticator.CredentialCache;
import org.apache.kafka.common.security.scram.ScramCredential;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.metadata.storage.Formatter;
import org.apache.kafka.server.common.MetadataVersion;

/** One small Kafka in this JVM, both broker and controller. Its listeners and its security are the caller's. */
final class KafkaNode implements AutoCloseable {

    static final String CONTROLLER = "CONTROLLER";

    private static final int ID = 1;
    private static final int MIB = 1 << 20;

    private final KafkaRaftServer server;

    private KafkaNode(KafkaRaftServer server) {
        this.server = server;
    }

    /** The controller's port is stored nowhere, so it may differ from one start to the next. */
    static KafkaNode start(Path log, Endpoint controller, Map<String, String> listeners) {
        return start(log, controller, listeners, () -> {});
    }

    static KafkaNode start(Path log, Endpoint controller, Map<String, String> listeners, Runnable beforeHalt) {
        Properties properties = sizedForOneSite();
        properties.put("process.roles", "broker,controller");
        properties.put("node.id", String.valueOf(ID));
        properties.put("controller.quorum.voters", ID + "@" + controller);
        properties.put("controller.listener.names", CONTROLLER);
        properties.put("log.dirs", log.toString());
        properties.put("auto.create.topics.enable", "false");
        properties.putAll(listeners);
        try (StartupErrors errors = StartupErrors.watch(log.toString(), beforeHalt)) {
            try {
                if (Files.notExists(log.resolve("meta.properties"))) {
                    format(log.toString());
                }
                return run(new KafkaRaftServer(KafkaConfig.fromProps(properties, false), Time.SYSTEM));
            } catch (Exception e) {
                throw new BusException(errors.explain(Failures.reason(e)), e);
            }
        }
    }

    private static KafkaNode run(KafkaRaftServer server) {
        boolean started = false;
        try {
            server.startup();
            started = true;
            return new KafkaNode(server);
        } finally {
            if (!started) {
                server.shutdown();
            }
        }
    }

    private static void format(String log) throws Exception {
        new Formatter()
                .setPrintStream(new PrintStream(OutputStream.nullOutputStream(), false, UTF_8))
                .setNodeId(ID)
                .setClusterId(Uuid.randomUuid().toString())
                .addDirectory(log)
                .setMetadataLogDirectory(log)
                .setControllerListenerName(CONTROLLER)
                .setReleaseVersion(MetadataVersion.latestProduction())
                .run();
    }

    private static Properties sizedForOneSite() {
        Properties properties = new Properties();
        for (String key : new String[] {
            "offsets.topic.replication.factor",
            "offsets.topic.num.partitions",
            "transaction.state.log.replication.factor",
            "transaction.state.log.min.isr",
            "transaction.state.log.num.partitions",
            "num.network.threads",
            "num.recovery.threads.per.data.dir",
            "group.coordinator.threads"
        }) {
            properties.put(key, "1");
        }
        properties.put("num.io.threads", "2");
        properties.put("background.threads", "2");
        // After a restart every agent comes back at once.
        properties.put("socket.listen.backlog.size", "1024");
        properties.put("group.initial.rebalance.delay.ms", "0");
        // What a killed aggregator left open holds up every reader until it is aborted.
        properties.put("transaction.abort.timed.out.transaction.cleanup.interval.ms", "2000");
        properties.put("log.cleaner.dedupe.buffer.size", String.valueOf(8 * MIB));
        properties.put("log.index.size.max.bytes", String.valueOf(MIB));
        // The open segment is never compacted, and is read whole at each start.
        properties.put("offsets.topic.segment.bytes", String.valueOf(8 * MIB));
        properties.put("transaction.state.log.segment.bytes", String.valueOf(8 * MIB));
        // Streams' changelogs take this; Kafka's 1 GiB would keep weeks of dead state.
        properties.put("log.segment.bytes", String.valueOf(32 * MIB));
        // The heap is small, and Kafka sets aside as much as a request says that it will bring.
        properties.put("socket.request.max.bytes", String.valueOf(8 * MIB));
        properties.put("sasl.server.max.receive.size", "16384");
        properties.put("fetch.max.bytes", String.valueOf(8 * MIB));
        // Else the controller syncs an empty record to disk twice a second.
        properties.put("metadata.max.idle.interval.ms", "0");
        properties.put("metric.reporters", "");
        return properties;
    }

    /** The users' stored keys, kept up to date. Kafka hands them to its own SCRAM alone, and has no getter. */
    CredentialCache.Cache<ScramCredential> scramKeys(String mechanism) {
        try {
            Field field = KafkaRaftServer.class.getDeclaredField("broker");
            field.setAccessible(true);
            BrokerServer broker = (BrokerServer) ((scala.Option<?>) field.get(server)).get();
            return broker.credentialProvider().credentialCache.cache(mechanism, ScramCredential.class);
        } catch (ReflectiveOperationException e) {
            throw new BusException(
                    "this Kafka is not the one that the server was built for. Build the server again.", e);
        }
    }

    @Override
    public void close() {
        server.shutdown();
        server.awaitShutdown();
    }
}
