package io.corewarden.server.system;

import static io.corewarden.server.system.LocalSite.eventually;
import static io.corewarden.server.system.LocalSite.read;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.corewarden.bus.BusAddress;
import io.corewarden.bus.Message;
import io.corewarden.bus.Topic;
import io.corewarden.bus.control.Pause;
import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Mode;
import io.corewarden.bus.decision.Outcome;
import io.corewarden.bus.decision.Subject;
import io.corewarden.bus.json.DeadLetter;
import io.corewarden.bus.proto.Claim;
import io.corewarden.bus.proto.NodeSample;
import io.corewarden.bus.sample.SampleKey;
import io.corewarden.bus.sample.Samples;
import io.corewarden.bus.sample.SigningSecrets;
import io.corewarden.bus.state.Allocation;
import io.corewarden.bus.state.Job;
import io.corewarden.bus.state.JobState;
import io.corewarden.bus.state.Node;
import io.corewarden.bus.state.StateChange;
import io.corewarden.bus.usage.JobUsage;
import io.corewarden.bus.usage.NodeUsage;
import io.corewarden.bus.usage.UserUsage;
import io.corewarden.server.broker.PlainKafka;
import io.corewarden.server.bus.Clients;
import io.corewarden.server.bus.SignedSamples;
import io.corewarden.server.bus.TopicReader;
import io.corewarden.testing.NeedsSlurm;
import io.corewarden.testing.SlurmLab;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each role alone, as a process of its own, against a Kafka that is not ours. The test plays the other roles. */
class OwnKafkaIT {

    private static final int NODES = 12;
    private static final String SECRET = "s".repeat(32);
    private static final SampleKey KEY = SigningSecrets.parse(SECRET).keyFor("lab", null);

    private PlainKafka kafka;
    private BusAddress bus;
    private LocalSite site;
    private String base;

    @BeforeEach
    void startKafka(@TempDir Path kafkaDirectory, @TempDir Path siteDirectory) throws IOException {
        kafka = PlainKafka.start(kafkaDirectory);
        bus = kafka.address("lab");
        site = new LocalSite(siteDirectory);
        Files.writeString(siteDirectory.resolve("secret"), SECRET);
        base = "cluster: lab\nbus: {bootstrap-servers: '%s', partitions: 3, signing-secret-file: secret}\n"
                .formatted(kafka.servers());
    }

    @AfterEach
    void stopEverything() {
        site.close();
        kafka.close();
    }

    private void send(List<Message> messages) throws Exception {
        SignedSamples.send(KEY, bus, messages.toArray(Message[]::new));
    }

    /** Alice's one job uses 2 CPU-seconds a sample on every node; each node also has a job of Bob's that uses 1. */
    private static List<Message> samples(int sequence, int busy) {
        return IntStream.range(0, NODES)
                .mapToObj(node -> Samples.message(NodeSample.newBuilder()
                        .setFormat(Samples.FORMAT)
                        .setNode("n" + node)
                        .setBootId("boot")
                        .setUptimeMillis(1000L * sequence)
                        .setElapsedMillis(1000)
                        .addClaims(claim("wide", "alice", 2 * busy))
                        .addClaims(claim("small" + node, "bob", busy))
                        .build()))
                .toList();
    }

    private static Claim.Builder claim(String job, String user, int seconds) {
        return Claim.newBuilder()
                .setJob(job)
                .setUser(user)
                .setUsedMicros(seconds * 1_000_000L)
                .setDemandMicros(seconds * 1_000_000L);
    }

    private void sendLoad(int from, int to) throws Exception {
        send(IntStream.rangeClosed(from, to)
                .boxed()
                .flatMap(sequence -> samples(sequence, 1).stream())
                .toList());
    }

