package io.corewarden.benchmarks.agent;

import static io.corewarden.benchmarks.Target.atLeast;
import static io.corewarden.benchmarks.Target.atMost;
import static io.corewarden.benchmarks.agent.Checks.require;
import static io.corewarden.benchmarks.agent.Checks.sleepUntil;

import io.corewarden.benchmarks.Bench;
import io.corewarden.benchmarks.Cost;
import io.corewarden.benchmarks.Target;
import io.corewarden.benchmarks.agent.Contender.Work;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Two nodes side by side, one with ten times the processes, active ones too. A third agent is short of descriptors. */
public final class AgentGrowth extends AgentBenchmark {

    private static final int PIDS_FOR_ALL_THREADS = 65_536;

    @Override
    public String name() {
        return "agent-growth";
    }

    @Override
    public void run(Bench bench) throws IOException, InterruptedException {
        Duration interval = bench.size(SendingAgent.INTERVAL, Duration.ofMillis(250));
        int pids = Integer.parseInt(
                Files.readAllLines(Path.of("/proc/sys/kernel/pid_max")).get(0));
        int idleThreads = pids >= PIDS_FOR_ALL_THREADS ? Crowd.THREADS : 1;
        Crowd few = new Crowd(bench.size(1000, 16), bench.size(128, 8), idleThreads, interval, Duration.ZERO);
        Crowd many = new Crowd(10 * few.processes(), 10 * few.active(), idleThreads, interval, Duration.ZERO);
        int descriptors = bench.size(1024, 300);
        int warmUps = bench.size(6, 0);
        int sweeps = bench.size(18, 2);
        try (Broker broker = new Broker(bench);
                Node small = new Node(bench, "small");
                Node large = new Node(bench, "large")) {
            broker.credential();
            few.startOn(small);
            many.startOn(large);
            List<SendingAgent> agents = List.of(
                    SendingAgent.start(bench, small, "small", broker, interval),
                    SendingAgent.start(bench, large, "large", broker, interval),
                    SendingAgent.start(
                            bench, large, "limited", broker, interval, "prlimit", "--nofile=" + descriptors));
            for (SendingAgent agent : agents) {
                agent.awaitFirstSample();
            }
            sleepUntil(System.nanoTime() + warmUps * interval.toNanos());
            List<Work> costs = measure(agents, sweeps, interval);
            for (int i = 0; i < agents.size(); i++) {
                SendingAgent agent = agents.get(i);
                agent.check(i == 0 ? few : many, warmUps + sweeps);
                require(
                        agent.metric("send_failures_total") == 0,
                        "A send failed. See " + agent.contender().log());
            }

            String large10 = "%,d processes".formatted(many.processes());
            String limited = "With %,d descriptors".formatted(descriptors);
            Target allReads = atLeast(Math.floor(0.95 * many.reads()));
            bench.figure("Threads in an idle process, as kernel.pid_max allows", idleThreads, "threads");
            bench.figure(
                    "%,d processes".formatted(few.processes()), costs.get(0).millis(), "ms a sweep");
            bench.figure(large10, costs.get(1).millis(), "ms a sweep");
            bench.figure("Growth", costs.get(1).millis() / costs.get(0).millis(), "times", atMost(11));
            bench.figure(large10 + ": reads", costs.get(1).reads(), "a sweep", allReads);
            bench.figure(large10 + ": kept open", agents.get(1).metric("kept_descriptors"), "descriptors");
            bench.figure(
                    large10 + ": resident",
                    Cost.peakResidentMib(agents.get(1).contender().process()),
                    "MiB");
            bench.figure(limited, costs.get(2).millis(), "ms a sweep");
            bench.figure(limited + ": reads", costs.get(2).reads(), "a sweep", allReads);
            bench.figure(limited + ": kept open", agents.get(2).metric("kept_descriptors"), "descriptors");
        }
    }

    private static List<Work> measure(List<SendingAgent> agents, int sweeps, Duration interval)
            throws IOException, InterruptedException {
        List<Work> before = new ArrayList<>();
        for (SendingAgent agent : agents) {
            before.add(agent.contender().work());
        }
        sleepUntil(System.nanoTime() + sweeps * interval.toNanos());
        List<Work> costs = new ArrayList<>();
        for (int i = 0; i < agents.size(); i++) {
            costs.add(agents.get(i).contender().work().perSweepSince(before.get(i), sweeps));
        }
        return costs;
    }
}
