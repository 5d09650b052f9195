package io.corewarden.server.broker;

import static io.corewarden.server.bus.Clients.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.corewarden.bus.BusAddress;
import io.corewarden.bus.Topic;
import io.corewarden.server.bus.Bus;
import io.corewarden.server.bus.Clients;
import io.corewarden.server.bus.Topics;
import io.corewarden.server.config.BusSettings;
import io.corewarden.server.config.Endpoint;
import io.corewarden.server.config.Host;
import io.corewarden.server.config.Site;
import io.corewarden.server.tls.Identity;
import io.corewarden.testing.NeedsPrograms;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.time.Duration;
import java.util.List;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.TrustManagerFactory;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MountedSecretsTest {

    private static final ConditionFactory EVENTUALLY = await().atMost(Duration.ofMinutes(1));

    private final Endpoint listen = Endpoint.freeOnLoopback();

    @TempDir
    Path directory;

    private Site site(String name, String bus) throws IOException {
        Path file = Files.writeString(directory.resolve(name + ".yaml"), "data-dir: " + name + "\n" + bus);
        return Site.read(file, Host.current());
    }

    private Certificate shown(Path authority) throws Exception {
        KeyStore trusted = KeyStore.getInstance("PKCS12");
        trusted.load(null, null);
        try (InputStream in = Files.newInputStream(authority)) {
            trusted.setCertificateEntry(
                    "ca", CertificateFactory.getInstance("X.509").generateCertificate(in));
        }
        TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
        trust.init(trusted);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(null, trust.getTrustManagers(), null);
        try (SSLSocket socket = (SSLSocket) context.getSocketFactory().createSocket(listen.host(), listen.port())) {
            return socket.getSession().getPeerCertificates()[0];
        }
    }

    @Test
    void aRoleNeedsNothingOfTheBrokersAndGoesOnThroughANewPasswordAndCertificate() throws Exception {
        MountedSecrets secrets = new MountedSecrets(directory.resolve("a mount"));
        String old = MountedSecrets.newSecret();
        String renewed = "Aa0+/=_.-".repeat(4);
        secrets.put("password", old);
        Identity first = secrets.issue();
        Site ofBroker = site("broker", secrets.yaml(listen));
        Site ofRole = site("role", secrets.yaml(listen).replace("/tls.", "/not-mounted."));

        try (EmbeddedBroker broker = EmbeddedBroker.start("default", (BusSettings.Embedded) ofBroker.bus());
                KafkaProducer<String, byte[]> role = Clients.producer(Bus.connect(ofRole))) {
            BusAddress bus = broker.address();
            Topics.ensure(bus, ofBroker.bus());
            role.send(text(Topic.DECISIONS, "before").toRecord("default")).get();
            assertThat(shown(secrets.path("ca.crt"))).isEqualTo(first.certificate());

            Identity second = secrets.issue();
            secrets.put("password", old, renewed);
            EVENTUALLY.until(() -> Accounts.list(bus).size() == 2);
            secrets.put("password", renewed);
            EVENTUALLY.until(() -> Accounts.list(bus).size() == 1);

            role.send(text(Topic.DECISIONS, "after").toRecord("default")).get();
            assertThat(Clients.keys(bus, Topic.DECISIONS)).containsExactly("before", "after");
            assertThatThrownBy(() -> Bus.logIn(Account.ofServices(old).at(bus), Duration.ofMinutes(1)))
                    .hasMessageContaining("refused");
            EVENTUALLY.until(() -> shown(secrets.path("ca.crt")).equals(second.certificate()));
        }
        assertThat(ofRole.dataDir()).doesNotExist();
    }

    @Test
    void aKeyOfAnotherPairIsRefusedBeforeTheBrokerStarts() throws Exception {
        MountedSecrets secrets = new MountedSecrets(directory.resolve("mount"));
        Identity other = secrets.issue();
        secrets.issue();
        secrets.put("tls.key", other.toFileText());
        BusSettings.Embedded settings =
                (BusSettings.Embedded) site("broker", secrets.yaml(listen)).bus();

        assertThatThrownBy(() -> EmbeddedBroker.start("default", settings))
                .hasMessageContaining("the key is not that of the first certificate");
    }

    @ParameterizedTest
    @ValueSource(strings = {"genrsa -traditional -out key 2048", "ecparam -genkey -name prime256v1 -out key"})
    @NeedsPrograms("openssl")
    void keysInTheOlderFormsAreReadAlsoAsAnEditorSavesThem(String generate) throws Exception {
        for (String words : List.of(generate, "req -x509 -key key -subj /CN=head -out certificate")) {
            ProcessBuilder openssl = new ProcessBuilder(("openssl " + words).split(" ", -1));
            assertThat(openssl.directory(directory.toFile()).start().waitFor()).isZero();
        }
        for (Path file : List.of(directory.resolve("key"), directory.resolve("certificate"))) {
            Files.writeString(file, "\uFEFF" + Files.readString(file).replace("\n", " \r\n"));
        }

        assertThat(Identity.read(directory.resolve("certificate"), directory.resolve("key"))
                        .serverContext())
                .isNotNull();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            listen: head, password-file: p                   | Add ca-file
            listen: 0.0.0.0, password-file: p, ca-file: c    | Add advertise
            certificate-file: c, key-file: k                 | Add ca-file
            ca-file: c, key-file: k                          | TLS needs both
            bootstrap-servers: kafka, password-file: p       | for the embedded broker
            """)
    void halfASetOfSecretsIsRefusedWithWhatIsMissing(String keys, String cure) {
        assertThatThrownBy(() -> site("half", "bus: {" + keys + "}")).hasMessageContaining(cure);
    }
}