    @Test
    void theAggregatorCountsEverySampleOnceThroughBadRecordsRepeatsAndAKill() throws Exception {
        site.configure(base + "usage: {window: 1s, roll-up: 2s}");
        Program aggregator = site.startReady("aggregator", "aggregator");
        send(IntStream.range(0, NODES)
                .mapToObj(node -> new Allocation(
                                "n" + node,
                                8,
                                0,
                                List.of(
                                        new Allocation.Grant("wide", "r", "wide", "alice", null, 2),
                                        new Allocation.Grant("small" + node, "r", "small" + node, "bob", null, 1)))
                        .toMessage())
                .toList());
        sendLoad(1, 20);
        send(List.of(Clients.text(Topic.SAMPLES, "n3")));
        eventually()
                .until(() -> !read(bus, Topic.DEAD_LETTERS, DeadLetter.class).isEmpty());
        sendLoad(21, 200);
        aggregator.close();
        sendLoad(190, 250);
        site.startReady("aggregator", "aggregator");
        Instant back = Instant.now();

        int[] sequence = {250};
        eventually().until(() -> {
            send(samples(++sequence[0], 0));
            return read(bus, Topic.USER_USAGE, UserUsage.class).stream()
                            .filter(usage -> usage.start().isAfter(back.plusSeconds(3)))
                            .map(UserUsage::user)
                            .distinct()
                            .count()
                    == 2;
        });

        Map<String, Double> jobs = read(bus, Topic.JOB_USAGE, JobUsage.class).stream()
                .collect(Collectors.groupingBy(JobUsage::job, Collectors.summingDouble(JobUsage::cpuSeconds)));
        assertThat(jobs)
                .hasSize(NODES + 1)
                .allSatisfy((job, seconds) ->
                        assertThat(Math.round(seconds)).as(job).isEqualTo(job.equals("wide") ? 2 * 250 * NODES : 250));
        assertThat(read(bus, Topic.USER_USAGE, UserUsage.class).stream()
                        .collect(Collectors.groupingBy(
                                UserUsage::user,
                                Collectors.collectingAndThen(
                                        Collectors.summingDouble(UserUsage::cpuSeconds), Math::round))))
                .isEqualTo(Map.of("alice", 2L * 250 * NODES, "bob", 250L * NODES));
        assertThat(read(bus, Topic.DEAD_LETTERS, DeadLetter.class))
                .extracting(DeadLetter::reader, DeadLetter::topic, DeadLetter::key)
                .containsExactly(tuple("aggregator", "samples", "n3"));
    }

    /** Plays executor and aggregator for one more second of a greedy job, and gives the decisions so far. */
    private List<Decision> playGreedyJob() throws Exception {
        Instant now = Instant.now();
        Job.Run run = new Job.Run("r", "42", Instant.EPOCH, List.of(new Job.Placement("n1", 1)));
        NodeUsage.Run greedy = new NodeUsage.Run("42", "r", "alice", 1, 4, 4, 4, 0, 1, List.of());
        send(List.of(
                new StateChange.NodeListed("g", new Node("n1", 8, true, List.of())).toMessage(),
                new StateChange.JobListed(
                                "g",
                                new Job(
                                        "42",
                                        "",
                                        "alice",
                                        null,
                                        null,
                                        null,
                                        "q",
                                        JobState.RUNNING,
                                        1,
                                        Instant.EPOCH,
                                        run))
                        .toMessage(),
                new StateChange.Polled("g", now, now.plusSeconds(15), 1, 1, null).toMessage(),
                new NodeUsage(
                                "n1",
                                now.minusSeconds(1),
                                now,
                                1,
                                new NodeUsage.Hardware(8, 8, 8, 1, 0, 0),
                                List.of(greedy),
                                0,
                                0,
                                List.of())
                        .toMessage()));
        return read(bus, Topic.DECISIONS, Decision.class);
    }

