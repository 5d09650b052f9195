package io.corewarden.server.cli;

import static io.corewarden.server.bus.Clients.keys;
import static io.corewarden.server.bus.Clients.send;
import static io.corewarden.server.bus.Clients.text;
import static io.corewarden.server.bus.Clients.with;
import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.bus.BusAddress;
import io.corewarden.bus.Credential;
import io.corewarden.bus.Topic;
import io.corewarden.server.broker.SharedBroker;
import io.corewarden.server.cli.Shell.Result;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@ExtendWith(SharedBroker.Extension.class)
class EnrollCommandTest {

    private final Shell shell;
    private final Path file;

    EnrollCommandTest(@TempDir Path directory) {
        shell = new Shell(directory);
        file = directory.resolve("f");
    }

    @Test
    void theFileIsPrivateAndAllThatAnAgentNeeds(SharedBroker shared) throws Exception {
        BusAddress services = shared.withTopics("enroll");

        Result result = shell.configured(shared.yaml("enroll")).run("enroll", "--out", "f", "--node", "node01");

        assertThat(result.exit()).isZero();
        assertThat(result.err()).contains("loopback only");
        assertThat(Files.getPosixFilePermissions(file)).isEqualTo(PosixFilePermissions.fromString("rw-------"));
        assertThat(file).content().doesNotContain(services.properties().get("sasl.jaas.config"));
        assertThat(result.toString()).doesNotContainPattern("[0-9a-f]{64}");
        Credential credential = Credential.read(file);
        assertThat(credential.node()).isEqualTo("node01");
        send(credential.bus(), text(Topic.SAMPLES, "node01"));
        assertThat(keys(services, Topic.SAMPLES)).containsExactly("node01");
    }

    @Test
    void aFileIsReplacedOnlyByForceAndThenMadePrivate(SharedBroker shared) throws Exception {
        shell.configured(shared.yaml("enroll"));
        Files.writeString(file, "precious");

        assertThat(shell.run("enroll", "--out", "f").exit()).isEqualTo(2);
        assertThat(file).hasContent("precious");

        assertThat(shell.run("enroll", "--out", "f", "--force", "--role", "reader")
                        .exit())
                .isZero();
        assertThat(Credential.read(file).role()).isEqualTo("reader");
        assertThat(Files.getPosixFilePermissions(file)).isEqualTo(PosixFilePermissions.fromString("rw-------"));
    }

    @Test
    void aReaderAlsoGetsPrivateSettingsForKcatWithTheCaBesideThem() throws Exception {
        shell.configured("""
                bus:
                  bootstrap-servers: k1:9093
                  properties:
                    security.protocol: SASL_SSL
                    sasl.mechanism: SCRAM-SHA-512
                    sasl.jaas.config: Module required username="server" password="hunter2";
                    ssl.truststore.type: PEM
                    ssl.truststore.certificates: the authority
                """);
        Path kcat = file.resolveSibling("f.kcat");

        assertThat(shell.run("enroll", "--out", "f", "--role", "reader").out()).contains("kcat -F to " + kcat);
        assertThat(Files.getPosixFilePermissions(kcat)).isEqualTo(PosixFilePermissions.fromString("rw-------"));
        assertThat(kcat)
                .content()
                .contains("ssl.ca.location=" + file + ".ca.pem\n")
                .doesNotContain("hunter2", "truststore");
        assertThat(file.resolveSibling("f.ca.pem")).hasContent("the authority");

        Files.delete(file);
        assertThat(shell.run("enroll", "--out", "f", "--role", "reader").err()).contains("f.kcat exists");
        assertThat(file).doesNotExist();
    }

    @Test
    void beforeAnyServerHasRunItSaysToStartOne() {
        Result result = shell.run("enroll", "--out", "f");

        assertThat(result.exit()).isEqualTo(1);
        assertThat(result.err()).hasLineCount(1).contains("no server has run", "corewarden server");
        assertThat(file).doesNotExist();
    }

    @Test
    void whenTheServerHasStoppedItSaysSo(SharedBroker shared) throws Exception {
        try (Socket notListening = new Socket()) {
            notListening.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
            String address = "127.0.0.1:" + notListening.getLocalPort();
            Files.writeString(
                    Files.createDirectories(shell.directory().resolve("data/bus"))
                            .resolve("services.credential"),
                    new Credential(with(shared.address("lab"), "bootstrap.servers", address), "services", null)
                            .toFileText());

            Result result = shell.configured("data-dir: data").run("enroll", "--out", "f");

            assertThat(result.exit()).isEqualTo(1);
            assertThat(result.err()).hasLineCount(1).contains("unreachable at " + address, "Is the server running?");
        }
    }

    @Test
    void forASitesOwnKafkaItSharesNoSecretAndSaysWhatToAdd() throws Exception {
        Result result = shell.configured("""
                cluster: lab
                bus:
                  bootstrap-servers: k1:9093
                  properties:
                    security.protocol: SASL_SSL
                    sasl.mechanism: SCRAM-SHA-512
                    sasl.jaas.config: Module required username="server" password="hunter2";
                    ssl.truststore.password: hunter2
                    ssl.keystore.location: /hunter2.p12
                """).run("enroll", "--out", "f");

        assertThat(result.exit()).isZero();
        assertThat(Credential.read(file).bus().properties())
                .containsOnlyKeys("bootstrap.servers", "security.protocol", "sasl.mechanism");
        assertThat(result.out())
                .contains("sasl.jaas.config=", "--operation Write --topic corewarden.lab.samples\n")
                .doesNotContain("hunter2");
    }
}
