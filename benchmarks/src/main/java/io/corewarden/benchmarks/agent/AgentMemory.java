package io.corewarden.benchmarks.agent;

import static io.corewarden.benchmarks.Target.atLeast;
import static io.corewarden.benchmarks.Target.atMost;
import static io.corewarden.benchmarks.agent.Checks.sleepUntil;

import io.corewarden.benchmarks.Bench;
import io.corewarden.benchmarks.Cost;
import io.corewarden.bus.proto.ProcessSample;
import java.io.IOException;
import java.time.Duration;

/** The agent's memory over half an hour, while eight processes end and eight start in every second. */
public final class AgentMemory extends AgentBenchmark {

    @Override
    public String name() {
        return "agent-memory";
    }

    @Override
    public void run(Bench bench) throws IOException, InterruptedException {
        Duration interval = bench.size(SendingAgent.INTERVAL, Duration.ofMillis(100));
        Crowd crowd =
                new Crowd(bench.size(1000, 80), bench.size(128, 8), Crowd.THREADS, interval, interval.dividedBy(5));
        int parts = bench.size(6, 2);
        int scrapesPerPart = bench.size(20, 1);
        Duration pause = interval.multipliedBy(SendingAgent.SWEEPS_PER_SCRAPE);
        try (Broker broker = new Broker(bench);
                Node node = new Node(bench, "node0417")) {
            broker.credential();
            crowd.startOn(node);
            SendingAgent agent = SendingAgent.start(bench, node, node.name(), broker, interval);
            ProcessHandle process = agent.contender().process();
            agent.awaitFirstSample();

            long start = System.nanoTime();
            int scrapes = 0;
            double[] highest = new double[parts];
            for (int part = 0; part < parts; part++) {
                for (int i = 0; i < scrapesPerPart; i++) {
                    agent.scrape();
                    sleepUntil(start + ++scrapes * pause.toNanos());
                    highest[part] = Math.max(highest[part], Cost.residentMib(process));
                }
                long minutes = pause.multipliedBy(scrapes).toMinutes();
                bench.figure("Resident, up to minute " + minutes, highest[part], "MiB");
            }
            agent.check(crowd, scrapes * SendingAgent.SWEEPS_PER_SCRAPE);

            double seen = (double) agent.samples().stream()
                    .flatMap(sample -> sample.getProcessesList().stream())
                    .map(ProcessSample::getPid)
                    .distinct()
                    .count();
            bench.figure("Active processes that came and went", seen, "processes", atLeast(10 * crowd.active()));
            bench.figure("Resident at the peak, start included", Cost.peakResidentMib(process), "MiB", atMost(75));
            bench.figure("Growth in the second half", highest[parts - 1] - highest[parts / 2 - 1], "MiB", atMost(1));
        }
    }
}
