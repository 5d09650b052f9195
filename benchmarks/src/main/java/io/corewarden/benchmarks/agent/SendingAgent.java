package io.corewarden.benchmarks.agent;

import static io.corewarden.benchmarks.agent.Checks.await;
import static io.corewarden.benchmarks.agent.Checks.require;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.corewarden.benchmarks.Bench;
import io.corewarden.bus.proto.NodeSample;
import io.corewarden.server.config.Endpoint;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** The checkout's agent, started by its own script, sending to the broker and serving its metrics. */
record SendingAgent(Contender contender, Broker broker, String name, Endpoint metrics) {

    /** The agent's default. */
    static final Duration INTERVAL = Duration.ofSeconds(5);

    /** Prometheus is commonly set to 15 s. */
    static final int SWEEPS_PER_SCRAPE = 3;

    static Path launcher(Bench bench) {
        return bench.checkout().resolve("node-agent/target/corewarden-agent");
    }

    /** @param prefix a command to start it through */
    static SendingAgent start(Bench bench, Node node, String name, Broker broker, Duration interval, String... prefix)
            throws IOException, InterruptedException {
        Endpoint metrics = Endpoint.freeOnLoopback();
        List<Object> command = new ArrayList<>(List.of(prefix));
        command.addAll(List.of(launcher(bench), "--credential", broker.credential(), "--node", name));
        command.addAll(List.of("--interval", interval.toMillis() + "ms", "--metrics", metrics));
        return new SendingAgent(node.startMeasured(name, command), broker, name, metrics);
    }

    static String get(Endpoint metrics) throws IOException {
        try (InputStream in =
                URI.create("http://" + metrics + "/metrics").toURL().openStream()) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }

    void awaitFirstSample() throws IOException, InterruptedException {
        await("the agent sends", () -> {
            require(contender.process().isAlive(), "The agent ended. See " + contender.log());
            return Files.readString(contender.log()).contains("Sending samples");
        });
    }

    void scrape() throws IOException {
        get(metrics);
    }

    double metric(String metric) throws IOException {
        String prefix = "corewarden_agent_" + metric + " ";
        return get(metrics)
                .lines()
                .filter(line -> line.startsWith(prefix))
                .mapToDouble(line -> Double.parseDouble(line.substring(prefix.length())))
                .findFirst()
                .orElseThrow();
    }

    List<NodeSample> samples() throws IOException {
        return broker.samplesOf(name).stream().map(Broker.Stored::sample).toList();
    }

    /** Insists that it sent at least so many samples, lost none, and saw the whole crowd in each. */
    void check(Crowd crowd, int sweeps) throws IOException, InterruptedException {
        await("the agent has sent " + sweeps + " samples", () -> metric("samples_sent_total") >= sweeps);
        crowd.checkSeenIn(samples());
        require(
                metric("sweeps_lost_total") + metric("samples_dropped_total") == 0,
                "The agent lost samples. See " + contender.log());
    }
}
