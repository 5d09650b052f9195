package io.corewarden.server.system;

import static io.corewarden.server.system.LocalSite.eventually;
import static io.corewarden.server.system.LocalSite.read;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.bus.BusAddress;
import io.corewarden.bus.Message;
import io.corewarden.bus.Topic;
import io.corewarden.bus.control.Exemption;
import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Outcome;
import io.corewarden.bus.json.DeadLetter;
import io.corewarden.bus.state.Job;
import io.corewarden.bus.state.JobState;
import io.corewarden.bus.state.Node;
import io.corewarden.bus.state.StateChange;
import io.corewarden.bus.usage.NodeUsage;
import io.corewarden.server.broker.SharedBroker;
import io.corewarden.server.bus.Clients;
import io.corewarden.testing.NeedsPrograms;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** The examples as written, with enrolled credentials, against the real broker and engine. The test plays the rest. */
@ExtendWith(SharedBroker.Extension.class)
@NeedsPrograms({"kcat", "jq", "/usr/bin/python3"})
class IntegratorsIT {

    private static final Path EXAMPLES = Program.LAUNCHER.resolveSibling("examples");

    private final SharedBroker broker;
    private final Path directory;
    private final LocalSite site;
    private BusAddress bus;

    IntegratorsIT(SharedBroker broker, @TempDir Path directory) {
        this.broker = broker;
        this.directory = directory;
        this.site = new LocalSite(directory);
    }

    @AfterEach
    void stopEverything() {
        site.close();
    }

    private void configure(String cluster) throws IOException {
        bus = broker.withTopics(cluster);
        Files.writeString(directory.resolve("corewarden.yaml"), broker.yaml(cluster) + "proposals: {idle-jobs: {}}\n");
    }

    private Program run(String name, String... command) throws IOException {
        return site.adopt(new Program(name, new ProcessBuilder(command).directory(directory.toFile())));
    }

    private void enroll(String role) throws Exception {
        List<String> command = Program.corewarden("enroll", "--role", role, "--out", role + ".credential");
        run("enroll-" + role, command.toArray(String[]::new)).succeeds();
    }

    private Program kcatProposes(String role, String lines) throws IOException {
        Path file = Files.writeString(directory.resolve("lines"), lines);
        return run(
                "kcat",
                "kcat",
                "-F",
                role + ".credential.kcat",
                "-P",
                "-t",
                bus.name(Topic.PROPOSALS),
                "-l",
                file.toString());
    }

    /** Alice's job 1 and Bob's job 2 idle on their 8 CPUs, and Carol's job 3 is busy. */
    private void playCluster() throws Exception {
        Instant now = Instant.now();
        List<NodeUsage.Run> runs = List.of(load("1", "alice", 0.1), load("2", "bob", 0.1), load("3", "carol", 8));
        NodeUsage.Hardware hardware = new NodeUsage.Hardware(24, 24, 24, 1, 0, 0);
        Clients.send(
                bus,
                new StateChange.NodeListed("g", new Node("n1", 24, true, List.of())).toMessage(),
                listed(runs.get(0)),
                listed(runs.get(1)),
                listed(runs.get(2)),
                new StateChange.Polled("g", now, now.plusSeconds(600), 3, 1, null).toMessage(),
                new NodeUsage("n1", now.minusSeconds(1), now, 1, hardware, runs, 0, 0, List.of()).toMessage());
    }

    private static NodeUsage.Run load(String job, String user, double used) {
        return new NodeUsage.Run(job, "r", user, 8, used, used, used, 0, 1, List.of());
    }

    private static Message listed(NodeUsage.Run load) {
        Job.Run run = new Job.Run("r", load.job(), Instant.EPOCH, List.of(new Job.Placement("n1", 8)));
        return new StateChange.JobListed(
                        "g",
                        new Job(
                                load.job(),
                                "",
                                load.user(),
                                null,
                                null,
                                null,
                                "q",
                                JobState.RUNNING,
                                8,
                                Instant.EPOCH,
                                run))
                .toMessage();
    }

    /** In a transaction, as the console does it, so that the topic ends in a marker. */
    @SuppressWarnings("FutureReturnValueIgnored") // The commit fails if the send did.
    private void exemptBob() {
        try (KafkaProducer<String, byte[]> producer = Clients.producer(Clients.with(bus, "transactional.id", "test"))) {
            producer.initTransactions();
            producer.beginTransaction();
            producer.send(new Exemption(
                            Exemption.Scope.USER, "bob", null, Instant.now().plusSeconds(3600), "root", "")
                    .toMessage()
                    .toRecord(bus.cluster()));
            producer.commitTransaction();
        }
    }

