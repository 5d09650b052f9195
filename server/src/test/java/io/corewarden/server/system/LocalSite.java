package io.corewarden.server.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.corewarden.bus.BusAddress;
import io.corewarden.bus.Message;
import io.corewarden.bus.Topic;
import io.corewarden.bus.json.Json;
import io.corewarden.console.access.Caller;
import io.corewarden.console.access.Token;
import io.corewarden.console.ask.Asker;
import io.corewarden.server.bus.TopicReader;
import io.corewarden.server.config.Endpoint;
import io.corewarden.server.config.Host;
import io.corewarden.server.config.Site;
import io.corewarden.server.run.TokenFiles;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.awaitility.core.ConditionFactory;

/** A site on loopback whose roles run as processes of their own. Closing it kills them. */
public final class LocalSite implements AutoCloseable {

    private final Path configuration;
    private final List<Program> programs = new ArrayList<>();
    private final Map<String, Endpoint> health = new HashMap<>();
    private final HttpClient http = HttpClient.newHttpClient();

    public LocalSite(Path directory) {
        this.configuration = directory.resolve("corewarden.yaml");
    }

    public static ConditionFactory eventually() {
        return await().atMost(Program.PATIENCE).pollInterval(Duration.ofMillis(500));
    }

    public static <T> List<T> read(BusAddress bus, Topic topic, Class<T> type) throws Exception {
        List<T> records = new ArrayList<>();
        for (Message message : TopicReader.readAll(bus, topic)) {
            records.add(Json.read(message, type));
        }
        return records;
    }

    public Path configure(String yaml) throws IOException {
        return Files.writeString(configuration, "data-dir: data\n" + yaml);
    }

    /** A process started again under the same name has the same health address, as after a real restart. */
    public Program start(String name, String roles) throws IOException {
        Endpoint address = health.computeIfAbsent(name, key -> Endpoint.freeOnLoopback());
        return adopt(
                Program.start(name, "server", "--config=" + configuration, "--roles=" + roles, "--http=" + address));
    }

    public Program startReady(String name, String roles) throws IOException {
        Program program = start(name, roles).awaitText("Running ");
        eventually()
                .ignoreExceptions()
                .untilAsserted(() -> assertThat(health(name).statusCode())
                        .as(health(name).body())
                        .isEqualTo(200));
        return program;
    }

    public Program adopt(Program program) {
        programs.add(program);
        return program;
    }

    public HttpResponse<String> health(String name) throws IOException, InterruptedException {
        URI uri = URI.create("http://" + health.get(name) + "/q/health");
        return http.send(HttpRequest.newBuilder(uri).build(), HttpResponse.BodyHandlers.ofString());
    }

    /** Where the named process serves, with no slash at the end. */
    public String url(String name) {
        return "http://" + health.get(name);
    }

    /** The operator's token of the console's first start. */
    public String token() throws IOException {
        return Files.readString(tokens().firstTokenFile()).strip();
    }

    /** Makes a token. With the role user, it shows the jobs of the account of that name. */
    public String token(String name, Asker.Role role) throws IOException {
        Token.Issued issued =
                Token.issue(new Caller(name, role, role == Asker.Role.USER ? name : null), Instant.now(), null);
        tokens().add(issued.token());
        return issued.secret();
    }

    public HttpResponse<String> get(String name, String path, String token) throws IOException, InterruptedException {
        HttpRequest request = HttpRequest.newBuilder(URI.create(url(name) + path))
                .header("Authorization", "Bearer " + token)
                .build();
        return http.send(request, HttpResponse.BodyHandlers.ofString());
    }

    private TokenFiles tokens() {
        return new TokenFiles(Site.read(configuration, Host.current()));
    }

    @Override
    public void close() {
        programs.forEach(Program::close);
    }
}
