package io.corewarden.server.access;

import static io.corewarden.server.access.Client.bearer;
import static io.corewarden.server.access.Client.header;
import static io.corewarden.server.access.Client.location;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.SoftAssertions.assertSoftly;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.corewarden.bus.BusAddress;
import io.corewarden.console.ask.Asker;
import io.corewarden.server.bus.Bus;
import io.corewarden.server.bus.Clients;
import io.corewarden.server.config.Endpoint;
import io.corewarden.server.config.Host;
import io.corewarden.server.config.Site;
import io.corewarden.server.system.LocalSite;
import io.corewarden.server.system.Program;
import java.net.Socket;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every route of the packaged server, with every role and with none. Each answer of the API is held to its document. */
class ApiIT {

    private static final ObjectMapper JSON = new ObjectMapper();
    private static final String API = Route.API;
    private static final Set<String> STAFF_ONLY = Set.of("/nodes", "/nodes/{name}", "/exemptions", "/interventions");

    @TempDir
    static Path directory;

    private static LocalSite site;
    private static Program server;
    private static Client client;
    private static Description description;
    private static String operator;
    private static String viewer;
    private static String alice;
    private static String bob;

    @BeforeAll
    static void start() throws Exception {
        site = new LocalSite(directory);
        Path file = site.configure("bus: {listen: '" + Endpoint.freeOnLoopback() + "'}");
        server = site.startReady("api", "broker,console");
        client = new Client(site.url("api"));
        operator = site.token();
        viewer = site.token("carol", Asker.Role.VIEWER);
        alice = site.token("alice", Asker.Role.USER);
        bob = site.token("bob", Asker.Role.USER);
        description = new Description(
                JSON.readTree(client.get(API + "/openapi.json", bearer(viewer)).body()));

        BusAddress bus = Bus.address(Site.read(file, Host.current()));
        Clients.send(bus, SmallCluster.records(Instant.now()));
        LocalSite.eventually().untilAsserted(() -> {
            Clients.send(bus, SmallCluster.usage(Instant.now()).toMessage());
            assertThat(get("/decisions/" + SmallCluster.DECISION).has("outcome"))
                    .isTrue();
            assertThat(get("/decisions/" + SmallCluster.LOAN).has("loan")).isTrue();
            assertThat(get("/nodes/n1").path("strays")).isNotEmpty();
            assertThat(get("/loans").path("items")).isNotEmpty();
        });
    }

    @AfterAll
    static void stop() {
        site.close();
        assertThat(server.err()).doesNotContain("ERROR");
    }

    private static JsonNode get(String path) throws Exception {
        return JSON.readTree(client.get(API + path, bearer(operator)).body());
    }

    /** The route, asked about what is alice's. */
    private static String target(Route route) {
        Map<String, String> samples = Map.of(
                "jobs",
                SmallCluster.ALICES_JOB,
                "nodes",
                SmallCluster.NODE,
                "users",
                "alice",
                "controls",
                "pause",
                "decisions",
                SmallCluster.DECISION,
                "loans",
                SmallCluster.LOAN);
        String path = route.path();
        for (Map.Entry<String, String> sample : samples.entrySet()) {
            path = path.replaceFirst(
                    "(?<=/" + sample.getKey() + "/)\\{.*?}", URLEncoder.encode(sample.getValue(), UTF_8));
        }
        return path.replaceAll("\\{.*?}", "x");
    }

    private static HttpResponse<String> call(Route route, String query, String body, String... headers)
            throws Exception {
        HttpResponse<String> response = client.send(route.method(), target(route) + query, body, headers);
        assertThat(header(response, "Content-Security-Policy")).startsWith("default-src 'none'");
        if (route.isApi()) {
            String type = header(response, "Content-Type");
            JsonNode schema = description.answer(route, response.statusCode(), type);
            assertThat(schema.isObject())
                    .as("%s may answer %d as %s", route, response.statusCode(), type)
                    .isTrue();
            if (type.contains("json")) {
                assertThat(description.mistakes(schema, JSON.readTree(response.body())))
                        .as("%s: %s", route, response.body())
                        .isEmpty();
            }
        }
        return response;
    }

    private static JsonNode post(String path, String body) throws Exception {
        Route route = Route.ofApi().stream()
                .filter(each -> each.toString().equals("POST " + API + path))
                .findFirst()
                .orElseThrow();
        assertThat(description.mistakes(description.body(route), JSON.readTree(body)))
                .isEmpty();
        return JSON.readTree(call(route, "", body, bearer(operator)).body());
    }

