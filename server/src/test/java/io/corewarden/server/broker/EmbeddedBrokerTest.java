package io.corewarden.server.broker;

import static io.corewarden.server.bus.Clients.keys;
import static io.corewarden.server.bus.Clients.send;
import static io.corewarden.server.bus.Clients.text;
import static io.corewarden.server.bus.Clients.with;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.corewarden.bus.BusAddress;
import io.corewarden.bus.Credential;
import io.corewarden.bus.Topic;
import io.corewarden.server.bus.Bus;
import io.corewarden.server.bus.BusException;
import io.corewarden.server.bus.Topics;
import io.corewarden.server.config.BusSettings;
import io.corewarden.server.config.Endpoint;
import java.io.IOException;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@ExtendWith(SharedBroker.Extension.class)
class EmbeddedBrokerTest {

    private final Endpoint loopback = Endpoint.freeOnLoopback();

    @TempDir
    Path dataDir;

    private BusSettings.Embedded listening(Endpoint listen) {
        return new BusSettings.Embedded(dataDir.resolve("bus"), listen, Optional.empty(), 1);
    }

    private BusSettings.Embedded everywhereAs(String name) {
        return new BusSettings.Embedded(
                dataDir.resolve("bus"),
                new Endpoint("0.0.0.0", loopback.port()),
                Optional.of(new Endpoint(name, loopback.port())),
                1);
    }

    private String mode(String file) throws IOException {
        return PosixFilePermissions.toString(Files.getPosixFilePermissions(dataDir.resolve(file)));
    }

    @Test
    void beyondLoopbackItUsesTlsAndRecordsAndCredentialsSurviveARestartUnderANewName() throws Exception {
        BusSettings.Embedded first = everywhereAs("127.0.0.1");
        Path agentFile = dataDir.resolve("agent.credential");
        BusAddress services;
        try (EmbeddedBroker broker = EmbeddedBroker.start("lab", first)) {
            services = broker.address();
            Topics.ensure(services, first);
            send(services, text(Topic.DECISIONS, "before"));
            SecretFiles.create(
                    agentFile, Accounts.enroll(services, ClientRole.AGENT, null).toFileText());

            assertThat(broker.usesTls()).isTrue();
            BusAddress plaintext = with(services, "security.protocol", "SASL_PLAINTEXT");
            assertThatThrownBy(() -> Bus.logIn(plaintext, Duration.ofSeconds(1)))
                    .hasMessageContaining("TLS or not");
            String otherCa = Certificates.ensure(dataDir.resolve("other"), Set.of("localhost"), Instant.now())
                    .authorityPem();
            BusAddress stranger = with(services, "ssl.truststore.certificates", otherCa);
            assertThatThrownBy(() -> Bus.logIn(stranger, Duration.ofSeconds(60)))
                    .hasMessageContaining("failed the TLS handshake");
        }
        assertThat(mode("bus")).isEqualTo("rwx------");
        assertThat(mode("bus/services.credential")).isEqualTo("rw-------");
        assertThat(mode("bus/tls/ca.pem")).isEqualTo("rw-------");
        assertThat(mode("bus/tls/broker.pem")).isEqualTo("rw-------");
        assertThat(agentFile).content().contains("BEGIN CERTIFICATE").doesNotContain("PRIVATE KEY");
        Files.delete(dataDir.resolve("bus/tls/broker.pem"));

        try (EmbeddedBroker broker = EmbeddedBroker.start("lab", everywhereAs("localhost"))) {
            send(Credential.read(agentFile).bus(), text(Topic.SAMPLES, "after"));

            assertThat(keys(services, Topic.DECISIONS)).containsExactly("before");
            assertThat(keys(broker.address(), Topic.SAMPLES)).containsExactly("after");
        }
    }

    @Test
    void itListensOnIpv6() throws Exception {
        assumeTrue(NetworkInterface.getByInetAddress(InetAddress.getAllByName("::1")[0]) != null, "no IPv6 loopback");

        try (EmbeddedBroker broker = EmbeddedBroker.start("lab", listening(new Endpoint("::1", loopback.port())))) {
            assertThat(broker.address().servers()).isEqualTo("[::1]:" + loopback.port());
            assertThat(broker.usesTls()).isFalse();
        }
    }

    @Test
    void aSecondCopyIsRefusedAndTheFirstGoesOn(SharedBroker shared) {
        assertThatThrownBy(() -> EmbeddedBroker.start("lab", shared.settings()))
                .isInstanceOf(BusException.class)
                .hasMessageContaining(
                        "already runs the broker in " + shared.settings().directory());

        Bus.logIn(shared.address("lab"), Duration.ofSeconds(60));
    }

    @Test
    void aBusyPortIsNamedAndTheDirectoryIsLeftFree() throws Exception {
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            Endpoint busy = new Endpoint(Endpoint.LOOPBACK, taken.getLocalPort());

            assertThatThrownBy(() -> EmbeddedBroker.start("lab", listening(busy)))
                    .hasMessageContainingAll("cannot listen on " + busy, "bus.listen");
        }
        DirectoryLock.take(dataDir.resolve("bus")).close();
    }

    @Test
    void aDataDirectoryThatCannotBeMadeIsNamed() throws Exception {
        Files.writeString(dataDir.resolve("bus"), "a file");

        assertThatThrownBy(() -> EmbeddedBroker.start("lab", listening(loopback)))
                .hasMessageContainingAll("a file is in the way", "Set data-dir");
    }

    @Test
    void aPathThatKafkaWouldSplitIsRefused() {
        BusSettings.Embedded settings = new BusSettings.Embedded(dataDir.resolve("a,b"), loopback, Optional.empty(), 1);

        assertThatThrownBy(() -> EmbeddedBroker.start("lab", settings)).hasMessageContaining("no comma");
        assertThat(dataDir).isEmptyDirectory();
    }

    @Test
    void aDamagedLogGivesOneMessage() throws Exception {
        Path log = Files.createDirectories(dataDir.resolve("bus/log"));
        Files.writeString(log.resolve("meta.properties"), "version=seven\n");

        assertThatThrownBy(() -> EmbeddedBroker.start("lab", listening(loopback)))
                .isInstanceOf(BusException.class)
                .hasMessageContainingAll("could not start", log.toString());
    }
}
