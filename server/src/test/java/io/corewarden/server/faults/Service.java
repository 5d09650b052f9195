package io.corewarden.server.faults;

import static io.corewarden.server.faults.Patiently.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.server.config.Endpoint;
import io.corewarden.server.system.Program;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.function.Function;

/** One process of a site, which keeps its address through restarts. */
final class Service implements AutoCloseable {

    /** The status is 0 if nothing answered. */
    record Answer(int status, String body) {}

    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private final String name;
    private final Endpoint address = FreePorts.next();
    private final Function<Endpoint, ProcessBuilder> command;
    private Program program;

    Service(String name, Function<Endpoint, ProcessBuilder> command) {
        this.name = name;
        this.command = command;
    }

    String name() {
        return name;
    }

    Program program() {
        return program;
    }

    Service start() {
        try {
            program = new Program(name.replace(',', '-'), command.apply(address));
            return this;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    boolean runs() {
        return program != null && program.process().isAlive();
    }

    /** With SIGKILL. */
    void kill() {
        if (program != null) {
            program.close();
        }
    }

    void signal(String signal) throws IOException, InterruptedException {
        String pid = String.valueOf(program.process().pid());
        assertThat(new ProcessBuilder("sh", "-c", "kill -s $0 $1", signal, pid)
                        .start()
                        .waitFor())
                .isZero();
    }

    Answer live() {
        return get("/q/health/live");
    }

    Answer ready() {
        return get("/q/health/ready");
    }

    Service awaitReady() {
        await(name + " is ready").failFast(this::assertRuns).untilAsserted(() -> {
            Answer answer = ready();
            assertThat(answer.status()).as(answer.body()).isEqualTo(200);
        });
        return this;
    }

    void awaitNotReady(String why) {
        await(name + " is not ready").failFast(this::assertRuns).untilAsserted(() -> {
            Answer answer = ready();
            assertThat(answer.body()).contains(why);
            assertThat(answer.status()).isEqualTo(503);
        });
    }

    void assertLive() {
        Answer answer = live();
        assertThat(answer.status()).as("%s is live: %s", name, answer.body()).isEqualTo(200);
    }

    void assertRuns() {
        if (!runs()) {
            throw new AssertionError(name + " has ended: " + program.err());
        }
    }

    Answer get(String path, String... headers) {
        HttpRequest.Builder request =
                HttpRequest.newBuilder(URI.create("http://" + address + path)).timeout(Duration.ofMinutes(1));
        if (headers.length > 0) {
            request.headers(headers);
        }
        try {
            HttpResponse<String> response = HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString());
            return new Answer(response.statusCode(), response.body());
        } catch (IOException e) {
            return new Answer(0, e.toString());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }

    @Override
    public void close() {
        kill();
    }
}
