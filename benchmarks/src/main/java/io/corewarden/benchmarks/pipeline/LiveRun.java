package io.corewarden.benchmarks.pipeline;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.corewarden.benchmarks.Bench;
import io.corewarden.benchmarks.Cost;
import io.corewarden.bus.BusAddress;
import io.corewarden.bus.Topic;
import io.corewarden.bus.decision.Decision;
import io.corewarden.server.bus.TopicReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;

/** One process with every role, serving a {@link Cluster} in real time while it is watched. */
final class LiveRun {

    /** @param warmUp the windows that pass before any is measured */
    record Plan(int nodes, int intervalMillis, int warmUp, int windows, String javaOptions) {}

    /** Cores are CPU-seconds a second. Each lag is in seconds, and is taken once a window. */
    record Result(
            double cores,
            Map<String, Double> coresByPart,
            double generatorCores,
            double peakResidentMib,
            double liveHeapMib,
            List<Double> aggregatorLag,
            List<Double> consoleLag,
            List<Culprits.Delay> delays) {}

    private final Plan plan;
    private final Cluster cluster;
    private final Installation site;
    private final List<Double> aggregatorLag = new ArrayList<>();
    private final List<Double> consoleLag = new ArrayList<>();
    private int noted;
    private volatile boolean over;

    private LiveRun(Plan plan, Cluster cluster, Installation site) {
        this.plan = plan;
        this.cluster = cluster;
        this.site = site;
    }

    static Result of(Bench bench, Plan plan) throws Exception {
        long window = 3L * plan.intervalMillis();
        Cluster cluster =
                new Cluster(plan.nodes(), System.currentTimeMillis() / window * window, plan.intervalMillis());
        long seconds = 600 + (plan.warmUp() + plan.windows()) * window / 1000;
        Path slurm = StandInSlurm.write(bench.scratch().resolve("slurm"), cluster, seconds);
        // The first window in breach earns a notice, and none waits for a budget.
        String yaml = PrivateNetwork.busSection() + """
                scheduler: slurm
                executor: {slurm: {bin-dir: '%s'}}
                usage: {window: %ds}
                rails: {notices-per-minute: 10000}
                policies: {overuse: {steps: [{after: %ds, do: notify}]}}
                """.formatted(slurm, window / 1000, window * 2 / 3000);
        ExecutorService threads = Executors.newCachedThreadPool();
        try (Installation site = new Installation(bench, "bench", yaml)) {
            return new LiveRun(plan, cluster, site).run(threads);
        } finally {
            threads.shutdownNow();
        }
    }

    private Result run(ExecutorService threads) throws Exception {
        Server server = site.start("broker,aggregator,engine,executor,console", plan.javaOptions())
                .started();
        Fleet fleet = new Fleet(cluster, site.enroll(), site.keys(cluster));
        server.ready();
        Waiting.until("the first poll is in", () -> server.scrape().sum("cluster_jobs") == cluster.slots());

        long first = (System.currentTimeMillis() - cluster.beganMillis()) / plan.intervalMillis() + 1;
        long measuredRound = (first / 3 + 1 + plan.warmUp()) * 3;
        long from = cluster.dueMillis(0, measuredRound);
        long rounds = measuredRound - first + 3L * plan.windows() + 1;
        Culprits culprits = new Culprits(cluster, from, plan.windows());
        BusAddress bus = site.bus();
        Future<?> reader = threads.submit(() -> readDecisions(bus, culprits));
        Future<?> agents = threads.submit(() -> {
            fleet.send(first, rounds, culprits);
            return true;
        });

        Waiting.untilMillis(from);
        double cpu = Cost.cpuSeconds(server.handle());
        double ownCpu = Cost.cpuSeconds(ProcessHandle.current());
        Map<String, Double> before = Threads.cpuSecondsByPart(server.handle());
        for (int window = 1; window <= plan.windows(); window++) {
            Waiting.untilMillis(from + (long) window * cluster.windowMillis());
            watch(server, cluster.dueMillis(0, first));
            note(server, window, culprits);
        }
        double seconds = (System.currentTimeMillis() - from) / 1e3;
        double cores = (Cost.cpuSeconds(server.handle()) - cpu) / seconds;
        double ownCores = (Cost.cpuSeconds(ProcessHandle.current()) - ownCpu) / seconds;
        Map<String, Double> byPart = new HashMap<>(Threads.cpuSecondsByPart(server.handle()));
        byPart.replaceAll((part, after) -> (after - before.getOrDefault(part, 0.0)) / seconds);

        agents.get();
        long patience = System.currentTimeMillis() + 60_000;
        Waiting.until(
                "every culprit is noticed",
                () -> culprits.unnoticed() == 0 || reader.isDone() || System.currentTimeMillis() > patience);
        over = true;
        reader.get();
        check(server, culprits, rounds * cluster.nodes());
        return new Result(
                cores,
                byPart,
                ownCores,
                Cost.peakResidentMib(server.handle()),
                server.liveHeapMib(),
                aggregatorLag,
                consoleLag,
                culprits.delays());
    }