    private static List<Route> guarded() {
        return Route.ALL.stream()
                .filter(route -> !route.path().matches("/login|/(assets|session)/.*"))
                .toList();
    }

    @Test
    void withoutALoginNoRouteIsServed() throws Exception {
        for (Route route : guarded()) {
            HttpResponse<String> response = call(route, "", "");

            assertThat(response.statusCode()).as(route.toString()).isEqualTo(route.isApi() ? 401 : 303);
            assertThat(location(response)).matches(route.isApi() ? "" : "/login.*");
        }
        assertThat(header(
                        client.get("/jobs", "HX-Request", "true", "HX-Current-URL", site.url("api") + "/nodes"),
                        "HX-Redirect"))
                .isEqualTo("/login?next=%2Fnodes");
    }

    @Test
    void operatorsAndViewersReadEverything() throws Exception {
        for (Route route : guarded().stream().filter(Route::isGet).toList()) {
            if (route.path().matches("/search|/\\{.*")) {
                continue; // Without more, these two pages can only say that they found nothing.
            }
            for (String token : List.of(operator, viewer)) {
                boolean isForm = route.path().startsWith("/controls/");
                assertThat(call(route, "", "", bearer(token)).statusCode())
                        .as(route.toString())
                        .isIn(
                                route.isApi()
                                        ? Set.of(200)
                                        : isForm && token.equals(viewer) ? Set.of(403) : Set.of(200, 303));
            }
        }
    }

    @Test
    void onlyOperatorsChangeAnything() throws Exception {
        for (Route route : guarded().stream().filter(route -> !route.isGet()).toList()) {
            for (String token : List.of(viewer, alice)) {
                assertThat(call(route, "", "", bearer(token)).statusCode())
                        .as(route.toString())
                        .isEqualTo(403);
            }
        }
    }

    @Test
    void aUserReadsWhatIsTheirs() throws Exception {
        for (Route route : Route.ofApi().stream().filter(Route::isGet).toList()) {
            assertThat(call(route, "", "", bearer(alice)).statusCode())
                    .as(route.toString())
                    .isEqualTo(STAFF_ONLY.contains(route.path().substring(API.length())) ? 403 : 200);
        }
    }

    @Test
    void aUserLearnsNothingOfAnothersJobsEvenThroughTheLoanBetweenThem() throws Exception {
        List<HttpResponse<String>> answers = new ArrayList<>();
        for (Route route : guarded().stream().filter(Route::isGet).toList()) {
            HttpResponse<String> answer = call(route, "", "", bearer(bob));
            if (route.path().contains("{")) {
                assertThat(answer.statusCode()).as(route.toString()).isIn(403, 404);
            } else {
                answers.add(answer);
            }
        }
        for (String own : List.of("/jobs/" + SmallCluster.BOBS_JOB, "/decisions/" + SmallCluster.LOAN)) {
            answers.add(client.get(own, bearer(bob)));
            answers.add(client.get(API + own, bearer(bob)));
        }
        answers.add(client.get(API + "/jobs?user=alice", bearer(bob)));
        answers.add(client.get(API + "/decisions.csv?user=alice", bearer(bob)));
        answers.add(client.get("/q/health"));
        answers.add(client.get("/q/metrics"));

        assertSoftly(softly -> answers.forEach(answer -> softly.assertThat(answer.body())
                .as(answer.uri().toString())
                .doesNotContain("alice", SmallCluster.ALICES_JOB)));
    }

    @Test
    void aCookieSteersOnlyFromTheConsolesOwnPages() throws Exception {
        Client browser = new Client(site.url("api"));
        browser.logIn(operator, "/");

        for (Route route : Route.ALL.stream().filter(route -> !route.isGet()).toList()) {
            assertThat(browser.send(route.method(), target(route), "", "Origin", "http://127.0.0.1:1"))
                    .as(route.toString())
                    .returns(403, HttpResponse::statusCode)
                    .satisfies(refused -> assertThat(refused.body()).contains("console's own pages"));
        }
        assertThat(browser.send("POST", API + "/exemptions", "{}", "Origin", site.url("api"))
                        .body())
                .contains("scope is missing");
    }

