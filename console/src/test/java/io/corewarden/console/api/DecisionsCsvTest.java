package io.corewarden.console.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.dataformat.csv.CsvMapper;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Mode;
import io.corewarden.bus.decision.Subject;
import io.corewarden.console.answer.DecisionSummary;
import io.corewarden.console.answer.Page;
import io.corewarden.console.ask.RefusedException;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.file.FileSystemOptions;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerRequest;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DecisionsCsvTest {

    private final ByteArrayOutputStream out = new ByteArrayOutputStream();

    private static DecisionSummary about(String user) {
        Decision decision = new Decision(
                "d1",
                Instant.EPOCH,
                Instant.EPOCH.plusSeconds(60),
                "overuse",
                Action.NOTIFY,
                Mode.OBSERVE,
                new Subject("7", "r", user, "n1"),
                "uses-more",
                "It uses 4 CPUs, and has 1.",
                Map.of("used", 4.0),
                null,
                null,
                null,
                null);
        return DecisionSummary.of(decision, null, null, null);
    }

    private List<Map<String, String>> rows() throws IOException {
        try (MappingIterator<Map<String, String>> rows = new CsvMapper()
                .readerForMapOf(String.class)
                .with(CsvSchema.emptySchema().withHeader())
                .readValues(out.toByteArray())) {
            return rows.readAll();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            =1+1         | '=1+1
            +1           | '+1
            -1           | '-1
            @SUM(A1)     | '@SUM(A1)
            `  =1`       | `'  =1`
            `\t=1`       | ?=1
            `a\r\n=1`    | a??=1
            a;=1         | a;'=1
            zoë, "b"-c   | zoë, "b"-c
            """)
    void whatAUserWroteStaysText(String user, String cell) throws IOException {
        new DecisionsCsv(paging -> new Page<>(List.of(about(user)), null, null)).writeTo(out);

        assertThat(rows())
                .singleElement()
                .satisfies(row -> assertThat(row)
                        .containsEntry("user", cell)
                        .containsEntry("evidence", "{\"used\":4.0}")
                        .containsEntry("result", "pending"));
    }

    @Test
    void eachPageIsWrittenBeforeTheNextIsAskedForAndAnEmptyOneIsNotTheEnd() throws IOException {
        List<Integer> writtenWhenAsked = new ArrayList<>();

        new DecisionsCsv(paging -> {
                    writtenWhenAsked.add(out.size());
                    if (paging.cursor() == null) {
                        return new Page<>(Collections.nCopies(500, about("alice")), null, "gap");
                    }
                    return paging.cursor().equals("gap")
                            ? new Page<>(List.of(), null, "last")
                            : new Page<>(List.of(about("bob")), null, null);
                })
                .writeTo(out);

        assertThat(rows()).hasSize(501);
        assertThat(writtenWhenAsked.get(1)).isGreaterThan(out.size() / 2);
    }

    @Test
    void anExportThatFailsHalfWayReachesTheClientAsAnError() throws Exception {
        DecisionsCsv csv = new DecisionsCsv(paging -> {
            if (paging.cursor() != null) {
                throw new RefusedException(RefusedException.Kind.UNAVAILABLE, "The console is stopping.");
            }
            return new Page<>(List.of(about("alice")), null, "more");
        });
        Vertx vertx = Vertx.vertx(
                new VertxOptions().setFileSystemOptions(new FileSystemOptions().setClassPathResolvingEnabled(false)));
        try {
            HttpServer server = vertx.createHttpServer()
                    .requestHandler(request -> serve(csv, request))
                    .listen(0, "127.0.0.1")
                    .toCompletionStage()
                    .toCompletableFuture()
                    .get();
            HttpRequest request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + server.actualPort()))
                    .version(HttpClient.Version.HTTP_1_1)
                    .build();

            assertThatThrownBy(() -> HttpClient.newHttpClient().send(request, HttpResponse.BodyHandlers.ofString()))
                    .isInstanceOf(IOException.class);
        } finally {
            vertx.close();
        }
    }

    /** Like the web framework, it ends an answer that has begun, whatever was thrown. */
    private void serve(DecisionsCsv csv, HttpServerRequest request) {
        Thread worker = new Thread(() -> {
            try {
                csv.writeOrBreakOff(out, request.connection());
            } catch (IOException | RefusedException e) {
                request.response().end();
            }
        });
        request.response().setChunked(true).write("time,id\r\n").onComplete(begun -> worker.start());
    }
}