    @Test
    void aSecondEngineFencesTheFirstAndCarriesOnItsLadderAndItsPause() throws Exception {
        site.configure(base
                + "policies: {overuse: {mode: enforce, steps: [{after: 1s, do: notify}, {after: 3s, do: terminate}]}}");
        Program first = site.startReady("engine-1", "engine");
        send(List.of(Clients.text(Topic.NODE_USAGE, "junk")));
        Decision notice = eventually()
                .until(this::playGreedyJob, decisions -> !decisions.isEmpty())
                .get(0);
        assertThat(read(bus, Topic.DEAD_LETTERS, DeadLetter.class))
                .extracting(DeadLetter::reader, DeadLetter::key)
                .containsExactly(tuple("engine", "junk"));
        send(List.of(
                new Pause("root", Instant.now(), "").toMessage(),
                new Outcome(notice.id(), Instant.now(), Action.NOTIFY, notice.subject(), Outcome.Status.APPLIED, "")
                        .toMessage("lab")));

        site.startReady("engine-2", "engine");
        assertThat(first.awaitExit()).isEqualTo(1);
        assertThat(first.err()).contains("Another engine has taken over");
        eventually().untilAsserted(() -> {
            assertThat(playGreedyJob()).hasSize(1);
            assertThat(site.health("engine-2").body()).contains("paused by root");
        });
        send(List.of(Message.tombstone(Topic.CONTROL, Pause.KEY)));

        assertThat(eventually().until(this::playGreedyJob, decisions -> decisions.size() > 1))
                .extracting(Decision::action)
                .containsExactly(Action.NOTIFY, Action.TERMINATE);
    }

    private Outcome outcomeOf(String id, Action action, Job job, Instant until) throws Exception {
        Instant now = Instant.now();
        Subject subject = new Subject(job.id(), job.run().id(), job.user(), null);
        send(List.of(new Decision(
                        id,
                        now,
                        now.plusSeconds(120),
                        "test",
                        action,
                        Mode.ENFORCE,
                        subject,
                        "test",
                        "A test.",
                        Map.of(),
                        null,
                        null,
                        until)
                .toMessage("lab")));
        return eventually()
                .until(
                        () -> read(bus, Topic.OUTCOMES, Outcome.class).stream()
                                .filter(outcome -> outcome.decision().equals(id))
                                .toList(),
                        found -> !found.isEmpty())
                .get(0);
    }

    private List<Job> runningJobs() throws Exception {
        List<Job> jobs = new ArrayList<>();
        for (Message message : TopicReader.readAll(bus, Topic.CLUSTER_STATE)) {
            if (StateChange.read(message).orElseThrow() instanceof StateChange.JobListed listed
                    && listed.job().run() != null) {
                jobs.add(listed.job());
            }
        }
        return jobs;
    }

    @Test
    @NeedsSlurm
    void theExecutorEnforcesOverAnOpenBusOnlyIfToldToAndResumesAJobWithNoBusAtAll() throws Exception {
        try (SlurmLab lab = SlurmLab.builder().hosts(1).up()) {
            String slurm = "scheduler: slurm\nexecutor:\n  poll-interval: 1s\n  slurm: {bin-dir: %s}\n"
                    .formatted(lab.binDirectory());
            String id = lab.sbatch("alice", "sleep 600");
            site.configure(base + slurm);
            Program executor = site.startReady("executor", "executor");
            Job job = eventually()
                    .until(this::runningJobs, jobs -> !jobs.isEmpty())
                    .get(0);
            send(List.of(Clients.text(Topic.DECISIONS, "junk")));

            Outcome refused = outcomeOf("d1", Action.TERMINATE, job, null);
            assertThat(refused.status()).isEqualTo(Outcome.Status.SKIPPED);
            assertThat(refused.detail()).contains("trust-unauthenticated-bus");
            assertThat(read(bus, Topic.DEAD_LETTERS, DeadLetter.class))
                    .extracting(DeadLetter::reader)
                    .containsExactly("executor");

            executor.stop();
            site.configure(base + slurm + "  trust-unauthenticated-bus: true\n");
            executor = site.startReady("executor", "executor");
            assertThat(outcomeOf("d2", Action.SUSPEND, job, Instant.now().plusSeconds(15))
                            .status())
                    .isEqualTo(Outcome.Status.APPLIED);
            executor.close();
            kafka.close();
            assertThat(lab.stateOf(id)).isEqualTo("SUSPENDED");

            site.start("executor", "executor").awaitText("Waiting, since the bus is unreachable");
            lab.awaitState(id, "RUNNING");
            eventually()
                    .untilAsserted(() -> assertThat(lab.admin("scontrol", "show", "reservations"))
                            .startsWith("No reservations"));
        }
    }
}
