package io.corewarden.server.browser;

import static java.time.temporal.ChronoUnit.SECONDS;

import io.corewarden.bus.BusAddress;
import io.corewarden.bus.Message;
import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Loan;
import io.corewarden.bus.decision.Mode;
import io.corewarden.bus.decision.Outcome;
import io.corewarden.bus.decision.Subject;
import io.corewarden.bus.proto.NodeSample;
import io.corewarden.bus.sample.Samples;
import io.corewarden.bus.state.Job;
import io.corewarden.bus.state.JobState;
import io.corewarden.bus.state.Node;
import io.corewarden.bus.state.OpenLoan;
import io.corewarden.bus.state.Request;
import io.corewarden.bus.state.StateChange;
import io.corewarden.bus.usage.NodeUsage;
import io.corewarden.server.bus.Clients;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.producer.KafkaProducer;

/**
 * Writes what an executor and an aggregator would for a small cluster that has one of everything the console shows.
 * The engine and the console that read it are real.
 */
final class ScriptedCluster implements AutoCloseable {

    static final String MARKUP = "<img src=x onerror=alert(1)>\"'{x}";
    static final String MARKUP_USER = "<i>eve</i>";
    static final String GREEDY_JOB = "7";
    static final String ENDED_JOB = "3";
    static final String MARKUP_JOB = "9[1].head";
    static final String BORROWER = "20";
    static final String LOAN = "loan1";

    private static final String GENERATION = "g1";
    private static final String SILENT_NODE = "n12";
    private static final long GIB = 1L << 30;
    private static final Duration PAST = Duration.ofMinutes(40);
    private static final Duration RACK_WINDOW = Duration.ofSeconds(40);
    private static final Duration TICK = Duration.ofSeconds(2);

    private final BusAddress bus;
    private final KafkaProducer<String, byte[]> producer;
    private final ScheduledExecutorService ticker = Executors.newSingleThreadScheduledExecutor();
    private final Instant began = Instant.now().truncatedTo(SECONDS).minus(PAST);
    private final Instant ended = began.plus(Duration.ofMinutes(22));
    private final Map<String, Job> jobs = new LinkedHashMap<>();
    private final List<Node> nodes = new ArrayList<>();
    private final Queue<Future<?>> unconfirmed = new ConcurrentLinkedQueue<>();
    private final Future<?> ticking;
    private final Map<String, Double> rackLoads = new LinkedHashMap<>();
    private Instant racksMeasured = began;
    private int furtherNodes;
    private Instant measured = began;

    ScriptedCluster(BusAddress bus) {
        this.bus = bus;
        producer = Clients.producer(bus);
        for (int number = 1; number <= 12; number++) {
            nodes.add(new Node("n%02d".formatted(number), number == 10 ? 6 : 16, number != 11, List.of("main")));
            send(new StateChange.NodeListed(GENERATION, nodes.get(number - 1)).toMessage());
        }
        run(ENDED_JOB, "dft-relax", "bob", JobState.RUNNING, 4, "n09");
        run(GREEDY_JOB, "cfd-mesh", "bob", JobState.RUNNING, 4, "n05", "n06");
        run(MARKUP_JOB, MARKUP, MARKUP_USER, JobState.RUNNING, 2, "n07");
        run("11", "unmeasured", "bob", JobState.RUNNING, 8, SILENT_NODE);
        for (int task = 0; task < 56; task++) {
            JobState state = task < 2 ? JobState.SUSPENDED : JobState.RUNNING;
            run("100_" + task, "sweep", "alice", state, 1, "n0" + (1 + task / 16));
        }
        run(BORROWER, "fold", "carol", JobState.RUNNING, 2, "n01");
        submit("21", "carol");
        poll(began.plusSeconds(1));

        while (measured.plusSeconds(30).isBefore(Instant.now())) {
            measure(measured.plusSeconds(15));
            if (measured.equals(ended)) {
                terminate();
            }
        }
        lend();
        ticking = ticker.scheduleWithFixedDelay(this::tick, 0, TICK.toMillis(), TimeUnit.MILLISECONDS);
    }

