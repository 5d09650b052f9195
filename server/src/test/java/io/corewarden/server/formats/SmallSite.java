package io.corewarden.server.formats;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.corewarden.bus.BusAddress;
import io.corewarden.bus.Credential;
import io.corewarden.bus.json.Json;
import io.corewarden.bus.proto.NodeSample;
import io.corewarden.bus.sample.Samples;
import io.corewarden.server.bus.Bus;
import io.corewarden.server.bus.Clients;
import io.corewarden.server.config.Endpoint;
import io.corewarden.server.config.Host;
import io.corewarden.server.config.Site;
import io.corewarden.server.system.Program;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.clients.producer.KafkaProducer;

/** The site that a release is recorded at, and opened at again: on new ports each time. Closing it kills its programs. */
final class SmallSite implements AutoCloseable {

    /** It is every release's configuration too, so it may only grow. */
    private static final String SETTINGS = """
            cluster: lab
            scheduler: slurm
            data-dir: data
            bus: {listen: "%s", partitions: 1}
            http: {listen: "%s"}
            usage: {window: 2s, roll-up: 4s}
            executor:
              poll-interval: 1s
              slurm: {bin-dir: "%s"}
            policies:
              overuse:
                mode: enforce
                steps: [{after: 0s, do: notify}, {after: 2s, do: suspend, for: 24h}, {after: 30d, do: terminate}]
                clear-after: 1h
              fair-share: {mode: enforce, wait: 1s, min-run: 1s}
              capacity: {mode: off}
            proposals:
              licences: {steps: [{after: 0s, do: notify}]}
            """;

    final Path directory;

    private final Path configuration;
    private final Endpoint broker = Endpoint.freeOnLoopback();
    private final Endpoint console = Endpoint.freeOnLoopback();
    private final HttpClient http = HttpClient.newHttpClient();
    private final List<Program> programs = new ArrayList<>();
    private KafkaProducer<String, byte[]> agents;

    SmallSite(Path directory, Path slurmCommands) throws IOException {
        this.directory = directory;
        this.configuration = Files.writeString(
                directory.resolve("corewarden.yaml"), SETTINGS.formatted(broker, console, slurmCommands));
    }

    /** {@code prefix} is the command that the product runs under, if any. */
    Program start(String name, List<String> prefix, String... arguments) throws IOException {
        List<String> words = new ArrayList<>(prefix);
        words.addAll(Program.corewarden(arguments));
        Program program = new Program(name, new ProcessBuilder(words).directory(directory.toFile()));
        programs.add(program);
        return program;
    }

    BusAddress bus() {
        return Bus.connect(Site.read(configuration, Host.current()));
    }

    Path fleetCredential() {
        return directory.resolve("fleet.credential");
    }

    /** Sends it as an agent would, with the fleet's login and key. */
    void send(NodeSample sample) throws Exception {
        Credential fleet = Credential.read(fleetCredential());
        if (agents == null) {
            agents = Clients.producer(Clients.with(fleet.bus(), "bootstrap.servers", broker.toString()));
        }
        agents.send(fleet.key().record("lab", Samples.message(sample), 1, System.currentTimeMillis()))
                .get();
    }

    JsonNode get(String route) throws Exception {
        return Json.read(ask(request("/api/v1" + route)), JsonNode.class);
    }

    void post(String route, String json) throws Exception {
        ask(request("/api/v1" + route)
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(json)));
    }

    /** The lines of the metrics, without the prefix that they all have. */
    List<String> metrics() throws Exception {
        return http.send(request("/q/metrics").build(), HttpResponse.BodyHandlers.ofLines())
                .body()
                .map(line -> line.replaceFirst("^corewarden_", ""))
                .toList();
    }

    private HttpRequest.Builder request(String path) throws IOException {
        String token =
                Files.readString(directory.resolve("data/console/first-token")).strip();
        return HttpRequest.newBuilder(URI.create("http://" + console + path))
                .header("Authorization", "Bearer " + token);
    }

    private byte[] ask(HttpRequest.Builder request) throws Exception {
        HttpResponse<byte[]> answer = http.send(request.build(), HttpResponse.BodyHandlers.ofByteArray());
        assertThat(answer.statusCode()).as("%s", answer).isEqualTo(200);
        return answer.body();
    }

    @Override
    public void close() {
        if (agents != null) {
            agents.close(Duration.ZERO);
        }
        programs.forEach(Program::close);
    }
}
