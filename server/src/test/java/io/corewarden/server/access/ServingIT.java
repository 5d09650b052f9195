package io.corewarden.server.access;

import static io.corewarden.server.access.Client.bearer;
import static io.corewarden.server.access.Client.header;
import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.server.broker.SelfSigned;
import io.corewarden.server.config.Endpoint;
import io.corewarden.server.system.LocalSite;
import io.corewarden.server.system.Program;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The other ways of doing TLS. Each needs a start of its own. */
@Tag("slow")
class ServingIT {

    private static final String CERTIFICATE = "{certificate-file: own/certificate.pem, key-file: own/key.pem}";

    @TempDir
    Path directory;

    private LocalSite site;

    @BeforeEach
    void prepare() {
        site = new LocalSite(directory);
    }

    @AfterEach
    void stop() {
        site.close();
    }

    private Program start(String console) throws Exception {
        site.configure("bus: {listen: '%s'}\nconsole: %s".formatted(Endpoint.freeOnLoopback(), console));
        return site.start("serving", "broker,console").awaitText("Log in at");
    }

    private void answersByTls(Path certificate) throws Exception {
        Client client = new Client(site.url("serving").replace("http:", "https:"), certificate);
        LocalSite.eventually()
                .ignoreExceptions()
                .untilAsserted(() -> assertThat(
                                client.get("/api/v1/me", bearer(site.token())).statusCode())
                        .isEqualTo(200));
    }

    @Test
    void itShowsTheSitesCertificate() throws Exception {
        SelfSigned own = SelfSigned.ensure(directory.resolve("own"), Set.of(Endpoint.LOOPBACK), Instant.now());

        start(CERTIFICATE);

        answersByTls(own.certificateFile());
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
        Client proxy = new Client(site.url("serving"));
        String[] headers = {"Origin", "https://head.example.org", "Content-Type", "application/x-www-form-urlencoded"};

        LocalSite.eventually()
                .ignoreExceptions()
                .untilAsserted(() -> assertThat(header(
                                proxy.send("POST", "/session/login", "token=" + site.token(), headers), "Set-Cookie"))
                        .contains("__Host-", "Secure"));
    }
}