    /** When the job that has ended was terminated. */
    Instant terminatedAt() {
        return ended;
    }

    synchronized void submit(String id, String user) {
        list(new Job(id, "wide", user, null, null, null, "main", JobState.QUEUED, 64, began, null)
                .with(Request.ANY_NODE, List.of()));
    }

    /** Adds racks of 40 nodes. One rack is silent, and a few other nodes are unavailable. */
    synchronized void growTo(int total) {
        Random random = new Random(1);
        double rowLoad = 0;
        for (; nodes.size() + furtherNodes < total; furtherNodes++) {
            boolean silent = furtherNodes / 40 == 150;
            rowLoad = furtherNodes % 400 == 0 ? random.nextDouble() : rowLoad;
            String name = "r%03dn%02d".formatted(furtherNodes / 40, furtherNodes % 40);
            Node node = new Node(name, 16, silent || random.nextInt(400) > 0, List.of("racks"));
            send(new StateChange.NodeListed(GENERATION, node).toMessage());
            if (!silent) {
                rackLoads.put(name, Math.min(16, 14 * rowLoad + 4 * random.nextDouble()));
            }
        }
        racksMeasured = Instant.EPOCH;
    }

    private void measureRacks(Instant now) {
        rackLoads.forEach((name, used) -> {
            NodeUsage.Run run = new NodeUsage.Run(name, "1", "alice", 16, used, used, 0, GIB, 1, List.of());
            send(usage(name, now.minus(RACK_WINDOW), now, List.of(run), List.of()));
        });
        racksMeasured = now;
    }

    private void run(String id, String name, String user, JobState state, int cpus, String... on) {
        List<Job.Placement> placements = new ArrayList<>();
        List.of(on).forEach(node -> placements.add(new Job.Placement(node, cpus)));
        Job.Run run = new Job.Run("1", id, began, placements);
        list(new Job(id, name, user, null, null, null, "main", state, cpus * on.length, began.minusSeconds(90), run));
    }

    private void list(Job job) {
        jobs.put(job.id(), job);
        send(new StateChange.JobListed(GENERATION, job).toMessage());
    }

    private void terminate() {
        Subject job = new Subject(ENDED_JOB, "1", "bob", "n09");
        Map<String, Object> evidence = new LinkedHashMap<>();
        evidence.put("granted", 4);
        evidence.put("used", 13.6);
        evidence.put("limit", 4.9);
        evidence.put("topProcesses", List.of(Map.of("name", MARKUP)));
        String reason = "Job 3 was granted 4 CPUs on n09 and uses 13.6.";
        decide(ended.minusSeconds(600), "overuse", Action.NOTIFY, job, reason, evidence, null, "Told bob by mail.");
        decide(ended, "overuse", Action.TERMINATE, job, reason, evidence, null, "The scheduler no longer lists it.");
        jobs.remove(ENDED_JOB);
        send(new StateChange.JobGone(ENDED_JOB).toMessage());
        poll(ended.plusSeconds(1));
    }

    private void lend() {
        Subject borrower = new Subject(BORROWER, "1", "carol", "n01");
        Loan loan = new Loan(
                LOAN,
                "n01",
                List.of(new Subject("100_0", "1", "alice", "n01"), new Subject("100_1", "1", "alice", "n01")));
        String reason = "carol is under her guarantee, and job 20 has waited 2 min for 2 CPUs.";
        decide(began, "fair-share", Action.LEND, borrower, reason, Map.of("waitedSeconds", 120), loan, "It started.");
        send(new StateChange.LoanListed(GENERATION, new OpenLoan(loan, borrower, began, OpenLoan.Phase.RUNNING))
                .toMessage());
    }