    private static String proposal(String id, String job) {
        return """
                {"id": "%s", "policy": "idle-jobs", "code": "idle", "reason": "It idles.", "subject": {"job": "%s"}}
                """.formatted(id, job);
    }

    @Test
    void thePythonProposersFindingIsDecidedAndPrintedByTheConsumerAndItsRefusalComesBack() throws Exception {
        configure("examples");
        exemptBob();
        enroll("reader");
        enroll("proposer");
        site.startReady("engine", "engine");
        String consume = EXAMPLES.resolve("consumer/decisions.sh").toString();
        Program consumer = run("consumer", consume, "reader.credential.kcat", "examples");
        Program proposer = run(
                "proposer",
                EXAMPLES.resolve("proposer/idle_jobs.py").toString(),
                "proposer.credential.kcat",
                "examples");

        eventually().until(() -> {
            playCluster();
            assertThat(proposer.process().isAlive()).as(proposer.err()).isTrue();
            assertThat(consumer.process().isAlive()).as(consumer.err()).isTrue();
            return consumer.out().endsWith("\n") && proposer.out().endsWith("\n");
        });

        assertThat(consumer.out().lines())
                .singleElement()
                .asString()
                .endsWith("Z\tobserve\tidle-jobs\tnotify\t1\talice\tJob 1 uses 0.1 of its 8 CPUs.");
        assertThat(proposer.out()).startsWith("job 2: The proposal of idle-jobs was refused: user bob is exempt");

        kcatProposes("proposer", "not JSON\n").succeeds();
        assertThat(eventually()
                        .until(() -> read(bus, Topic.DEAD_LETTERS, DeadLetter.class), letters -> !letters.isEmpty()))
                .singleElement()
                .extracting(DeadLetter::cause)
                .asString()
                .startsWith("not a valid Proposal");
        Program reader = kcatProposes("reader", proposal("mine", "3"));
        assertThat(reader.awaitExit()).isOne();
        assertThat(reader.err()).contains("authorization failed");
        assertThat(run("wrong-cluster", consume, "reader.credential.kcat", "other", "-e")
                        .awaitExit())
                .isOne();
    }

    @Test
    @Tag("slow")
    void eachOfAFloodIsAnsweredOnceThoughTheEngineIsKilledInTheMiddle() throws Exception {
        configure("flood");
        enroll("proposer");
        Files.writeString(
                directory.resolve("corewarden.yaml"),
                broker.yaml("flood") + "proposals: {idle-jobs: {}}\nrails: {expire-after: 10m}");
        playCluster();
        Program engine = site.startReady("engine", "engine");
        int pairs = 4000;
        Instant began = Instant.now();
        kcatProposes(
                        "proposer",
                        IntStream.range(0, pairs)
                                .mapToObj(id -> proposal("p" + id, "9")
                                                .replace("}}", "}, \"expires\": \"" + began.plusSeconds(900) + "\"}")
                                        + "junk\n")
                                .collect(Collectors.joining()))
                .succeeds();
        eventually().until(() -> !read(bus, Topic.OUTCOMES, Outcome.class).isEmpty());
        engine.close();
        int beforeTheKill = read(bus, Topic.OUTCOMES, Outcome.class).size();
        assertThat(beforeTheKill).isLessThan(pairs);
        site.startReady("engine", "engine");
        Instant back = Instant.now();
        Clients.send(bus, new Message(Topic.PROPOSALS, "", proposal("last", "1").getBytes(UTF_8), Map.of()));
        eventually().until(() -> !read(bus, Topic.DECISIONS, Decision.class).isEmpty());

        System.out.printf(
                "MEASURED %d proposals answered in %s%n",
                2 * (pairs - beforeTheKill), Duration.between(back, Instant.now()));
        assertThat(read(bus, Topic.OUTCOMES, Outcome.class))
                .extracting(Outcome::decision)
                .hasSize(pairs)
                .doesNotHaveDuplicates();
        assertThat(read(bus, Topic.DEAD_LETTERS, DeadLetter.class))
                .extracting(DeadLetter::origin)
                .hasSize(pairs)
                .doesNotHaveDuplicates();
    }
}
