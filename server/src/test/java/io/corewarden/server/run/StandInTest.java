package io.corewarden.server.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.corewarden.server.bus.BusException;
import io.corewarden.server.config.Endpoint;
import io.corewarden.server.config.SiteCertificate;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.apache.kafka.common.errors.SaslAuthenticationException;
import org.apache.kafka.common.errors.TimeoutException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A server that waits for its bus. */
class StandInTest {

    private final Endpoint http = Endpoint.freeOnLoopback();

    @Test
    void itIsLiveAndNotReadyAndSaysWhyAndThenLeavesThePort() throws Exception {
        HttpClient client = HttpClient.newHttpClient();
        try (StandIn standIn = StandIn.open(http, Optional.empty())) {
            standIn.waitsSince("the bus is \"away\".");

            assertThat(get(client, "http", "/q/health/live").statusCode()).isEqualTo(200);
            HttpResponse<String> ready = get(client, "http", "/q/health/ready");
            assertThat(ready.statusCode()).isEqualTo(503);
            assertThat(ready.body()).contains("\"status\":\"DOWN\"", "since the bus is \\\"away\\\".");
            assertThatThrownBy(() -> StandIn.open(http, Optional.empty()))
                    .hasMessageContaining("Is another server running?");
        }
        StandIn.open(http, Optional.empty()).close();
    }

    @Test
    void itDoesTlsWhereTheConsoleWill(@TempDir Path directory) throws Exception {
        SelfSigned own = SelfSigned.ensure(directory, Set.of(Endpoint.LOOPBACK), Instant.now());
        HttpClient client = HttpClient.newBuilder()
                .sslContext(trusting(own.certificateFile()))
                .build();

        StandIn standIn = StandIn.open(http, Optional.of(new SiteCertificate(own.certificateFile(), own.keyFile())));
        try (standIn) {
            assertThat(get(client, "https", "/q/health/live").statusCode()).isEqualTo(200);
        }
    }

    @Test
    void aBusThatDoesNotAnswerIsWaitedForAndOneThatRefusesIsNot() {
        List<String> told = new ArrayList<>();
        AtomicInteger tries = new AtomicInteger();
        try (Lifetime lifetime = Lifetime.begin()) {
            assertThatThrownBy(() -> new BusWait(lifetime, told::add).untilAnswered(() -> {
                        throw tries.incrementAndGet() < 3
                                ? new BusException("it is silent.", new TimeoutException())
                                : new BusException("it refuses.", new SaslAuthenticationException(""));
                    }))
                    .hasMessage("it refuses.");
        }
        assertThat(told).containsExactly("it is silent.");
    }

    private HttpResponse<String> get(HttpClient client, String scheme, String path) throws Exception {
        return client.send(
                HttpRequest.newBuilder(URI.create(scheme + "://" + http + path)).build(),
                HttpResponse.BodyHandlers.ofString());
    }

    private static SSLContext trusting(Path certificate) throws Exception {
        KeyStore store = KeyStore.getInstance("PKCS12");
        store.load(null, null);
        try (InputStream in = Files.newInputStream(certificate)) {
            store.setCertificateEntry(
                    "own", CertificateFactory.getInstance("X.509").generateCertificate(in));
        }
        TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
        trust.init(store);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(null, trust.getTrustManagers(), null);
        return context;
    }
}