    private void decide(
            Instant time,
            String policy,
            Action action,
            Subject subject,
            String reason,
            Map<String, Object> evidence,
            Loan loan,
            String outcome) {
        String id = policy + "/" + subject.job() + "/" + action.label();
        Instant expires = time.plusSeconds(120);
        String code = loan == null ? "uses-more" : "under-share";
        send(new Decision(
                        id,
                        time,
                        expires,
                        policy,
                        action,
                        Mode.ENFORCE,
                        subject,
                        code,
                        reason,
                        evidence,
                        null,
                        null,
                        null,
                        loan)
                .toMessage(bus.cluster()));
        send(new Outcome(id, time.plusSeconds(1), action, subject, Outcome.Status.APPLIED, outcome)
                .toMessage(bus.cluster()));
    }

    private synchronized void tick() {
        Instant now = Instant.now();
        poll(now);
        send(Samples.message(NodeSample.newBuilder().setNode("n01").build()));
        measure(now);
        if (racksMeasured.plus(RACK_WINDOW).isBefore(now)) {
            measureRacks(now);
        }
    }

    private void poll(Instant time) {
        send(new StateChange.Polled(
                        GENERATION, time, time.plusSeconds(30), jobs.size(), nodes.size() + furtherNodes, null)
                .toMessage());
    }

    private void measure(Instant until) {
        for (Node node : nodes) {
            List<NodeUsage.Run> runs = jobs.values().stream()
                    .filter(job -> job.state() == JobState.RUNNING)
                    .flatMap(job -> job.run().placements().stream()
                            .filter(placement -> placement.node().equals(node.name()))
                            .map(placement -> load(job, placement, until)))
                    .toList();
            List<NodeUsage.Stray> strays = node.name().equals("n10")
                    ? List.of(new NodeUsage.Stray(
                            "bob", 1001, 3, 3, List.of(new NodeUsage.Program(MARKUP, 4242, 3, 1, 3, 3))))
                    : List.of();
            if (!node.name().equals(SILENT_NODE)) {
                send(usage(node.name(), measured, until, runs, strays));
            }
        }
        measured = until;
    }

    private NodeUsage.Run load(Job job, Job.Placement placement, Instant time) {
        long seconds = Duration.between(began, time).toSeconds();
        boolean greedy = job.id().equals(ENDED_JOB)
                || (job.id().equals(GREEDY_JOB) && placement.node().equals("n05"));
        double used = placement.cpus() * (greedy && seconds > 600 ? 3.4 : 0.9) * (1 + 0.05 * Math.sin(seconds / 50.0));
        double demand = used * (greedy && seconds > 600 ? 1.3 : 1.02);
        List<NodeUsage.Program> programs = List.of(
                new NodeUsage.Program(job.name(), 3100, placement.cpus(), greedy ? 16 : 1, used - 0.02, demand - 0.02),
                new NodeUsage.Program("mpirun", 3099, 1, 3, 0.02, 0.02));
        return new NodeUsage.Run(job.id(), "1", job.user(), placement.cpus(), used, demand, 0, GIB / 2, 1, programs);
    }

    private static Message usage(
            String node, Instant from, Instant until, List<NodeUsage.Run> runs, List<NodeUsage.Stray> strays) {
        NodeUsage.Hardware hardware = new NodeUsage.Hardware(16, 16, 16, 2, 64 * GIB, 41 * GIB);
        double outside =
                0.05 + strays.stream().mapToDouble(NodeUsage.Stray::used).sum();
        return new NodeUsage(node, from, until, 1, hardware, runs, 0, outside, strays).toMessage();
    }

    private void send(Message message) {
        unconfirmed.add(producer.send(message.toRecord(bus.cluster())));
    }

    /** Throws what went wrong in the background, if anything did. */
    void check() throws ExecutionException, InterruptedException {
        if (ticking.isDone()) {
            ticking.get();
        }
        for (Future<?> write = unconfirmed.poll(); write != null; write = unconfirmed.poll()) {
            write.get();
        }
    }

    @Override
    public void close() {
        ticker.shutdownNow();
        producer.close(Duration.ZERO);
    }
}
