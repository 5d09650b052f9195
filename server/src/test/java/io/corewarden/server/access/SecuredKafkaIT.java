package io.corewarden.server.access;

import static io.corewarden.server.access.PlayedNode.sample;
import static io.corewarden.server.bus.Clients.text;
import static io.corewarden.server.system.LocalSite.eventually;
import static io.corewarden.server.system.LocalSite.read;
import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.bus.BusAddress;
import io.corewarden.bus.Credential;
import io.corewarden.bus.Topic;
import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Outcome;
import io.corewarden.bus.json.DeadLetter;
import io.corewarden.bus.proto.NodeSample;
import io.corewarden.bus.usage.NodeUsage;
import io.corewarden.server.broker.ClientRights;
import io.corewarden.server.broker.ClientRole;
import io.corewarden.server.broker.MountedSecrets;
import io.corewarden.server.broker.SecuredKafka;
import io.corewarden.server.bus.Clients;
import io.corewarden.server.bus.TopicReader;
import io.corewarden.server.bus.Topics;
import io.corewarden.server.config.BusSettings;
import io.corewarden.server.system.LocalSite;
import io.corewarden.server.system.Program;
import io.corewarden.testing.NeedsSlurm;
import io.corewarden.testing.SlurmLab;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A site's own Kafka with TLS, SCRAM and its authorizer on, where each account has just the ACLs in the manual. */
@Tag("slow")
class SecuredKafkaIT {

    private static final String JAAS = "sasl.jaas.config";
    private static final String PROGRAM = "hush-hush";
    private static final String SETTINGS = """
            cluster: %s
            usage: {window: 2s, roll-up: 2s}
            bus:
              bootstrap-servers: '%s'
              partitions: 2
              signing-secret-file: '%s'
              properties:
                security.protocol: SASL_SSL
                sasl.mechanism: SCRAM-SHA-512
                ssl.truststore.type: PEM
                ssl.truststore.location: '%s'
                config.providers: dir
                config.providers.dir.class: org.apache.kafka.common.config.provider.DirectoryConfigProvider
                sasl.jaas.config: '${dir:%s:%s}'
            """;
    private static final String ENFORCING = """
            scheduler: slurm
            executor: {poll-interval: 1s, slurm: {bin-dir: '%s'}}
            policies:
              overuse: {mode: enforce, steps: [{after: 2s, do: notify}, {after: 6s, do: terminate}]}
            """;

    private static SecuredKafka kafka;
    private static MountedSecrets secrets;

    private final Leaks leaks = new Leaks();
    private final Map<String, LocalSite> hosts = new HashMap<>();
    private final List<Program> roles = new ArrayList<>();

    @TempDir
    Path directory;

    @BeforeAll
    static void startKafka(@TempDir Path shared) throws Exception {
        kafka = new SecuredKafka(shared);
        secrets = new MountedSecrets(shared.resolve("mount"));
        secrets.put("signing", MountedSecrets.newSecret());
    }

    @AfterAll
    static void stopKafka() {
        kafka.close();
    }

    @AfterEach
    void stop() {
        leaks.close();
        hosts.values().forEach(LocalSite::close);
    }

    private static BusAddress withTopics(String cluster) {
        BusAddress admin = kafka.admin(cluster);
        Topics.ensure(admin, new BusSettings.External("", Map.of(), PlayedNode.PARTITIONS, OptionalInt.empty()));
        return admin;
    }

    private String loginOf(String account, String cluster) throws IOException {
        String login = kafka.admit(cluster, account, DocumentedAcls.of(account, cluster))
                .properties()
                .get(JAAS);
        leaks.keepAllIn(login);
        return login;
    }

    /** A host whose one account is that of the same name. */
    private LocalSite host(String account, String cluster, String more) throws IOException {
        secrets.put(account, loginOf(account, cluster));
        LocalSite site = new LocalSite(Files.createDirectory(directory.resolve(account)));
        site.configure(SETTINGS.formatted(
                        cluster,
                        kafka.servers(),
                        secrets.path("signing"),
                        kafka.authorityFile(),
                        secrets.path(""),
                        account)
                + more);
        hosts.put(account, site);
        return site;
    }

    private Program command(String account, String... words) throws Exception {
        List<String> all = new ArrayList<>(List.of(words));
        all.add("--config=" + directory.resolve(account).resolve("corewarden.yaml"));
        Program program = leaks.watch(Program.start(words[0], all.toArray(String[]::new)));
        program.awaitExit();
        return program;
    }

    /** As the manual says: enroll writes the file, and the admin adds the login. */
    private Path enroll(String on, String login, String... options) throws Exception {
        Path file = Files.createTempFile(directory, "agent", ".credential");
        List<String> words = new ArrayList<>(List.of("enroll", "--force", "--out=" + file));
        words.addAll(List.of(options));
        command(on, words.toArray(String[]::new)).succeeds();
        leaks.keepAllIn(file);
        return Files.writeString(file, JAAS + "=" + login + "\n", StandardOpenOption.APPEND);
    }

    /** The scheduler's commands, each of which first writes down what any user could see of it. */
    private Path overheard(SlurmLab lab, Path log) throws IOException {
        Path bin = Files.createDirectory(directory.resolve("bin"));
        for (String name : List.of("squeue", "sinfo", "scontrol", "scancel", "sacctmgr", "sprio")) {
            if (Files.exists(lab.binDirectory().resolve(name))) {
                Files.writeString(
                        bin.resolve(name),
                        "#!/bin/sh\necho \"$*\" >>'%s'\nexec '%s' \"$@\"\n"
                                .formatted(log, lab.binDirectory().resolve(name)));
                Files.setPosixFilePermissions(bin.resolve(name), PosixFilePermissions.fromString("rwx------"));
            }
        }
        return bin;
    }

