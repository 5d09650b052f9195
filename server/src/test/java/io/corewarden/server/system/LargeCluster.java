package io.corewarden.server.system;

import io.corewarden.bus.BusAddress;
import io.corewarden.bus.Message;
import io.corewarden.bus.Topic;
import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Mode;
import io.corewarden.bus.decision.Outcome;
import io.corewarden.bus.decision.Subject;
import io.corewarden.bus.engine.EngineStatus;
import io.corewarden.bus.engine.OpenFinding;
import io.corewarden.bus.json.Json;
import io.corewarden.bus.share.PoolShares;
import io.corewarden.bus.state.Job;
import io.corewarden.bus.state.JobState;
import io.corewarden.bus.state.Node;
import io.corewarden.bus.state.Request;
import io.corewarden.bus.state.StateChange;
import io.corewarden.bus.usage.JobUsage;
import io.corewarden.bus.usage.NodeUsage;
import io.corewarden.server.bus.Clients;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.kafka.clients.producer.KafkaProducer;

/** Writes what the services would write for a large cluster, at the rate that they would. */
final class LargeCluster implements AutoCloseable {
    static final int NODES = 10_000;
    static final int RUNNING = 100_000;
    static final int DECISIONS = 50_000;
    static final String WIDE_JOB = "wide";

    private static final int QUEUED = 10_000;
    private static final int USERS = 500;
    private static final int FINDINGS = 1_000;
    private static final int WIDE_NODES = 16;
    private static final int WINDOW_SECONDS = 15;
    private static final int JOBS_REPLACED_A_SECOND = 100;
    private static final String REASON = "It was granted 6 CPUs but is trying to use 24.0: it gets 6.0, and its"
            + " processes queue for the rest. The busiest is 24 processes of solver.";

    private final BusAddress bus;
    private final KafkaProducer<String, byte[]> producer;
    private final Random random = new Random(1);
    private final Instant began = Instant.now().truncatedTo(ChronoUnit.MINUTES);

    /** The job in each slot. Slot {@code s} is on node {@code s % NODES}. */
    private final int[] slots = IntStream.range(0, RUNNING).toArray();

    private int nextJob = RUNNING + QUEUED;
    private long seconds;

    LargeCluster(BusAddress bus) {
        this.bus = bus;
        this.producer = Clients.producer(Clients.with(Clients.with(bus, "batch.size", "131072"), "linger.ms", "50"));
    }

    static String node(int index) {
        return "node" + index;
    }

    static String user(int job) {
        return "user" + job % USERS;
    }

    /** The listing, 90 days of decisions, a week of shares, and a day of one job on 16 nodes. */
    void writePast() {
        IntStream.range(0, NODES)
                .forEach(index -> send(
                        new StateChange.NodeListed("g", new Node(node(index), 64, true, List.of("main"))).toMessage()));
        IntStream.range(0, RUNNING).forEach(slot -> start(slots[slot], slot));
        IntStream.range(RUNNING, RUNNING + QUEUED).forEach(job -> list(String.valueOf(job), user(job), List.of()));
        list(WIDE_JOB, user(0), IntStream.range(0, WIDE_NODES).boxed().toList());
        IntStream.range(0, FINDINGS).forEach(this::find);
        for (int index = 0; index < DECISIONS; index++) {
            decide(index, began.minus(Duration.ofDays(89).dividedBy(DECISIONS).multipliedBy(DECISIONS - index)));
        }
        for (long minutes = 7 * 24 * 60; minutes > 0; minutes -= minutes > 6 * 60 ? 60 : 1) {
            share(began.minus(Duration.ofMinutes(minutes)));
        }
        for (long ago = Duration.ofDays(1).toSeconds(); ago > 180; ago -= WINDOW_SECONDS) {
            for (int index = 0; index < WIDE_NODES; index++) {
                measure(index, began.minusSeconds(ago), List.of(run(WIDE_JOB, user(0))));
            }
        }
        producer.flush();
    }