    @Test
    void eachChangeIsRecordedWithWhoMadeIt() throws Exception {
        String exemption = "{\"scope\": \"queue\", \"name\": \"main\"";
        post("/pause", "{\"reason\": \"a new switch\"}");
        assertThat(post("/exemptions", exemption + ", \"for\": \"2h\"}")
                        .path("by")
                        .asText())
                .isEqualTo("admin (token)");
        LocalSite.eventually().untilAsserted(() -> {
            assertThat(get("/status").at("/paused/reason").asText()).isEqualTo("a new switch");
            assertThat(get("/exemptions").get("items")).hasSize(1);
        });
        operatorsAndViewersReadEverything();

        post("/unpause", "{}");
        post("/exemptions/end", exemption + "}");
        post("/loans/{id}/recall", "{}");

        LocalSite.eventually()
                .untilAsserted(() -> assertThat(get("/interventions").findValuesAsText("kind"))
                        .containsExactlyInAnyOrder("pause", "exempt", "unpause", "end-exemption", "recall"));
        assertThat(get("/interventions").findValuesAsText("by")).containsOnly("admin (token)");
        assertThat(get("/status").has("paused")).isFalse();
    }

    @Test
    void pagesAndTheExportHoldEveryDecisionOnce() throws Exception {
        List<String> ids = new ArrayList<>();
        String cursor = "";
        do {
            JsonNode page = get("/decisions?action=notify&limit=250&cursor=" + URLEncoder.encode(cursor, UTF_8));
            page.get("items").forEach(item -> ids.add(item.get("id").asText()));
            cursor = page.path("next").asText();
        } while (!cursor.isEmpty());
        String csv =
                client.get(API + "/decisions.csv?action=notify", bearer(viewer)).body();

        assertThat(ids).hasSize(SmallCluster.NOTICES).doesNotHaveDuplicates();
        assertThat(csv.lines().skip(1).map(line -> line.split(",", -1)[1])).containsExactlyElementsOf(ids);
    }

    @Test
    void eachRouteTakesJustWhatItsDescriptionSays() throws Exception {
        for (Route route : Route.ofApi()) {
            List<String> described = route.isGet()
                    ? description.queryParameters(route)
                    : description
                            .body(route)
                            .get("properties")
                            .propertyStream()
                            .map(Map.Entry::getKey)
                            .toList();
            HttpResponse<String> refused = route.isGet()
                    ? call(route, "?misspelt=x", "", bearer(operator))
                    : call(route, "", "{\"misspelt\": \"x\"}", bearer(operator));

            assertThat(refused.body())
                    .as(route.toString())
                    .contains(
                            described.isEmpty() ? "Leave it out." : "Use only: " + String.join(", ", described) + ".");
        }
    }

    @Test
    void everyKindOfErrorHasTheOneShape() throws Exception {
        String[] token = bearer(operator);
        Map<HttpResponse<String>, String> errors = Map.of(
                client.get("/api/v2/jobs", token), "404 not-found",
                client.get(API + "/jobs/none", token), "404 not-found",
                client.get(API + "/pause", token), "405 wrong-method",
                client.get(API + "/jobs?cursor=%00", token), "400 invalid",
                client.get(API + "/decisions.csv?mode=x", token), "400 invalid",
                client.get(API + "/jobs", token[0], token[1], "Accept", "image/png"), "406 not-acceptable",
                client.get(API + "/jobs", bearer("wrong")), "401 bad-token",
                client.send("POST", API + "/loans/none/recall", "", token), "404 not-found",
                client.send("POST", API + "/pause", "x".repeat(70_000), token), "413 too-large");

        for (Map.Entry<HttpResponse<String>, String> error : errors.entrySet()) {
            HttpResponse<String> response = error.getKey();
            assertThat(header(response, "Content-Type")).as(response.toString()).startsWith("application/problem+json");
            JsonNode problem = JSON.readTree(response.body());
            assertThat(response.statusCode() + " " + problem.get("code").asText())
                    .as(response.toString())
                    .isEqualTo(error.getValue());
            assertThat(description.mistakes(description.root().at("/components/schemas/Problem"), problem))
                    .isEmpty();
        }
    }

    @Test
    void aNameThatWasPointedAtUsFromElsewhereGetsOnlyHealth() throws Exception {
        assertThat(statusLine("/login", "elsewhere.example")).contains("421");
        assertThat(statusLine("/q/health/live", "elsewhere.example")).contains("200");
        assertThat(statusLine("/q/health/../../api/v1/jobs", "localhost")).contains("303");
    }

    /** Java's client would not send these. */
    private static String statusLine(String path, String host) throws Exception {
        URI url = URI.create(site.url("api"));
        try (Socket socket = new Socket(url.getHost(), url.getPort())) {
            socket.getOutputStream()
                    .write(("GET " + path + " HTTP/1.1\r\nHost: " + host + "\r\nConnection: close\r\n\r\n")
                            .getBytes(UTF_8));
            return new String(socket.getInputStream().readAllBytes(), UTF_8)
                    .lines()
                    .findFirst()
                    .orElse("");
        }
    }
}
