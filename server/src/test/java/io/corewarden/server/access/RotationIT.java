package io.corewarden.server.access;

import static io.corewarden.server.broker.MountedSecrets.newSecret;
import static io.corewarden.server.system.LocalSite.eventually;
import static io.corewarden.server.system.LocalSite.read;
import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.bus.BusAddress;
import io.corewarden.bus.Credential;
import io.corewarden.bus.Message;
import io.corewarden.bus.Topic;
import io.corewarden.bus.engine.EngineStatus;
import io.corewarden.bus.json.Json;
import io.corewarden.bus.sample.Samples;
import io.corewarden.bus.sample.Signature;
import io.corewarden.bus.usage.NodeUsage;
import io.corewarden.server.broker.Accounts;
import io.corewarden.server.broker.MountedSecrets;
import io.corewarden.server.bus.Bus;
import io.corewarden.server.bus.TopicReader;
import io.corewarden.server.config.Endpoint;
import io.corewarden.server.config.Host;
import io.corewarden.server.config.Site;
import io.corewarden.server.system.LocalSite;
import io.corewarden.server.system.Program;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every secret is replaced and the old one revoked under real processes, none of which is started again. */
@Tag("slow")
class RotationIT {

    private static final String USAGE = "usage: {window: 2s, roll-up: 2s}\n";
    private static final String ROLES = "aggregator,engine,console";

    private final Leaks leaks = new Leaks();

    @TempDir
    Path directory;

    private Path hosts;
    private LocalSite head;
    private LocalSite other;
    private Path configuration;
    private Path credential;
    private BusAddress bus;

    @BeforeEach
    void makeHosts() throws Exception {
        hosts = Files.createDirectory(directory.resolve("hosts"));
        head = new LocalSite(Files.createDirectory(hosts.resolve("head")));
        other = new LocalSite(Files.createDirectory(hosts.resolve("other")));
        credential = hosts.resolve("agent.credential");
    }

    @AfterEach
    void stop() {
        leaks.close();
        other.close();
        head.close();
    }

    private void run(String... words) throws Exception {
        List<String> all = new ArrayList<>(List.of(words));
        all.add("--config=" + configuration);
        leaks.watch(Program.start(words[0], all.toArray(String[]::new))).succeeds();
    }

    private Credential enroll() throws Exception {
        run("enroll", "--out=" + credential, "--node=n1", "--force");
        leaks.keepAllIn(credential);
        return Credential.read(credential);
    }

    private Program startAgent() throws Exception {
        bus = Bus.address(Site.read(configuration, Host.current()));
        Program agent = leaks.watch(head.adopt(
                Program.start("agent", "agent", "--credential=" + credential, "--interval=1s", "--metrics=off")));
        awaitWork();
        return agent;
    }

    private List<Message> samples() {
        return TopicReader.readAll(bus, Topic.SAMPLES).stream()
                .filter(message -> message.value() != null)
                .toList();
    }

    private void awaitSamplesUnder(Credential renewed) {
        eventually()
                .until(() -> samples().stream()
                        .anyMatch(sample -> Signature.of(sample)
                                .orElseThrow()
                                .secretId()
                                .equals(renewed.key().secretId())));
    }

    /** Until the agent, the aggregator and the engine have each written something new. */
    private void awaitWork() {
        Instant since = Instant.now();
        eventually()
                .until(() -> read(bus, Topic.NODE_USAGE, NodeUsage.class).stream()
                        .anyMatch(usage -> usage.start().isAfter(since)));
        eventually().until(() -> {
            for (Message message : TopicReader.readAll(bus, Topic.ENGINE_STATE)) {
                if (message.key().equals(EngineStatus.KEY)
                        && Json.read(message, EngineStatus.class).time().isAfter(since)) {
                    return true;
                }
            }
            return false;
        });
    }

    private void assertNothingWasLost(LocalSite site, Program server, Program agent) throws Exception {
        awaitWork();
        List<Long> sequences = new ArrayList<>();
        for (Message sample : samples()) {
            sequences.add(Samples.read(sample).getSequence());
        }
        assertThat(sequences.stream().distinct())
                .containsExactlyElementsOf(LongStream.rangeClosed(1, sequences.get(sequences.size() - 1))
                        .boxed()
                        .toList());
        assertThat(TopicReader.readAll(bus, Topic.DEAD_LETTERS)).isEmpty();
        assertThat(site.health("server").statusCode()).isEqualTo(200);
        assertThat(server.err()).doesNotContain("Authentication failed", "The aggregator failed");
        assertThat(agent.err()).doesNotContain("refused");
        leaks.assertNone(hosts);
    }

    @Test
    void theServersOwnSecretsAreRotatedByItsCommands() throws Exception {
        configuration = head.configure(USAGE + "bus: {listen: '" + Endpoint.freeOnLoopback() + "'}");
        Program server = leaks.watch(head.startReady("server", "broker," + ROLES));
        Credential old = enroll();
        Program agent = startAgent();
        String services = Accounts.userOf(bus);
        Path data = hosts.resolve("head/data/bus");
        leaks.keepAllIn(data.resolve("services.credential"));

        run("credential", "rotate", "services");
        run("credential", "rotate", "signing-secret");
        leaks.keepAllIn(data.resolve("services.credential"));
        leaks.keepAllIn(data.resolve("signing.secret"));
        awaitSamplesUnder(enroll());
        awaitWork();
        run(
                "credential",
                "revoke",
                services,
                Accounts.userOf(old),
                "signing-" + old.key().secretId());
        run("credential", "list");

        assertThat(Accounts.list(bus)).hasSize(2);
        assertNothingWasLost(head, server, agent);
    }

    @Test
    void mountedSecretsAreRotatedUnderRolesOnAnotherHost() throws Exception {
        MountedSecrets secrets = new MountedSecrets(directory.resolve("mount"));
        List<String> passwords = List.of(newSecret(), newSecret());
        List<String> signing = List.of(newSecret(), newSecret());
        leaks.keepAllIn(passwords + " " + signing);
        secrets.put("password", passwords.get(0));
        secrets.put("signing", signing.get(0));
        leaks.keepAllIn(secrets.issue().toFileText());
        String yaml = USAGE + secrets.yaml(Endpoint.freeOnLoopback());
        other.configure(yaml.replace("/tls.", "/not-mounted."));
        Program server = leaks.watch(other.start("server", ROLES)).awaitText("Waiting");
        configuration = head.configure(yaml);
        leaks.watch(head.startReady("broker", "broker"));
        Credential old = enroll();
        Program agent = startAgent();

        leaks.keepAllIn(secrets.issue().toFileText());
        secrets.put("password", passwords.get(0), passwords.get(1));
        secrets.put("signing", signing.get(1), signing.get(0));
        eventually().until(() -> Accounts.list(bus).size() == 3);
        secrets.put("password", passwords.get(1), passwords.get(0));
        awaitSamplesUnder(enroll());
        awaitWork();
        secrets.put("password", passwords.get(1));
        secrets.put("signing", signing.get(1));
        run("credential", "revoke", Accounts.userOf(old));
        eventually().until(() -> Accounts.list(bus).size() == 2);

        assertNothingWasLost(other, server, agent);
    }
}