    /** One second's records: a fifteenth of the nodes' windows, a sixtieth of the jobs' totals, and some turnover. */
    void writeASecond() {
        Instant now = Instant.now();
        for (int index = (int) (seconds % WINDOW_SECONDS); index < NODES; index += WINDOW_SECONDS) {
            List<NodeUsage.Run> runs = new ArrayList<>();
            for (int slot = index; slot < RUNNING; slot += NODES) {
                runs.add(run(String.valueOf(slots[slot]), user(slots[slot])));
            }
            measure(index, now, runs);
        }
        for (int slot = (int) (seconds % 60); slot < RUNNING; slot += 60) {
            String job = String.valueOf(slots[slot]);
            send(new JobUsage(job, "r1", user(slots[slot]), now.minusSeconds(60), now, 1, 1, 6, 5.5, 6.1, 330, 1L << 30)
                    .toMessage());
        }
        for (int count = 0; count < JOBS_REPLACED_A_SECOND; count++) {
            int slot = FINDINGS + random.nextInt(RUNNING - FINDINGS);
            send(new StateChange.JobGone(String.valueOf(slots[slot])).toMessage());
            slots[slot] = nextJob++;
            start(slots[slot], slot);
        }
        if (seconds++ % 5 == 0) {
            send(new StateChange.Polled("g", now, now.plusSeconds(5), RUNNING + QUEUED + 1, NODES, null).toMessage());
            send(new EngineStatus(now, null, null, 0, List.of(), false, List.of()).toMessage());
            share(now);
        }
    }

    private void start(int job, int slot) {
        list(String.valueOf(job), user(job), List.of(slot % NODES));
    }

    private void list(String id, String user, List<Integer> nodes) {
        List<Job.Placement> placements =
                nodes.stream().map(index -> new Job.Placement(node(index), 6)).toList();
        Job job = new Job(
                        id,
                        "simulation-" + id,
                        user,
                        1_000L,
                        "chemistry",
                        "grant-7",
                        "main",
                        nodes.isEmpty() ? JobState.QUEUED : JobState.RUNNING,
                        6 * Math.max(1, nodes.size()),
                        began.minus(Duration.ofDays(2)).plusSeconds(random.nextInt(86_400)),
                        nodes.isEmpty() ? null : new Job.Run("r1", id, began.minus(Duration.ofDays(1)), placements))
                .with(nodes.isEmpty() ? Request.ANY_NODE : null, List.of());
        send(new StateChange.JobListed("g", job).toMessage());
    }

    private NodeUsage.Run run(String job, String user) {
        double used = random.nextInt(6_000) / 1000.0;
        double demand = used + random.nextInt(2_000) / 1000.0;
        NodeUsage.Program program = new NodeUsage.Program("solver", 12_345, 6, 1, used, demand);
        return new NodeUsage.Run(job, "r1", user, 6, used, demand, 90, 1L << 30, 1, List.of(program));
    }

    private void measure(int index, Instant end, List<NodeUsage.Run> runs) {
        NodeUsage.Hardware hardware = new NodeUsage.Hardware(64, 64, 32, 2, 256L << 30, 128L << 30);
        send(new NodeUsage(node(index), end.minusSeconds(WINDOW_SECONDS), end, 1, hardware, runs, 0, 0.1, List.of())
                .toMessage());
    }

    private void share(Instant time) {
        List<PoolShares.Owner> owners = IntStream.range(0, USERS)
                .mapToObj(
                        index -> new PoolShares.Owner(user(index), false, List.of(), 1, 1280, random.nextInt(2400), 0))
                .toList();
        send(new PoolShares(time, "all", 64L * NODES, owners).toMessage());
    }

    private void find(int job) {
        OpenFinding finding = new OpenFinding(
                began,
                "overuse",
                Mode.OBSERVE,
                subject(job),
                "wants-more",
                REASON,
                began,
                60,
                false,
                List.of(),
                0,
                null,
                null,
                false,
                null);
        send(Json.message(Topic.ENGINE_STATE, OpenFinding.TABLE + "/" + job, finding));
    }

    private void decide(int index, Instant time) {
        Action action = index % 10 == 0 ? Action.TERMINATE : Action.NOTIFY;
        Subject subject = subject(index / 2);
        Map<String, Object> evidence = Map.of("granted", 6, "used", 6.0, "demand", 24.0, "limit", 9.0);
        send(new Decision(
                        "d" + index,
                        time,
                        time.plusSeconds(60),
                        "overuse",
                        action,
                        Mode.OBSERVE,
                        subject,
                        "wants-more",
                        REASON,
                        evidence,
                        null,
                        null,
                        null)
                .toMessage(bus.cluster()));
        send(new Outcome("d" + index, time, action, subject, Outcome.Status.OBSERVED, "A dry run.")
                .toMessage(bus.cluster()));
    }

    private static Subject subject(int job) {
        return new Subject(String.valueOf(job), "r1", user(job), node(job % NODES));
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The test counts what arrived.
    private void send(Message message) {
        producer.send(message.toRecord(bus.cluster()));
    }

    @Override
    public void close() {
        producer.close();
    }
}
