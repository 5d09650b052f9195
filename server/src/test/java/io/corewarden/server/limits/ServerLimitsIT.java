package io.corewarden.server.limits;

import static io.corewarden.server.system.LocalSite.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.corewarden.bus.BusAddress;
import io.corewarden.bus.Credential;
import io.corewarden.bus.Message;
import io.corewarden.bus.Topic;
import io.corewarden.bus.json.DeadLetter;
import io.corewarden.bus.proto.Claim;
import io.corewarden.bus.proto.NodeSample;
import io.corewarden.bus.proto.ProcessSample;
import io.corewarden.server.broker.Accounts;
import io.corewarden.server.broker.ClientRole;
import io.corewarden.server.bus.Bus;
import io.corewarden.server.bus.Clients;
import io.corewarden.server.config.Endpoint;
import io.corewarden.server.config.Host;
import io.corewarden.server.config.Site;
import io.corewarden.server.system.LocalSite;
import io.corewarden.server.system.Program;
import io.corewarden.server.system.Scripts;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** One packaged server with every role is given too much at each of its doors, and goes on. */
@Tag("slow")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ServerLimitsIT {

    /** Too many jobs, with texts as long as owners can make them. One letter beyond Latin-1 doubles their memory. */
    private static final String CROWDED_QUEUE = """
            awk -v t="${SQUEUE_FORMAT2##*:}" 'BEGIN { for (n = 1; n <= 140000; n++) {
                text = sprintf("Ж%0250d", n)
                printf "%s", n t n t 1001 t "al" t "chem" t "PENDING" t "batch" t 1 t 0 t 9 t 1798199280 t "N/A" t "0:00" t
                printf "%s", t "Resources" t "(null)" t text t text t 1 t "1G" t "cpu=1,mem=1G,node=1" t
                print "N/A" t "N/A" t "N/A" t "N/A" t "(null)" t "OK" t t "(null)" t "(null)" t "(null)" t 1 t
            } }'
            """;

    private final HttpClient http = HttpClient.newHttpClient();
    private final Endpoint console = Endpoint.freeOnLoopback();
    private Program server;
    private BusAddress services;
    private Credential agent;
    private String token;

    @BeforeAll
    void start(@TempDir Path directory) throws Exception {
        Scripts.write(directory, CROWDED_QUEUE, "squeue");
        Scripts.write(directory, "", "sinfo", "scontrol", "scancel");
        Path configuration = Files.writeString(
                directory.resolve("corewarden.yaml"), """
                scheduler: slurm
                data-dir: data
                bus: {listen: "%s", partitions: 1}
                http: {listen: "%s"}
                executor: {poll-interval: 5m, command-deadline: 2m, slurm: {bin-dir: .}}
                """.formatted(Endpoint.freeOnLoopback(), console));
        server = Capped.start(directory, "server").awaitText("Running ");
        services = Bus.connect(Site.read(configuration, Host.current()));
        token = Files.readString(directory.resolve("data/console/first-token")).strip();
        Path credential = directory.resolve("agent.credential");
        Capped.start(directory, "enroll", "--out=" + credential).succeeds();
        agent = Credential.read(credential);
    }

    @AfterEach
    void itGoesOn() throws Exception {
        assertThat(server.process().isAlive()).as(server.out() + server.err()).isTrue();
        assertThat(get("/q/health/live").statusCode()).isEqualTo(200);
    }

    @AfterAll
    void stop() {
        if (server != null) {
            server.close();
        }
    }

    @Test
    void noTopicTakesARecordOfMoreThanAMebibyte() {
        for (Topic topic : Topic.values()) {
            assertTooLarge(services, "none", zeros(topic, Topic.MAX_RECORD_BYTES + 1));
        }
    }

    @Test
    void noCredentialGetsInARecordThatUnpacksToMoreThanTheHeap() {
        BusAddress proposer =
                Accounts.enroll(services, ClientRole.PROPOSER, null).bus();

        assertTooLarge(agent.bus(), "zstd", zeros(Topic.SAMPLES, 300 << 20));
        assertTooLarge(proposer, "zstd", zeros(Topic.PROPOSALS, 300 << 20));
        assertTooLarge(proposer, "lz4", zeros(Topic.PROPOSALS, 100 << 20));
    }

    /** As on a site's own Kafka, which does not look inside. */
    @Test
    void aReaderRefusesWhatUnpacksToMoreThanAMebibyte() throws Exception {
        BusAddress packing = sending(services, "lz4");
        Clients.send(
                packing, signed(new byte[8 << 20]), zeros(Topic.DECISIONS, 8 << 20), zeros(Topic.NODE_USAGE, 8 << 20));

        for (Topic topic : List.of(Topic.SAMPLES, Topic.DECISIONS, Topic.NODE_USAGE)) {
            awaitDeadLetter(topic, "larger than 1 MiB once unpacked");
        }
    }

    @Test
    void aSampleOfHalfAMillionClaimsOrProcessesIsADeadLetter() throws Exception {
        NodeSample claims = NodeSample.newBuilder()
                .addAllClaims(Collections.nCopies(500_000, Claim.getDefaultInstance()))
                .build();
        NodeSample processes = NodeSample.newBuilder()
                .addAllProcesses(Collections.nCopies(500_000, ProcessSample.getDefaultInstance()))
                .build();

        Clients.send(agent.bus(), signed(claims.toByteArray()));
        Clients.send(agent.bus(), signed(processes.toByteArray()));

        awaitDeadLetter(Topic.SAMPLES, "more than 1024 claims");
        awaitDeadLetter(Topic.SAMPLES, "more than 512 processes");
    }

    @Test
    void aProposalThatIsTooLargeOrTooDeepIsADeadLetter() throws Exception {
        byte[] deep = ("{\"evidence\": {\"a\": " + "[".repeat(10_000)).getBytes(UTF_8);
        Clients.send(services, zeros(Topic.PROPOSALS, 1_000_000), new Message(Topic.PROPOSALS, "", deep, Map.of()));

        awaitDeadLetter(Topic.PROPOSALS, "a proposal may have 16384");
        awaitDeadLetter(Topic.PROPOSALS, "nesting depth");
    }

    @Test
    void aListingOfTooManyJobsFailsThePoll() {
        eventually().untilAsserted(() -> assertThat(get("/q/health").body()).containsPattern("pollFailure.*limit"));
    }

    @Test
    void aLargeRequestIsRefused() throws Exception {
        HttpResponse<String> body = send(request("/api/v1/pause")
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofByteArray(new byte[100_000])));

        assertThat(body.statusCode()).isEqualTo(413);
        assertThat(body.body()).contains("over 65536 bytes");
        assertThat(send(request("/api/v1/me").header("Padding", "x".repeat(40_000)))
                        .statusCode())
                .isEqualTo(431);
        assertThat(get("/api/v1/me?" + "x".repeat(5_000)).statusCode()).isEqualTo(414);
    }

    @Test
    void aFloodOfRequestsIsRefusedAndTheOperatorStillServed() throws Exception {
        HttpRequest.Builder anonymous = HttpRequest.newBuilder(URI.create("http://" + console + "/assets/none.js"));
        AtomicInteger sent = new AtomicInteger();
        HttpResponse<String> refused = eventually()
                .pollInterval(Duration.ZERO)
                .pollInSameThread()
                .until(() -> send(anonymous), answer -> sent.incrementAndGet() > 0 && answer.statusCode() == 429);

        System.out.println("MEASURED a flood was first refused at request " + sent);
        assertThat(sent).hasValueGreaterThan(1_000);
        assertThat(refused.body()).contains("More than 50 requests a second");
        assertThat(refused.headers().firstValue("Retry-After")).contains("1");
        assertThat(get("/api/v1/me").statusCode()).isEqualTo(200);
    }

    private void assertTooLarge(BusAddress as, String codec, Message record) {
        long began = System.nanoTime();
        assertThatThrownBy(() -> Clients.send(sending(as, codec), record))
                .hasCauseInstanceOf(RecordTooLargeException.class)
                .as("refused by the broker, not by the sender")
                .hasMessageContaining(codec.equals("none") ? "the server will accept" : "unpacks to more than");
        System.out.printf(
                "MEASURED %d MiB (%s) on %s refused in %.1f s%n",
                record.value().length >> 20, codec, record.topic().shortName(), (System.nanoTime() - began) / 1e9);
    }

    private void awaitDeadLetter(Topic topic, String cause) {
        eventually()
                .untilAsserted(() -> assertThat(LocalSite.read(services, Topic.DEAD_LETTERS, DeadLetter.class))
                        .anyMatch(letter -> letter.topic().equals(topic.shortName())
                                && letter.cause().contains(cause)));
    }

    /** Without the sender's own limits. */
    private static BusAddress sending(BusAddress bus, String codec) {
        BusAddress roomy =
                Clients.with(Clients.with(bus, "max.request.size", "400000000"), "buffer.memory", "400000000");
        return Clients.with(roomy, "compression.type", codec);
    }

    private Message signed(byte[] sample) {
        return agent.key().sign(new Message(Topic.SAMPLES, "node01", sample, Map.of()), 0, System.currentTimeMillis());
    }

    private static Message zeros(Topic topic, int bytes) {
        return new Message(topic, "node01", new byte[bytes], Map.of());
    }

    private HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(URI.create("http://" + console + path))
                .header("Authorization", "Bearer " + token);
    }

    private HttpResponse<String> get(String path) throws Exception {
        return send(request(path));
    }

    private HttpResponse<String> send(HttpRequest.Builder request) throws Exception {
        return http.send(request.build(), HttpResponse.BodyHandlers.ofString());
    }
}
