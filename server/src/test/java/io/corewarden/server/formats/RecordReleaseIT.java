package io.corewarden.server.formats;

import static io.corewarden.server.system.LocalSite.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.corewarden.bus.BusAddress;
import io.corewarden.bus.Message;
import io.corewarden.bus.Topic;
import io.corewarden.bus.control.Exemption;
import io.corewarden.bus.decision.Subject;
import io.corewarden.bus.json.Json;
import io.corewarden.bus.proposal.Proposal;
import io.corewarden.bus.proto.NodeSample;
import io.corewarden.bus.usage.UserUsage;
import io.corewarden.server.bus.Clients;
import io.corewarden.server.bus.TopicReader;
import io.corewarden.server.config.Endpoint;
import io.corewarden.server.system.LocalSite;
import io.corewarden.server.system.Program;
import io.corewarden.simulator.SimulatedAgent;
import io.corewarden.simulator.SimulatedAgent.Tenant;
import io.corewarden.simulator.Workload;
import io.corewarden.testing.NeedsSlurm;
import io.corewarden.testing.SlurmLab;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.ConsumerGroupDescription;
import org.apache.kafka.clients.admin.GroupListing;
import org.apache.kafka.clients.admin.RemoveMembersFromConsumerGroupOptions;
import org.apache.kafka.common.config.ConfigResource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/**
 * Records what this release stores, for {@link EarlierReleasesIT}: the packaged server runs beside a real Slurm until a
 * loan is open and a job is suspended, and is then stopped. See docs/formats.md.
 */
@EnabledIfSystemProperty(named = "release.record", matches = ".+", disabledReason = "Run once for each release")
@NeedsSlurm
class RecordReleaseIT {

    /** Kafka and RocksDB store the host's name. */
    private static final List<String> NAMELESS =
            List.of("unshare", "--uts", "sh", "-c", "hostname localhost && exec \"$@\"", "sh");

    /** The agent sees only itself and one job, which is busy for a few seconds. */
    private static final List<String> BESIDE_A_JOB = List.of(
            "unshare",
            "--pid",
            "--fork",
            "--mount-proc",
            "sh",
            "-c",
            "SLURM_JOB_ID=" + Release.MEASURED_JOB + " sh -c 'while :; do seq 1000000 >/dev/null; sleep 0.1; done' &"
                    + " exec \"$@\"",
            "sh");

    private final Release release = new Release(System.getProperty("release.record", ""));
    private final Map<String, List<Tenant>> tenants = new TreeMap<>();
    private final Map<String, Integer> uids = new HashMap<>();
    private SlurmLab lab;
    private SmallSite site;
    private BusAddress bus;
    private Instant sampled;

    @Test
    void record(@TempDir Path directory) throws Exception {
        Files.createDirectories(release.folder());
        try (SlurmLab slurm = SlurmLab.builder()
                        .hosts(3)
                        .conf("SchedulerParameters=bf_interval=1,sched_interval=1,batch_sched_delay=0")
                        .up();
                SmallSite small = new SmallSite(directory, slurm.binDirectory())) {
            lab = slurm;
            site = small;
            Program broker =
                    site.start("broker", NAMELESS, "server", "--roles=broker", "--http=" + Endpoint.freeOnLoopback());
            Program services = site.start("services", NAMELESS, "server", "--roles=aggregator,engine,executor,console");
            String ended = run("carol", 1, "node01");
            broker.awaitText("Running ");
            site.start("enroll", NAMELESS, "enroll", "--out=" + site.fleetCredential())
                    .succeeds();
            services.awaitText("The engine is judging").awaitText("Running ");
            bus = site.bus();
            recordSamples();
            Release.Facts facts = play(ended, services);
            keepForEver();
            broker.stop();
            Files.writeString(release.factsFile(), Json.text(facts) + "\n");
            Archives.pack(directory, release.archive(), tracesOfThisMachine(directory));
        }
    }

    private void recordSamples() throws Exception {
        try (Program agent = site.start(
                "agent",
                BESIDE_A_JOB,
                "agent",
                "--credential=" + site.fleetCredential(),
                "--node=" + Release.MEASURED_NODE,
                "--interval=1s",
                "--metrics=off")) {
            List<String> lines = eventually()
                    .until(
                            () -> TopicReader.readAll(bus, Topic.SAMPLES).stream()
                                    .filter(message -> message.value() != null)
                                    .map(message -> HexFormat.of().formatHex(message.value()))
                                    .toList(),
                            all -> all.size() >= 6 || !agent.process().isAlive());
            assertThat(lines).as(agent.err()).hasSizeGreaterThanOrEqualTo(6);
            Files.write(release.samplesFile(), lines.subList(0, 6));
        }
    }

