package io.corewarden.server.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.corewarden.server.config.Endpoint;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;

/** A real Prometheus with the shipped configuration and rules, scraping a test's processes every 2 s. */
final class Prometheus implements AutoCloseable {

    static final Path DEPLOY = Program.LAUNCHER.resolveSibling("deploy");

    private final HttpClient http = HttpClient.newHttpClient();
    private final Endpoint address = Endpoint.freeOnLoopback();
    private final Program program;

    Prometheus(Path directory, List<URI> servers, URI agent) throws IOException {
        Files.copy(DEPLOY.resolve("prometheus/alerts.yml"), directory.resolve("alerts.yml"));
        String shipped = Files.readString(DEPLOY.resolve("prometheus/prometheus.yml"));
        assertThat(shipped).contains("30s", "127.0.0.1:9470", "127.0.0.1:9471");
        Path file = Files.writeString(
                directory.resolve("prometheus.yml"),
                shipped.replace("30s", "2s\n  evaluation_interval: 2s")
                        .replace(
                                "127.0.0.1:9470",
                                servers.stream().map(URI::getAuthority).collect(Collectors.joining("\", \"")))
                        .replace("127.0.0.1:9471", agent.getAuthority()));
        program = new Program(
                "prometheus",
                new ProcessBuilder(
                        "prometheus",
                        "--config.file=" + file,
                        "--storage.tsdb.path=" + directory.resolve("series"),
                        "--web.listen-address=" + address));
    }

    JsonNode query(String expression) throws IOException, InterruptedException {
        return ask("query?query=" + URLEncoder.encode(expression, UTF_8)).path("result");
    }

    JsonNode ask(String question) throws IOException, InterruptedException {
        String answer = get(URI.create("http://" + address + "/api/v1/" + question));
        return new ObjectMapper().readTree(answer).path("data");
    }

    String get(URI uri) throws IOException, InterruptedException {
        HttpResponse<String> response = http.send(
                HttpRequest.newBuilder(uri).header("Accept", "text/plain").build(),
                HttpResponse.BodyHandlers.ofString());
        assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
        return response.body();
    }

    @Override
    public void close() {
        program.close();
    }
}
