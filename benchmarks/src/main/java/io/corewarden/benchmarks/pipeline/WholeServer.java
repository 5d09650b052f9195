package io.corewarden.benchmarks.pipeline;

import io.corewarden.benchmarks.Bench;
import io.corewarden.benchmarks.Benchmark;
import io.corewarden.benchmarks.Target;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/** Every role and the broker in one process, under 10,000 nodes. {@code corewarden.nodes} tries another size. */
public final class WholeServer implements Benchmark {

    /** The sizing table's, for 10,000 nodes. */
    private static final String LARGE_SITE = "-Xmx3g";

    @Override
    public String name() {
        return "whole-server";
    }

    @Override
    public List<String> jvmOptions() {
        return List.of("-Xmx1g", "-Xmn64m", "-XX:+UseSerialGC", "-Djdk.tls.namedGroups=x25519");
    }

    @Override
    public List<String> commandPrefix() {
        return PrivateNetwork.commandPrefix();
    }

    @Override
    public void run(Bench bench) throws Exception {
        LiveRun.Plan full = new LiveRun.Plan(
                Integer.getInteger("corewarden.nodes", 10_000),
                5000,
                Integer.getInteger("corewarden.warm-up", 6),
                Integer.getInteger("corewarden.windows", 40),
                LARGE_SITE);
        LiveRun.Result result = LiveRun.of(bench, bench.size(full, new LiveRun.Plan(100, 1000, 0, 1, "")));

        List<Culprits.Delay> delays = result.delays();
        bench.figure("Decisions timed", delays.size(), "");
        bench.figure("Window closing to decision, median", rank(delays, Culprits.Delay::sinceClosing, 0.5), "s");
        bench.figure("  99th percentile", rank(delays, Culprits.Delay::sinceClosing, 0.99), "s", Target.atMost(2));
        bench.figure("  longest", rank(delays, Culprits.Delay::sinceClosing, 1), "s");
        bench.figure(
                "  99th percentile, with the wait for the node's next sample",
                rank(delays, Culprits.Delay::sinceEnd, 0.99),
                "s");
        lag(bench, "Aggregator's lag", result.aggregatorLag());
        lag(bench, "Console index's lag", result.consoleLag());
        bench.figure("Peak resident", result.peakResidentMib(), "MiB", Target.atMost(4096));
        bench.figure("Live heap", result.liveHeapMib(), "MiB");
        cpu(bench, result, 0.5);
        bench.figure("Load generator's CPU", 100 * result.generatorCores(), "% of a core");
    }

    private static void lag(Bench bench, String what, List<Double> seconds) {
        int quarter = Math.max(1, seconds.size() / 4);
        double early = mean(seconds.subList(0, quarter));
        double late = mean(seconds.subList(seconds.size() - quarter, seconds.size()));
        bench.figure(what + ", longest", rank(seconds, each -> each, 1), "s");
        bench.figure("  mean of the last quarter, less that of the first", late - early, "s", Target.atMost(0.5));
    }

    private static void cpu(Bench bench, LiveRun.Result result, double leastPercent) {
        bench.figure("Server's CPU", 100 * result.cores(), "% of a core");
        parts(bench, result, leastPercent);
    }

    static void parts(Bench bench, LiveRun.Result result, double leastPercent) {
        result.coresByPart().entrySet().stream()
                .filter(part -> 100 * part.getValue() >= leastPercent)
                .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
                .forEach(part -> bench.figure("  " + part.getKey(), 100 * part.getValue(), "% of a core"));
    }

    private static double mean(List<Double> figures) {
        return figures.stream().mapToDouble(each -> each).average().orElseThrow();
    }

    private static <T> double rank(List<T> items, ToDoubleFunction<T> figure, double part) {
        double[] sorted = items.stream().mapToDouble(figure).sorted().toArray();
        return sorted[(int) Math.ceil(part * sorted.length) - 1];
    }
}
