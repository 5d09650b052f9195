package io.corewarden.benchmarks.agent;

import static io.corewarden.benchmarks.Target.atLeast;
import static io.corewarden.benchmarks.Target.atMost;
import static io.corewarden.benchmarks.agent.Checks.await;
import static io.corewarden.benchmarks.agent.Checks.require;
import static io.corewarden.benchmarks.agent.Checks.sleepUntil;

import io.corewarden.benchmarks.Bench;
import io.corewarden.benchmarks.agent.Broker.Stored;
import io.corewarden.benchmarks.agent.Contender.Work;
import io.corewarden.server.config.Endpoint;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** The agent's CPU for one sweep, beside three other readers of the same node; and the size of what it sends. */
public final class AgentCpu extends AgentBenchmark {

    private static final String EXPORTER = "prometheus-process-exporter";

    @Override
    public String name() {
        return "agent-cpu";
    }

    @Override
    public List<String> lacks() {
        List<String> lacks = new ArrayList<>(super.lacks());
        lacks.addAll(lacksProgram("pidstat", "sysstat"));
        lacks.addAll(lacksProgram(EXPORTER, EXPORTER));
        return lacks;
    }

    @Override
    public void run(Bench bench) throws IOException, InterruptedException {
        Duration interval = bench.size(SendingAgent.INTERVAL, Duration.ofSeconds(1));
        Crowd crowd = new Crowd(bench.size(1000, 80), bench.size(128, 8), Crowd.THREADS, interval, Duration.ZERO);
        int warmUps = bench.size(7, 0);
        int sweeps = bench.size(24, 2);
        try (Broker broker = new Broker(bench);
                Node node = new Node(bench, "node0417")) {
            crowd.startOn(node);
            SendingAgent agent = SendingAgent.start(bench, node, node.name(), broker, interval);
            Race race = new Race(node, agent, crowd);
            agent.awaitFirstSample();
            race.run(warmUps);
            List<Work> costs = race.run(sweeps);
            race.check(warmUps + sweeps);

            Work ours = costs.get(0);
            Work floor = costs.get(1);
            Work pidstat = costs.get(2);
            Work exporter = costs.get(3);
            bench.figure("The agent, with sending and a scrape every third sweep", ours.millis(), "ms a sweep");
            bench.figure("A C program that makes the same reads", floor.millis(), "ms a sweep");
            bench.figure("pidstat -u -t", pidstat.millis(), "ms a sweep");
            bench.figure(EXPORTER, exporter.millis(), "ms a sweep");
            bench.figure("Reads by the agent", ours.reads(), "a sweep");
            bench.figure("Reads by the C program", floor.reads(), "a sweep", atMost(Math.ceil(1.05 * ours.reads())));
            bench.figure("pidstat against the agent", pidstat.millis() / ours.millis(), "times", atLeast(15));
            bench.figure("The exporter against the agent", exporter.millis() / ours.millis(), "times", atLeast(30));
            bench.figure("The agent against the C program", ours.millis() / floor.millis(), "times", atMost(2));
            reportWire(bench, broker.samplesOf(node.name()), crowd);
        }
    }

    private static void reportWire(Bench bench, List<Stored> samples, Crowd crowd) {
        double listed = mean(samples.stream()
                .map(stored -> stored.sample().getProcessesCount())
                .toList());
        double bytes = mean(samples.stream().map(Stored::bytes).toList());
        bench.figure("Active processes in a sample", listed, "processes", atLeast(Math.floor(0.95 * crowd.active())));
        bench.figure("A sample on the wire", bytes, "bytes");
        bench.figure("For each active process", bytes / Math.min(listed, crowd.active()), "bytes", atMost(24));
    }

    private static double mean(List<Integer> values) {
        return values.stream().mapToInt(Integer::intValue).average().orElseThrow();
    }

    /** All four, sweeping the same node at the same pace. */
    private static final class Race {
        private final SendingAgent agent;
        private final Crowd crowd;
        private final Endpoint exported = Endpoint.freeOnLoopback();
        private final Contender reader;
        private final Contender pidstat;
        private final Contender exporter;

        Race(Node node, SendingAgent agent, Crowd crowd) throws IOException, InterruptedException {
            this.agent = agent;
            this.crowd = crowd;
            Duration interval = crowd.interval();
            reader = node.startMeasured("reader", List.of(node.program("reader"), interval.toMillis()));
            pidstat = node.startMeasured(
                    "pidstat", List.of("env", "LC_ALL=C", "pidstat", "-u", "-t", interval.toSeconds()));
            exporter = node.startMeasured(
                    "exporter",
                    List.of(EXPORTER, "-procnames", String.join(",", Crowd.PROGRAMS), "-web.listen-address", exported));
            await("the exporter answers", () -> {
                try {
                    return exportedProcesses() >= crowd.processes();
                } catch (IOException notYet) {
                    return false;
                }
            });
        }

        /** What a sweep cost the agent, the C program, pidstat and the exporter. */
        List<Work> run(int sweeps) throws IOException, InterruptedException {
            List<Contender> all = List.of(agent.contender(), reader, pidstat, exporter);
            List<Work> before = new ArrayList<>();
            for (Contender contender : all) {
                before.add(contender.work());
            }
            long start = System.nanoTime();
            long interval = crowd.interval().toNanos();
            for (int sweep = 0; sweep < sweeps; sweep++) {
                // The exporter sweeps when it is asked. The others keep their own time.
                require(exportedProcesses() >= crowd.processes(), "The exporter missed some processes");
                if (sweep % SendingAgent.SWEEPS_PER_SCRAPE == 0) {
                    agent.scrape();
                }
                sleepUntil(start + (sweep + 1) * interval);
            }
            double intervals = (double) (System.nanoTime() - start) / interval;
            List<Work> costs = new ArrayList<>();
            for (int i = 0; i < all.size(); i++) {
                Contender contender = all.get(i);
                costs.add(
                        contender.work().perSweepSince(before.get(i), contender.equals(exporter) ? sweeps : intervals));
            }
            return costs;
        }

        void check(int sweeps) throws IOException, InterruptedException {
            agent.check(crowd, sweeps);
            require(reader.linesPrinted(line -> true) >= sweeps, "The C program skipped sweeps");
            await("pidstat has printed the load", () -> pidstat.linesPrinted(line -> line.endsWith("|__lmp")) > 0);
        }

        private int exportedProcesses() throws IOException {
            return SendingAgent.get(exported)
                    .lines()
                    .filter(line -> line.startsWith("namedprocess_namegroup_num_procs{"))
                    .mapToInt(line -> Integer.parseInt(line.substring(line.lastIndexOf(' ') + 1)))
                    .sum();
        }
    }
}
