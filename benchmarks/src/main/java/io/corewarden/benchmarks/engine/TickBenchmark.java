package io.corewarden.benchmarks.engine;

import io.corewarden.benchmarks.Bench;
import io.corewarden.benchmarks.Benchmark;
import io.corewarden.benchmarks.Target;
import java.util.List;
import java.util.logging.LogManager;

/**
 * Ticks two engines in turn, one of them on a tenth of the other's cluster, so that both have the same compiled code
 * and the same machine.
 */
public final class TickBenchmark implements Benchmark {

    private static final Target TICK = Target.atMost(250);

    /** It is true of the greedy jobs, and reads every job's figures to find that. */
    private static final String RULE = """
            rules:
              twice-the-grant:
                when: job.cpus >= 1 && job.used > 1.5 * job.granted
                message: Job ${job.id} uses ${job.used} CPUs.
            """;

    /** A spent budget spares the engine its searches for loans. */
    private static final String NO_BUDGET = "rails: {actions-per-minute: 1000}\n";

    /** It goes on with the policies. */
    private static final String ALL_PROTECTED = "  fair-share: {min-run: 30d}\n";

    @Override
    public String name() {
        return "engine-tick";
    }

    /** The launcher's for a large site. */
    @Override
    public List<String> jvmOptions() {
        return List.of(
                "-Xms3g",
                "-Xmx3g",
                "-XX:+UseG1GC",
                "-XX:G1HeapRegionSize=8m",
                "-XX:-G1UseAdaptiveIHOP",
                "-XX:InitiatingHeapOccupancyPercent=65",
                "-XX:+UseTransparentHugePages");
    }

    @Override
    public void run(Bench bench) throws Exception {
        // Each refusal is a line.
        LogManager.getLogManager().reset();
        Site whole = new Site(bench.size(10_000, 300));
        Site tenth = new Site(bench.size(1_000, 30));
        List<Site> both = List.of(whole, tenth);

        play(both, 1);
        bench.figure("The first tick, before Java has compiled anything", whole.ticks.worst(), "ms of CPU");
        play(both, 44);
        // The budget allows a round of loans a minute, so whole minutes are measured.
        double collector = play(both, 60);
        both.forEach(Site::requireRightFindings);
        both.forEach(Site::requireFairLoans);
        double mean = whole.ticks.mean(collector);
        bench.figure("Mean tick", mean, "ms of CPU", TICK);
        bench.figure("Worst tick", whole.ticks.worst(), "ms of CPU", TICK);
        bench.figure("Mean tick at a tenth of the size", tenth.ticks.mean(collector), "ms of CPU");
        bench.figure("Ten times the size costs", mean / tenth.ticks.mean(collector), "times", Target.atMost(12));
        bench.figure("Reading a second's usage and listing", whole.intake.mean(collector), "ms of CPU");

        List<Site> large = List.of(whole);
        whole.configure(RULE);
        play(large, 5);
        collector = play(large, Agents.WINDOW_SECONDS);
        whole.requireOpen("twice-the-grant", whole.greedyJobs());
        bench.figure("Mean tick with a rule about jobs", whole.ticks.mean(collector), "ms of CPU");

        whole.configure(ALL_PROTECTED + NO_BUDGET);
        play(large, 5);
        collector = play(large, Agents.WINDOW_SECONDS);
        whole.requireNoLoans("victims-protected");
        bench.figure(
                "Mean tick when every job is protected from loans", whole.ticks.mean(collector), "ms of CPU", TICK);
        bench.figure("Worst tick then", whole.ticks.worst(), "ms of CPU", TICK);

        whole.agents.runOutOfMemory();
        play(large, Agents.WINDOW_SECONDS);
        whole.configure(NO_BUDGET);
        collector = play(large, Agents.WINDOW_SECONDS);
        whole.requireNoLoans("memory-short");
        bench.figure(
                "Mean tick when no node has the memory for a loan", whole.ticks.mean(collector), "ms of CPU", TICK);
    }

    /** Gives the collector's nanoseconds for each byte that was allocated meanwhile. */
    private static double play(List<Site> sites, int seconds) throws Exception {
        sites.forEach(Site::startCounting);
        Meter.Reading all = Meter.of(() -> {
            for (int second = 0; second < seconds; second++) {
                for (Site site : sites) {
                    site.playSecond();
                }
            }
        });
        return (double) all.collectorNanos() / all.bytes();
    }
}
