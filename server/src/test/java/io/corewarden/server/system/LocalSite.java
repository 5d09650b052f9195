package io.corewarden.server.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.corewarden.bus.BusAddress;
import io.corewarden.bus.Message;
import io.corewarden.bus.Topic;
import io.corewarden.bus.json.Json;
import io.corewarden.server.bus.TopicReader;
import io.corewarden.server.config.Endpoint;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.awaitility.core.ConditionFactory;

/** A site on loopback whose roles run as processes of their own. Closing it kills them. */
final class LocalSite implements AutoCloseable {

    private final Path configuration;
    private final List<Program> programs = new ArrayList<>();
    private final Map<String, Endpoint> health = new HashMap<>();
    private final HttpClient http = HttpClient.newHttpClient();

    LocalSite(Path directory) {
        this.configuration = directory.resolve("corewarden.yaml");
    }

    static ConditionFactory eventually() {
        return await().atMost(Program.PATIENCE).pollInterval(Duration.ofMillis(500));
    }

    static <T> List<T> read(BusAddress bus, Topic topic, Class<T> type) throws Exception {
        List<T> records = new ArrayList<>();
        for (Message message : TopicReader.readAll(bus, topic)) {
            records.add(Json.read(message, type));
        }
        return records;
    }

    Path configure(String yaml) throws IOException {
        return Files.writeString(configuration, "data-dir: data\n" + yaml);
    }

    /** A process started again under the same name has the same health address, as after a real restart. */
    Program start(String name, String roles) throws IOException {
        Endpoint address = health.computeIfAbsent(name, key -> Endpoint.freeOnLoopback());
        return adopt(
                Program.start(name, "server", "--config=" + configuration, "--roles=" + roles, "--http=" + address));
    }

    Program startReady(String name, String roles) throws IOException {
        Program program = start(name, roles).awaitText("Running ");
        eventually()
                .ignoreExceptions()
                .untilAsserted(() -> assertThat(health(name).statusCode())
                        .as(health(name).body())
                        .isEqualTo(200));
        return program;
    }

    Program adopt(Program program) {
        programs.add(program);
        return program;
    }

    HttpResponse<String> health(String name) throws IOException, InterruptedException {
        URI uri = URI.create("http://" + health.get(name) + "/q/health");
        return http.send(HttpRequest.newBuilder(uri).build(), HttpResponse.BodyHandlers.ofString());
    }

    @Override
    public void close() {
        programs.forEach(Program::close);
    }
}
