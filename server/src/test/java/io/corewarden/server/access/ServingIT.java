package io.corewarden.server.access;

import static io.corewarden.server.access.Client.bearer;
import static io.corewarden.server.access.Client.header;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assumptions.assumeThat;

import io.corewarden.bus.BusAddress;
import io.corewarden.bus.Topic;
import io.corewarden.server.bus.Bus;
import io.corewarden.server.config.Endpoint;
import io.corewarden.server.config.Host;
import io.corewarden.server.config.Site;
import io.corewarden.server.run.SelfSigned;
import io.corewarden.server.system.LocalSite;
import io.corewarden.server.system.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.common.config.ConfigResource;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The other ways of serving. Each needs a start of its own. */
@Tag("slow")
class ServingIT {

    private static final String CERTIFICATE = "{certificate-file: own/certificate.pem, key-file: own/key.pem}";
    private static final Path SCRIPT = Path.of("/usr/bin/script");

    @TempDir
    Path directory;

    private final Endpoint http = Endpoint.freeOnLoopback();
    private LocalSite site;

    @BeforeEach
    void prepare() {
        site = new LocalSite(directory);
    }

    @AfterEach
    void stop() {
        site.close();
    }

    private List<String> server(String moreOfBus, String console) throws IOException {
        Path configuration = site.configure(
                "bus: {listen: '%s'%s}\nconsole: %s".formatted(Endpoint.freeOnLoopback(), moreOfBus, console));
        return Program.corewarden("server", "--config=" + configuration, "--roles=broker,console", "--http=" + http);
    }

    private Program start(String console) throws IOException {
        return site.adopt(new Program("serving", new ProcessBuilder(server("", console))))
                .awaitText("Log in at");
    }

    private void answersByTls(Path certificate) throws Exception {
        Client client = new Client("https://" + http, certificate);
        LocalSite.eventually()
                .ignoreExceptions()
                .untilAsserted(() -> assertThat(
                                client.get("/api/v1/me", bearer(site.token())).statusCode())
                        .isEqualTo(200));
    }

    @Test
    void itShowsTheSitesCertificateAndTakesUpItsRenewal() throws Exception {
        SelfSigned own = SelfSigned.ensure(directory.resolve("own"), Set.of(Endpoint.LOOPBACK), Instant.now());
        ProcessBuilder server = new ProcessBuilder(server("", CERTIFICATE));
        // A profile's value goes before the hour that the server sets.
        server.environment().put("COREWARDEN_JAVA_OPTS", "-D%prod.quarkus.tls.console.reload-period=1s");
        site.adopt(new Program("renewing", server)).awaitText("Log in at");
        answersByTls(own.certificateFile());

        SelfSigned renewed =
                SelfSigned.ensure(directory.resolve("own"), Set.of(Endpoint.LOOPBACK, "head"), Instant.now());

        assertThat(renewed.fingerprint()).isNotEqualTo(own.fingerprint());
        answersByTls(renewed.certificateFile());
    }

    @Test
    void aFirstStartOnATerminalShowsTheTokenAndKeepsDecisionsAsLongAsAsked() throws Exception {
        assumeThat(SCRIPT).exists();
        String command = server(", keep-decisions: 400d", "{}").stream()
                .map(word -> "'" + word + "'")
                .collect(joining(" "));

        Program server = site.adopt(
                        new Program("terminal", new ProcessBuilder(SCRIPT.toString(), "-qfec", command, "/dev/null")))
                .awaitText("delete that file");

        assertThat(server.out()).containsOnlyOnce(site.token());
        BusAddress bus = Bus.address(Site.read(directory.resolve("corewarden.yaml"), Host.current()));
        ConfigResource decisions = new ConfigResource(ConfigResource.Type.TOPIC, bus.name(Topic.DECISIONS));
        try (Admin admin = Admin.create(bus.clientConfig())) {
            Config config =
                    admin.describeConfigs(List.of(decisions)).all().get().get(decisions);
            assertThat(config.get("retention.ms").value())
                    .isEqualTo("" + Duration.ofDays(400).toMillis());
        }
    }

    @Test
    void aConsoleWithoutItsIndexLeavesTheOtherRolesAndTheirMetricsRunning() throws Exception {
        Files.createFile(
                Files.createDirectories(directory.resolve("data/console")).resolve("index-1"));
        Program server = start("{}");
        Client client = new Client("http://" + http);

        LocalSite.eventually()
                .ignoreExceptions()
                .untilAsserted(() -> assertThat(client.get("/q/metrics").body())
                        .containsPattern("role=\"broker\",?} 1")
                        .containsPattern("role=\"console\",?} 0"));
        assertThat(client.get("/api/v1/status", bearer(site.token())).body()).contains("503", "index-1");
        for (String unserved : List.of("/favicon.ico", "/assets/a/b", "/session/login", "/q/health/more")) {
            assertThat(client.get(unserved).statusCode()).as(unserved).isEqualTo(303);
        }
        assertThat(server.err()).doesNotContain("A page of the console failed");
        assertThat(Files.readAllLines(Path.of("/proc/" + server.process().pid() + "/maps")))
                .filteredOn(line -> line.contains("librocksdbjni"))
                .isNotEmpty()
                .allMatch(line -> line.contains("/data/cache/") && line.endsWith("(deleted)"));
    }

    @Test
    void aMissingCertificateIsReportedAndReplacedByOurOwn() throws Exception {
        Program server = start(CERTIFICATE);

        assertThat(server.err()).containsPattern("ERROR .*certificate-file");
        answersByTls(directory.resolve("data/console/tls/certificate.pem"));
    }

    @Test
    void behindAProxyItSpeaksPlainHttpAndSetsSecureCookies() throws Exception {
        start("{tls: proxy, url: 'https://head.example.org'}");
        Client proxy = new Client("http://" + http);
        String[] headers = {"Origin", "https://head.example.org", "Content-Type", "application/x-www-form-urlencoded"};

        LocalSite.eventually()
                .ignoreExceptions()
                .untilAsserted(() -> assertThat(header(
                                proxy.send("POST", "/session/login", "token=" + site.token(), headers), "Set-Cookie"))
                        .contains("__Host-", "Secure"));
    }
}
