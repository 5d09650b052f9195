package io.corewarden.benchmarks.pipeline;

import io.corewarden.benchmarks.Bench;
import io.corewarden.bus.BusAddress;
import io.corewarden.bus.Credential;
import io.corewarden.bus.sample.SampleKey;
import io.corewarden.bus.sample.SigningSecrets;
import io.corewarden.server.bus.Bus;
import io.corewarden.server.config.Endpoint;
import io.corewarden.server.config.Host;
import io.corewarden.server.config.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** A configuration, and the packaged product run on it through the launcher. Closing it kills what it started. */
final class Installation implements AutoCloseable {

    /** The embedded broker's default. */
    static final int PARTITIONS = 4;

    /** The product's jars bring a log manager, which complains unless it is named. */
    static final String LOGGING = "-Djava.util.logging.manager=org.jboss.logmanager.LogManager";

    private final Bench bench;
    private final String cluster;
    private final Path configuration;
    private final List<Process> started = new ArrayList<>();

    /** All of a benchmark's installations share one data directory, and so one broker. */
    Installation(Bench bench, String cluster, String yaml) throws IOException {
        this.bench = bench;
        this.cluster = cluster;
        this.configuration = Files.writeString(
                bench.scratch().resolve(cluster + ".yaml"), "cluster: " + cluster + "\ndata-dir: data\n" + yaml);
    }

    static String onLoopback() {
        return "bus: {listen: '" + Endpoint.freeOnLoopback() + "'}\n";
    }

    /** Does not wait for it. Options in the benchmark's own COREWARDEN_JAVA_OPTS replace the given ones. */
    Server start(String roles, String javaOptions) throws IOException {
        Endpoint http = Endpoint.freeOnLoopback();
        String options = Objects.requireNonNullElse(System.getenv("COREWARDEN_JAVA_OPTS"), javaOptions);
        Path log = bench.scratch().resolve(cluster + "-" + started.size() + ".log");
        return new Server(launch(log, options, "server", "--roles=" + roles, "--http=" + http), http, log);
    }

    /** As the services reach it. */
    BusAddress bus() {
        return Bus.connect(Site.read(configuration, Host.current()));
    }

    /** As a fleet of agents reaches it. */
    BusAddress enroll() throws IOException, InterruptedException {
        Path credential = bench.scratch().resolve("fleet.credential");
        Path log = bench.scratch().resolve("enroll.log");
        if (launch(log, "", "enroll", "--out=" + credential).waitFor() != 0) {
            throw new IllegalStateException(Files.readString(log));
        }
        return Credential.read(credential).bus();
    }

    /** A key of its own for each node. */
    List<SampleKey> keys(Cluster nodes) throws IOException {
        SigningSecrets secrets = SigningSecrets.read(data().resolve("bus/signing.secret"));
        return IntStream.range(0, nodes.nodes())
                .mapToObj(node -> secrets.keyFor(cluster, Cluster.name(node)))
                .toList();
    }

    String consoleToken() throws IOException {
        return Files.readString(data().resolve("console/first-token")).strip();
    }

    private Path data() {
        return bench.scratch().resolve("data");
    }

    private Process launch(Path log, String javaOptions, String... arguments) throws IOException {
        List<String> command =
                new ArrayList<>(List.of(bench.checkout().resolve("corewarden").toString()));
        command.addAll(List.of(arguments));
        command.add("--config=" + configuration);
        ProcessBuilder builder =
                new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile());
        builder.environment().put("COREWARDEN_NO_BUILD", "1");
        builder.environment().put("COREWARDEN_JAVA_OPTS", javaOptions);
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        Process process = builder.start();
        started.add(process);
        return process;
    }

    @Override
    public void close() {
        started.stream()
                .filter(Process::isAlive)
                .forEach(process -> process.destroyForcibly().onExit().join());
    }
}
