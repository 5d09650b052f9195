package io.corewarden.server.cli;

import static io.corewarden.server.bus.Clients.text;
import static io.corewarden.server.bus.Clients.with;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.corewarden.bus.BusAddress;
import io.corewarden.bus.Credential;
import io.corewarden.bus.Topic;
import io.corewarden.server.broker.Accounts;
import io.corewarden.server.broker.SharedBroker;
import io.corewarden.server.bus.Bus;
import io.corewarden.server.bus.Clients;
import io.corewarden.server.bus.SignedSamples;
import io.corewarden.server.bus.TopicReader;
import io.corewarden.server.cli.Shell.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.errors.NetworkException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@ExtendWith(SharedBroker.Extension.class)
class CredentialCommandTest {

    private static final String CLUSTER = "credentials";

    private final Shell shell;
    private final SharedBroker shared;
    private final BusAddress services;

    CredentialCommandTest(@TempDir Path directory, SharedBroker shared) throws IOException {
        this.shell = new Shell(directory).configured(shared.yaml(CLUSTER));
        this.shared = shared;
        this.services = shared.withTopics(CLUSTER);
    }

    private String succeeds(String... words) {
        Result result = shell.run(words);
        assertThat(result.exit()).as(result.err()).isZero();
        assertThat(result.toString()).doesNotContainPattern("[0-9a-f]{64}");
        return result.out();
    }

    private Credential enroll(String option) throws IOException {
        succeeds("enroll", "--out=f", "--force", option);
        return Credential.read(shell.directory().resolve("f"));
    }

    private Map<String, JsonNode> listed() throws IOException {
        Map<String, JsonNode> byName = new HashMap<>();
        new ObjectMapper()
                .readTree(succeeds("credential", "list", "--json"))
                .path("credentials")
                .forEach(entry -> byName.put(entry.path("name").asText(), entry));
        return byName;
    }

    /** Left to itself, a producer tries a record again for two minutes, whatever it is told. */
    private static KafkaProducer<String, byte[]> impatient(BusAddress bus) {
        return Clients.producer(with(with(bus, "enable.idempotence", "false"), "retries", "0"));
    }

    private static void assertHungUpOn(KafkaProducer<String, byte[]> producer, BusAddress bus, Topic topic) {
        assertThatThrownBy(() -> write(producer, topic)).hasRootCauseInstanceOf(NetworkException.class);
        assertThatThrownBy(() -> Bus.logIn(bus, Duration.ofMinutes(1))).hasMessageContaining("refused");
    }

    private static void write(KafkaProducer<String, byte[]> producer, Topic topic) throws Exception {
        producer.send(text(topic, "x").toRecord(CLUSTER)).get();
    }

    @Test
    void revokingANodeEndsAllOfItsCredentialsAndTheirOpenConnectionsAndNoOthers() throws Exception {
        Instant before = Instant.now().minusSeconds(1);
        Credential first = enroll("--node=Gpu-01.example.org");
        String second = Accounts.userOf(enroll("--node=gpu-01"));
        Credential neighbour = enroll("--node=gpu-011");
        JsonNode entry = listed().get(second);
        assertThat(entry.path("kind").asText() + " " + entry.path("node").asText())
                .isEqualTo("agent gpu-01");
        assertThat(Instant.parse(entry.path("created").asText())).isBetween(before, Instant.now());

        try (KafkaProducer<String, byte[]> open = impatient(first.bus())) {
            write(open, Topic.SAMPLES);

            assertThat(succeeds("credential", "revoke", "--node=gpu-01")).hasLineCount(2);

            assertHungUpOn(open, first.bus(), Topic.SAMPLES);
        }
        assertThat(succeeds("credential", "list"))
                .contains(Accounts.userOf(neighbour))
                .doesNotContain(second);
        Clients.send(neighbour.bus(), text(Topic.SAMPLES, "still here"));
    }

