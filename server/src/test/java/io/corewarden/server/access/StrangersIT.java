package io.corewarden.server.access;

import static io.corewarden.server.access.PlayedNode.partitionOf;
import static io.corewarden.server.access.PlayedNode.sample;
import static io.corewarden.server.system.LocalSite.eventually;
import static io.corewarden.server.system.LocalSite.read;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.corewarden.bus.BusAddress;
import io.corewarden.bus.Credential;
import io.corewarden.bus.Message;
import io.corewarden.bus.Topic;
import io.corewarden.bus.json.DeadLetter;
import io.corewarden.bus.sample.SampleKey;
import io.corewarden.bus.sample.Samples;
import io.corewarden.bus.sample.Signature;
import io.corewarden.bus.state.Allocation;
import io.corewarden.bus.usage.NodeUsage;
import io.corewarden.console.ask.Asker;
import io.corewarden.executor.check.Check;
import io.corewarden.server.broker.ClientRole;
import io.corewarden.server.broker.Enrolment;
import io.corewarden.server.bus.Bus;
import io.corewarden.server.bus.Clients;
import io.corewarden.server.config.Endpoint;
import io.corewarden.server.config.Host;
import io.corewarden.server.config.Site;
import io.corewarden.server.doctor.Doctor;
import io.corewarden.server.system.LocalSite;
import io.corewarden.server.system.Program;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Bob's job runs on one node. Root on the other is up to no good, and alice is curious. */
class StrangersIT {

    private static final String SERVER = "server";
    private static final String BOBS_NODE = SmallCluster.NODE;
    private static final String OTHER_NODE = "n2";
    private static final String JOB = SmallCluster.BOBS_JOB;
    private static final String PROGRAM = "hush-hush";
    private static final int SECONDS = 5;

    @TempDir
    static Path directory;

    private static final Leaks LEAKS = new Leaks();
    private static LocalSite local;
    private static Site site;
    private static BusAddress bus;
    private static Client client;
    private static List<NodeUsage> usage;

    @BeforeAll
    static void playIt() throws Exception {
        local = new LocalSite(directory);
        // As an admin's mkdir leaves it.
        Files.setPosixFilePermissions(
                Files.createDirectory(directory.resolve("data")), PosixFilePermissions.fromString("rwxr-xr-x"));
        Path file = local.configure("bus: {listen: '%s', partitions: %d}\nusage: {window: 1s, roll-up: 1s}"
                .formatted(Endpoint.freeOnLoopback(), PlayedNode.PARTITIONS));
        LEAKS.watch(local.startReady(SERVER, "broker,aggregator,console"));
        site = Site.read(file, Host.current());
        bus = Bus.address(site);
        client = new Client(local.url(SERVER));
        Path credential = directory.resolve("agent.credential");
        LEAKS.watch(Program.start(
                        "enroll", "enroll", "--config=" + file, "--out=" + credential, "--node=" + OTHER_NODE))
                .succeeds();
        Clients.send(bus, SmallCluster.records(Instant.now()));
        Clients.send(
                bus,
                new Allocation(BOBS_NODE, 2, 0, List.of(new Allocation.Grant(JOB, "r", JOB, "bob", null, 1)))
                        .toMessage(),
                new Allocation(OTHER_NODE, 2, 0, List.of()).toMessage());

        Credential stranger = Credential.read(credential);
        try (PlayedNode honest = new PlayedNode(Enrolment.enroll(site, ClientRole.AGENT, BOBS_NODE));
                PlayedNode hostile = new PlayedNode(stranger)) {
            Message overheard = honest.report(sample(BOBS_NODE, JOB, "bob", PROGRAM, 1));
            // Within one millisecond it would be a mere repeat.
            long signed = Signature.of(overheard).orElseThrow().brokerMillis();
            eventually().until(() -> System.currentTimeMillis() > signed);
            for (int second = 2; second <= SECONDS; second++) {
                honest.report(sample(BOBS_NODE, JOB, "bob", PROGRAM, 1));
                speakForBobsNode(hostile, stranger.key(), overheard);
                hostile.report(sample(OTHER_NODE, JOB, "bob", "slander", 64));
            }
            Instant done = Instant.now();
            usage = eventually()
                    .until(
                            () -> {
                                honest.report(sample(BOBS_NODE, JOB, "bob", PROGRAM, 0));
                                hostile.report(sample(OTHER_NODE, "", "root", "sshd", 0));
                                return read(bus, Topic.NODE_USAGE, NodeUsage.class);
                            },
                            all -> all.stream()
                                            .filter(window -> window.start().isAfter(done))
                                            .map(NodeUsage::node)
                                            .distinct()
                                            .count()
                                    == 2);
        }
    }