    private static NodeSample.Builder claim(SlurmLab lab, String node, String job, String user) {
        NodeSample.Builder sample = sample(node, job, user, PROGRAM, 8);
        sample.getClaimsBuilder(0)
                .setUid(Integer.parseInt(lab.admin("id", "-u", user).strip()));
        return sample;
    }

    private void assertNothingWasDenied() {
        assertThat(roles).allSatisfy(role -> assertThat(role.err()).doesNotContainPattern("(?i)authoriz|denied"));
    }

    @Test
    @NeedsSlurm
    void eachRoleUnderItsOwnAccountStopsAGreedyJobAndSparesOneThatAnotherNodeAccuses() throws Exception {
        BusAddress admin = withTopics("apart");
        Path arguments = directory.resolve("arguments");
        try (SlurmLab lab = SlurmLab.builder().hosts(2).up()) {
            String greedy = lab.sbatch("bob", "sleep 900", "--nodelist=node01");
            String accused = lab.sbatch("alice", "sleep 900", "--nodelist=node02");
            String enforcing = ENFORCING.formatted(overheard(lab, arguments));
            for (String role : List.of("aggregator", "engine", "executor", "console")) {
                roles.add(leaks.watch(host(role, "apart", enforcing).startReady(role, role)));
            }
            host("doctor", "apart", enforcing);
            host("reader", "apart", "");
            Credential node01 = Credential.read(enroll("aggregator", loginOf("agent", "apart"), "--node=node01"));
            NodeSample.Builder sample = claim(lab, "node01", greedy, "bob")
                    .addClaims(claim(lab, "node01", accused, "alice").getClaims(0));
            NodeSample.Builder slander = claim(lab, "node02", accused, "alice");

            try (PlayedNode node = new PlayedNode(node01);
                    PlayedNode posing = new PlayedNode(node01)) {
                eventually().pollInterval(Duration.ofSeconds(1)).until(() -> {
                    node.report(sample);
                    posing.report(slander);
                    return read(admin, Topic.OUTCOMES, Outcome.class).stream()
                            .anyMatch(outcome -> outcome.action() == Action.TERMINATE);
                });
            }
            lab.awaitState(greedy, "CANCELLED");
            assertThat(lab.stateOf(accused)).isEqualTo("RUNNING");
            assertThat(read(admin, Topic.DECISIONS, Decision.class))
                    .filteredOn(decision -> decision.subject().job() != null)
                    .allMatch(decision -> greedy.equals(decision.subject().job()))
                    .anyMatch(decision -> decision.reason().contains(PROGRAM));
            assertThat(arguments).content().contains("notify " + greedy);

            Clients.send(admin, text(Topic.DECISIONS, "junk"), text(Topic.PROPOSALS, "junk"));
            eventually()
                    .untilAsserted(() -> assertThat(read(admin, Topic.DEAD_LETTERS, DeadLetter.class))
                            .extracting(DeadLetter::reader)
                            .contains("aggregator", "engine", "executor"));
            LocalSite console = hosts.get("console");
            eventually()
                    .untilAsserted(() -> assertThat(console.get("console", Route.API + "/decisions", console.token())
                                    .body())
                            .contains(PROGRAM));
            command("console", "pause").succeeds();
            assertThat(command("console", "status").out()).containsIgnoringCase("paused");
            assertThat(command("reader", "decisions").succeeds().out()).contains("terminate");
            assertThat(command("doctor", "doctor").out()).contains("agent-signature", "its topics are in order");
            for (Topic written : List.of(Topic.JOB_USAGE, Topic.USER_USAGE, Topic.INTERVENTIONS, Topic.SHARES)) {
                assertThat(TopicReader.readAll(admin, written))
                        .as(written.shortName())
                        .isNotEmpty();
            }
            for (String role : List.of("aggregator", "engine", "executor", "console")) {
                assertThat(hosts.get(role).health(role).statusCode()).as(role).isEqualTo(200);
            }
            assertNothingWasDenied();
            assertThat(arguments).content().doesNotContain(PROGRAM);
            assertThat(roles)
                    .allSatisfy(role -> assertThat(role.out() + role.err()).doesNotContain(PROGRAM));
            leaks.assertNone(directory);
        }
    }

    @Test
    void oneAccountMakesTheTopicsAndServesTheRealAgent() throws Exception {
        roles.add(leaks.watch(host("server", "whole", "").startReady("server", "aggregator,engine,console")));
        Path credential = enroll("server", loginOf("agent", "whole"));

        hosts.get("server")
                .adopt(leaks.watch(Program.start(
                        "agent",
                        "agent",
                        "--credential=" + credential,
                        "--node=n1",
                        "--interval=1s",
                        "--metrics=off")));

        eventually()
                .until(() -> !read(kafka.admin("whole"), Topic.NODE_USAGE, NodeUsage.class)
                        .isEmpty());
        command("server", "pause").succeeds();
        assertNothingWasDenied();
        leaks.assertNone(directory);
    }

    @ParameterizedTest
    @EnumSource
    void aClientGetsWhatItsRoleNeedsAndNoMore(ClientRole role) throws Exception {
        String cluster = "clients";
        withTopics(cluster);

        ClientRights.assertExactly(role, kafka.admit(cluster, role.label(), DocumentedAcls.of(role.label(), cluster)));
    }

    @Test
    void noAccountButTheEnginesWritesDecisions() throws Exception {
        withTopics("others");
        for (String account : List.of("aggregator", "executor", "console", "doctor")) {
            ClientRights.assertCannotWrite(
                    kafka.admit("others", account, DocumentedAcls.of(account, "others")), Topic.DECISIONS);
        }
    }
}