    @Test
    void aRevokedReaderThatFollowsATopicIsCutOff() throws Exception {
        Credential reader = enroll("--role=reader");
        try (TopicReader following = TopicReader.open(reader.bus(), Topic.NODE_USAGE)) {
            following.readToEnd(entry -> {});

            succeeds("credential", "revoke", Accounts.userOf(reader));

            await().atMost(Duration.ofMinutes(1))
                    .pollInSameThread()
                    .untilAsserted(() -> assertThatThrownBy(() -> following.poll(Duration.ofMillis(200)))
                            .hasMessageContaining("refused the user name or password"));
        }
    }

    @Test
    void theServicesGoOnThroughARotationThatLocksOutACopyOfTheirOldCredential() throws Exception {
        BusAddress stolen =
                Credential.read(shared.settings().servicesCredential()).bus();
        String old = Accounts.userOf(stolen);
        try (KafkaProducer<String, byte[]> ours = Clients.producer(services);
                KafkaProducer<String, byte[]> theirs = impatient(stolen)) {
            write(ours, Topic.DECISIONS);
            assertThat(shell.run("credential", "revoke", old).err()).contains("in use", "credential rotate services");

            assertThat(succeeds("credential", "rotate", "services")).contains("credential revoke " + old);
            write(theirs, Topic.DECISIONS);
            succeeds("credential", "revoke", old);

            write(ours, Topic.DECISIONS);
            assertHungUpOn(theirs, stolen, Topic.DECISIONS);
        }
        assertThat(Clients.keys(services, Topic.DECISIONS)).containsExactly("x", "x", "x");
    }

    @Test
    void aSigningSecretIsRevokedOnlyOnceNoNodeSignsUnderIt() throws Exception {
        Credential old = enroll("--node=node01");
        String name = "signing-" + old.key().secretId();
        SignedSamples.send(old.key(), old.bus(), text(Topic.SAMPLES, "node01"));

        assertThat(succeeds("credential", "rotate", "signing-secret")).contains("credential revoke " + name);
        assertThat(shell.run("credential", "revoke", name).err()).contains("still sign under it: node01.");
        Credential renewed = enroll("--node=node01");
        SignedSamples.send(renewed.key(), renewed.bus(), text(Topic.SAMPLES, "node01"));
        succeeds("credential", "revoke", name);

        assertThat(listed()).containsKey("signing-" + renewed.key().secretId()).doesNotContainKey(name);
    }

    @Test
    void oneUnknownNameRevokesNothingAndIsNotRepeated() throws Exception {
        String user = Accounts.userOf(enroll("--role=proposer"));

        Result result = shell.run("credential", "revoke", user, "hunter2");

        assertThat(result.exit()).isOne();
        assertThat(result.err()).contains("nothing was revoked").doesNotContain("hunter2");
        assertThat(listed()).containsKey(user);
    }

    @Test
    void aFileThatTheSiteKeepsIsNeverRewritten() throws Exception {
        Path secret = Files.writeString(shell.directory().resolve("secret"), "s".repeat(32));
        shell.configured("bus: {bootstrap-servers: 'kafka:9093', signing-secret-file: secret}");

        assertThat(shell.run("credential", "rotate", "signing-secret").err()).contains("yours to change");
        assertThat(shell.run("credential", "rotate", "services").err()).contains("your Kafka's");
        assertThat(secret).hasContent("s".repeat(32));
    }

    @Test
    void aSecretWrittenInPlaceOfItsPathIsNotShown() throws Exception {
        assertThat(shell.configured("bus: {password-file: hunter2}")
                        .run("credential", "list")
                        .err())
                .contains("bus.password-file: no such file")
                .doesNotContain("hunter2");
        assertThat(shell.configured("bus: {password: hunter2}")
                        .run("credential", "list")
                        .err())
                .contains("password-file")
                .doesNotContain("hunter2");
    }
}