    /** If it were believed, each would add to bob's usage, or have the node's true samples taken for repeats. */
    private static void speakForBobsNode(PlayedNode hostile, SampleKey own, Message overheard) throws Exception {
        int home = partitionOf(BOBS_NODE);
        Message lie = Samples.message(sample(BOBS_NODE, JOB, "bob", "slander", 64)
                .setUptimeMillis(600_000)
                .build());
        hostile.write(lie, home);
        hostile.write(hostile.signed(lie), home);
        hostile.write(SampleKey.parse(own.toText(), null).sign(lie, home, System.currentTimeMillis()), home);
        hostile.write(new Message(Topic.SAMPLES, BOBS_NODE, lie.value(), overheard.headers()), home);
        hostile.write(overheard, 1 - home);
        hostile.write(overheard, home);
        // Truly signed under its own key, with the other's name inside.
        hostile.write(
                hostile.signed(new Message(Topic.SAMPLES, OTHER_NODE, lie.value(), lie.headers())),
                partitionOf(OTHER_NODE));
    }

    @AfterAll
    static void stop() {
        LEAKS.close();
        local.close();
    }

    @Test
    void oneNodesCredentialNeitherAddsToNorTakesFromAnothersUsage() {
        List<NodeUsage> bobs =
                usage.stream().filter(window -> window.node().equals(BOBS_NODE)).toList();

        assertThat(bobs.stream()
                        .flatMap(window -> window.runs().stream())
                        .mapToDouble(NodeUsage.Run::cpuSeconds)
                        .sum())
                .isCloseTo(SECONDS, within(0.01));
        assertThat(bobs).allMatch(window -> window.pending() + window.unattributed() == 0);
        assertThat(bobs.toString()).contains(PROGRAM).doesNotContain("slander");
    }

    @Test
    void aFleetCredentialSpeaksForAnyNode() throws Exception {
        List<String> nodes = List.of("n3", "n4");
        try (PlayedNode fleet = new PlayedNode(Enrolment.enroll(site, ClientRole.AGENT, null))) {
            eventually().untilAsserted(() -> {
                for (String node : nodes) {
                    fleet.report(sample(node, "", "root", "sshd", 1));
                }
                assertThat(read(bus, Topic.NODE_USAGE, NodeUsage.class))
                        .extracting(NodeUsage::node)
                        .containsAll(nodes);
            });
        }
    }

    @Test
    void aSampleThatAccusesAJobWhichIsNotOnItsNodeChargesItNothing() {
        assertThat(usage)
                .filteredOn(window -> window.node().equals(OTHER_NODE))
                .anyMatch(window -> window.pending() + window.unattributed() > 0)
                .allMatch(window -> window.runs().isEmpty());
    }

    @Test
    void everyRejectionIsCountedAndDoctorTellsOfThemWithoutAFlood() throws Exception {
        int rounds = SECONDS - 1;
        assertThat(client.get("/q/metrics").body())
                .containsPattern("rejected_samples_total.*\"unsigned\".* " + rounds + ".0")
                .containsPattern("rejected_samples_total.*\"forged\".* " + 4 * rounds + ".0")
                .containsPattern("rejected_samples_total.*\"replayed\".* " + rounds + ".0");
        assertThat(read(bus, Topic.DEAD_LETTERS, DeadLetter.class))
                .filteredOn(letter -> letter.key().equals(BOBS_NODE))
                .hasSizeBetween(4, 8)
                .allMatch(letter -> letter.head().isEmpty());
        List<Check> checks = new ArrayList<>();
        new Doctor(site, Clock.systemUTC(), checks::add).examine(Optional.empty(), false);
        assertThat(checks)
                .filteredOn(check -> check.code().equals("agent-signature"))
                .hasSize(3)
                .allMatch(check -> check.detail().contains(BOBS_NODE));
    }

    @Test
    void onlyItsOwnerAndTheStaffAreShownAProgramsName() throws Exception {
        String own = Route.API + "/jobs/" + JOB + "/usage";
        String bob = local.token("bob", Asker.Role.USER);
        String alice = local.token("alice", Asker.Role.USER);
        eventually()
                .untilAsserted(
                        () -> assertThat(local.get(SERVER, own, bob).body()).contains(PROGRAM));

        List<String> paths = new ArrayList<>(List.of("/q/health", "/q/metrics"));
        for (Route route : Route.ALL.stream().filter(Route::isGet).toList()) {
            for (String name : List.of(JOB, BOBS_NODE, "bob")) {
                paths.add(route.path().replaceAll("\\{.*?}", name));
            }
        }
        for (String path : paths.stream().distinct().toList()) {
            assertThat(client.get(path).body() + local.get(SERVER, path, alice).body())
                    .as(path)
                    .doesNotContain(PROGRAM);
        }
    }

    @Test
    void noSecretAndNoProgramsNameIsInALogOnACommandLineOrInAFileThatOthersCanRead() throws Exception {
        for (String file : List.of("data/bus/services.credential", "data/bus/signing.secret", "agent.credential")) {
            assertThat(Files.getPosixFilePermissions(directory.resolve(file)))
                    .isEqualTo(PosixFilePermissions.fromString("rw-------"));
            LEAKS.keepAllIn(directory.resolve(file));
        }
        LEAKS.keep(local.token());
        LEAKS.keep(PROGRAM);

        LEAKS.assertNone(directory);
    }
}