    private boolean readDecisions(BusAddress bus, Culprits culprits) throws Exception {
        try (TopicReader decisions = TopicReader.open(bus, Topic.DECISIONS)) {
            while (!over) {
                List<TopicReader.Entry> entries = decisions.poll(Duration.ofSeconds(1));
                long now = System.currentTimeMillis();
                for (TopicReader.Entry entry : entries) {
                    culprits.saw(Decision.read(entry.message()), now);
                }
            }
        }
        return true;
    }

    /** As Prometheus would, and someone with the console open. */
    private void watch(Server server, long sendingSince) throws IOException {
        server.requireAlive();
        long now = System.currentTimeMillis();
        double read = server.scrape().sum("aggregator_samples_total") * cluster.intervalMillis() / cluster.nodes();
        aggregatorLag.add(Math.max(0, now - sendingSince - read) / 1e3);

        // The newest window that the index can have of the last node closed two thirds of a window ago.
        String token = site.consoleToken();
        server.get("/api/v1/status", token);
        Cluster.Job lasting = IntStream.range(cluster.slots() - Cluster.JOBS_A_NODE, cluster.slots())
                .mapToObj(slot -> cluster.jobIn(slot, cluster.beganMillis()))
                .max(Comparator.comparingLong(Cluster.Job::endSecond))
                .orElseThrow();
        JsonNode at = new ObjectMapper()
                .readTree(server.get("/api/v1/jobs/" + lasting.id() + "/usage", token))
                .at("/nodes/items/0/at");
        long newest = at.isTextual() ? Instant.parse(at.asText()).toEpochMilli() : sendingSince;
        long expected = now / cluster.windowMillis() * cluster.windowMillis() - cluster.windowMillis();
        consoleLag.add(Math.max(0, expected - newest) / 1e3);
    }

    /** So that a long run can be followed, and a failed one understood. */
    private void note(Server server, int window, Culprits culprits) throws IOException {
        List<Culprits.Delay> delays = culprits.delays();
        double longest = delays.stream()
                .skip(noted)
                .mapToDouble(Culprits.Delay::sinceClosing)
                .max()
                .orElse(0);
        String line = "%s window %d: %d decisions within %.2f s; lags %.2f s and %.2f s%n"
                .formatted(
                        Instant.now(),
                        window,
                        delays.size() - noted,
                        longest,
                        aggregatorLag.get(window - 1),
                        consoleLag.get(window - 1));
        noted = delays.size();
        Files.writeString(server.log().resolveSibling("progress.log"), line, CREATE, APPEND);
    }

    private void check(Server server, Culprits culprits, long samples) throws Exception {
        if (culprits.unnoticed() > 0) {
            throw new IllegalStateException(culprits.unnoticed() + " greedy jobs drew no decision, of "
                    + (culprits.unnoticed() + culprits.delays().size()) + ".");
        }
        Waiting.until("every sample is read", () -> server.scrape().sum("aggregator_samples_total") >= samples);
        Server.Scrape scrape = server.scrape();
        if (scrape.sum("cluster_jobs") != cluster.slots() || scrape.sum("cluster_nodes") != cluster.nodes()) {
            throw new IllegalStateException("The console does not hold the whole cluster:\n" + scrape.text());
        }
        if (!TopicReader.readAll(site.bus(), Topic.DEAD_LETTERS).isEmpty()) {
            throw new IllegalStateException("Some records were refused: see the topic dead-letters.");
        }
    }
}