    private Release.Facts play(String ended, Program services) throws Exception {
        lab.admin("scancel", ended);
        tenants.clear();
        for (String node : List.of("node01", "node01", "node02", "node02")) {
            run("alice", 1, node);
        }
        String greedy = run("bob", 2, "node03");
        sampled = Instant.now();
        measureUntil("alice has a total", () -> aliceCpuSeconds() > 20);

        String borrower = lab.sbatch("carol", "sleep 3600");
        measureUntil(
                "the loan runs",
                () -> site.get("/loans").at("/items/0/phase").asText().equals("running"));
        JsonNode loan = site.get("/loans").at("/items/0");
        String victim = lab.admin("squeue", "--noheader", "--states=SUSPENDED", "--format=%i");

        tenants.values().forEach(jobs -> jobs.removeIf(tenant -> tenant.job().equals(victim)));
        tenants.put("node03", List.of(new Tenant(greedy, "bob", 2, Workload.ranks(8))));
        measureUntil(
                "the engine knows of the suspension",
                () -> site.get("/findings").findValuesAsText("stepsTaken").contains("2"));
        giveOrders();
        measureUntil(
                "the orders have arrived",
                () -> site.get("/exemptions").get("items").size() == 2
                        && !TopicReader.readAll(bus, Topic.DEAD_LETTERS).isEmpty()
                        && !site.get("/decisions?policy=licences").get("items").isEmpty());
        services.stop();

        Map<String, Integer> records = new TreeMap<>();
        for (Topic topic : Topic.values()) {
            records.put(topic.shortName(), TopicReader.readAll(bus, topic).size());
        }
        assertThat(records).as("every topic holds something").doesNotContainValue(0);
        return new Release.Facts(
                Instant.now(), ended, greedy, loan.get("id").asText(), borrower, victim, aliceCpuSeconds(), records);
    }

    private void giveOrders() throws Exception {
        site.post("/exemptions", "{\"scope\": \"queue\", \"name\": \"debug\", \"for\": \"1d\", \"reason\": \"tests\"}");
        // The console gives none for more than a year, and this one must be in force whenever it is opened.
        Exemption lasting = new Exemption(
                Exemption.Scope.ACCOUNT, "trials", null, Instant.parse("2999-01-01T00:00:00Z"), "admin", "for good");
        Proposal proposal = new Proposal(
                "p-1", "licences", new Subject(null, null, "alice", null), "idle", "It idles.", null, null, null, null);
        Clients.send(
                bus,
                lasting.toMessage(),
                proposal.toMessage(),
                new Message(Topic.PROPOSALS, "", "no proposal".getBytes(UTF_8), Map.of()));
    }

    private String run(String user, int cpus, String node) {
        String job = lab.sbatch(user, "sleep 3600", "--cpus-per-task=" + cpus, "--nodelist=" + node);
        lab.awaitState(job, "RUNNING");
        uids.computeIfAbsent(user, name -> Integer.valueOf(lab.admin("id", "-u", name)));
        tenants.computeIfAbsent(node, name -> new ArrayList<>()).add(new Tenant(job, user, cpus, Workload.ranks(1)));
        return job;
    }

    /** The jobs only sleep, so their nodes' samples are made up. */
    private void measureUntil(String what, Callable<Boolean> condition) {
        eventually().alias(what).until(() -> {
            Instant now = Instant.now();
            for (Map.Entry<String, List<Tenant>> node : tenants.entrySet()) {
                NodeSample.Builder sample = new SimulatedAgent(node.getKey(), 8, 1, 16L << 30)
                        .sample(now, Duration.between(sampled, now), node.getValue()).toBuilder();
                sample.getClaimsBuilderList().forEach(claim -> claim.setUid(uids.get(claim.getUser())));
                site.send(sample.build());
            }
            sampled = now;
            return condition.call();
        });
    }

    private double aliceCpuSeconds() throws Exception {
        return LocalSite.read(bus, Topic.USER_USAGE, UserUsage.class).stream()
                .filter(usage -> usage.user().equals("alice"))
                .mapToDouble(UserUsage::decayedCpuSeconds)
                .reduce(0, (earlier, later) -> later);
    }

    /** Or the broker would delete the records once they are old, and wait for roles on another host. */
    private void keepForEver() throws Exception {
        List<AlterConfigOp> forEver =
                List.of(new AlterConfigOp(new ConfigEntry("retention.ms", "-1"), AlterConfigOp.OpType.SET));
        try (Admin admin = Admin.create(bus.clientConfig())) {
            admin.incrementalAlterConfigs(admin.listTopics().names().get().stream()
                            .collect(Collectors.toMap(
                                    name -> new ConfigResource(ConfigResource.Type.TOPIC, name), name -> forEver)))
                    .all()
                    .get();
            List<String> groups = admin.listGroups().all().get().stream()
                    .map(GroupListing::groupId)
                    .toList();
            for (ConsumerGroupDescription group :
                    admin.describeConsumerGroups(groups).all().get().values()) {
                if (!group.members().isEmpty()) {
                    admin.removeMembersFromConsumerGroup(group.groupId(), new RemoveMembersFromConsumerGroupOptions())
                            .all()
                            .get();
                }
            }
        }
    }

    private List<String> tracesOfThisMachine(Path directory) throws Exception {
        List<String> traces = new ArrayList<>(List.of(
                directory.toString(),
                lab.directory().toString(),
                System.getProperty("corewarden.root"),
                System.getProperty("java.home")));
        // A short name would be found in any binary file.
        String host = InetAddress.getLocalHost().getHostName();
        if (host.length() > 5 && !host.equals("localhost")) {
            traces.add(host);
        }
        return traces;
    }
}
