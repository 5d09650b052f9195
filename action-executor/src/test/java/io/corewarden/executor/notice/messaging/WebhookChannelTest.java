package io.corewarden.executor.notice.messaging;

import static io.corewarden.executor.notice.messaging.Samples.AMPLE;
import static io.corewarden.executor.notice.messaging.Samples.WARNING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpServer;
import io.corewarden.executor.notice.DeliveryException;
import io.corewarden.executor.notice.Notes;
import io.corewarden.executor.notice.NoticeSettings.Format;
import io.corewarden.executor.notice.NoticeSettings.Webhook;
import io.corewarden.executor.notice.SecretFile;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(120)
class WebhookChannelTest {

    private final ObjectMapper json = new ObjectMapper();
    private final List<JsonNode> posts = new CopyOnWriteArrayList<>();
    private volatile int status = 200;
    private volatile boolean answerNeverEnds;
    private HttpServer server;
    private Path urlFile;

    @BeforeEach
    void start(@TempDir Path directory) throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            posts.add(json.readTree(exchange.getRequestBody()));
            exchange.getResponseHeaders().add("Location", "/elsewhere");
            exchange.sendResponseHeaders(status, 0);
            exchange.getResponseBody().write(exchange.getRequestURI().toString().getBytes(StandardCharsets.UTF_8));
            if (!answerNeverEnds) {
                exchange.close();
            }
        });
        server.start();
        urlFile = Files.writeString(
                directory.resolve("url"),
                "http://127.0.0.1:" + server.getAddress().getPort() + "/hunter2\n");
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    @Test
    void theJsonIsWhatTheManualShows() throws Exception {
        channel(Format.JSON, AMPLE).send("ops", WARNING);

        String manual = Files.readString(Path.of(System.getProperty("corewarden.root"), "docs/notices.md"));
        assertThat(posts).containsExactly(json.readTree(manual.substring(manual.indexOf("```json") + 7)));
    }

    @Test
    void slackSeesNoMentionAndNoLinkInUsersText() throws Exception {
        String name = "<!channel> <@U1> @here #all https://x.example/a www.example.org [a](b) mailto:bob &lt;";

        channel(Format.SLACK, AMPLE).send("chat", Samples.batch(Notes.saying("7", "alice", name)));

        String text = posts.get(0).get("text").asText();
        assertThat(text)
                .contains("Warning about job 7", "1.6 CPUs", "09:09:00", "&lt;!channel&gt;", "&amp;lt;")
                .doesNotContain("<", ">", "@here", "#all", "://", ".example", ".org", "](", "mailto:b");
        assertThat(posts.get(0).get("mrkdwn").asBoolean(true)).isFalse();
    }

    @ParameterizedTest
    @CsvSource({"307,false", "404,false", "429,true", "503,true"})
    void anythingButSuccessFailsWithoutTheUrlAndNoRedirectIsFollowed(int answer, boolean mayPass) {
        status = answer;

        DeliveryException failure = failure(AMPLE);

        assertThat(failure.why()).contains("HTTP " + answer).doesNotContain("hunter2", "127.0.0.1");
        assertThat(failure.mayPass()).isEqualTo(mayPass);
        assertThat(posts).hasSize(1);
    }

    @Test
    void anAnswerThatNeverEndsIsLeftAtTheDeadline() {
        answerNeverEnds = true;

        assertThat(failure(Samples.SHORT)).hasMessageContaining("no answer in 300ms");
    }

    @Test
    void aMangledUrlIsNotRepeated() throws IOException {
        Files.writeString(urlFile, "http://127.0.0.1/a hunter2");

        assertThat(failure(AMPLE))
                .hasNoCause()
                .message()
                .contains("no usable URL")
                .doesNotContain("hunter2");
    }

    private WebhookChannel channel(Format format, Duration deadline) {
        return new WebhookChannel(
                new Webhook("ops", new SecretFile(urlFile), format, false), Samples.LETTERS, deadline);
    }

    private DeliveryException failure(Duration deadline) {
        return catchThrowableOfType(
                DeliveryException.class, () -> channel(Format.JSON, deadline).send("ops", WARNING));
    }
}
