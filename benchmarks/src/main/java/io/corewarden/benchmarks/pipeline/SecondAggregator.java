package io.corewarden.benchmarks.pipeline;

import io.corewarden.aggregator.streams.UsageTopology;
import io.corewarden.benchmarks.Bench;
import io.corewarden.benchmarks.Benchmark;
import io.corewarden.benchmarks.Target;
import io.corewarden.bus.BusAddress;
import io.corewarden.bus.Topic;
import io.corewarden.bus.usage.JobUsage;
import io.corewarden.bus.usage.NodeUsage;
import io.corewarden.bus.usage.UserUsage;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Two clusters on one broker get the very same records. One keeps its one aggregator. The other gains a second process
 * while records flow and windows are open.
 */
public final class SecondAggregator implements Benchmark {

    /** Three minutes and a round, which closes the last window. */
    private static final int ROUNDS = 37;

    private static final int PART = 11;

    @Override
    public String name() {
        return "second-aggregator";
    }

    @Override
    public List<String> jvmOptions() {
        return List.of("-Xmx512m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", Installation.LOGGING);
    }

    @Override
    public void run(Bench bench) throws Exception {
        Cluster cluster = Backlog.cluster(bench.size(1000, 20));
        String yaml = Installation.onLoopback();
        try (Installation one = new Installation(bench, "one", yaml);
                Installation two = new Installation(bench, "two", yaml)) {
            one.start("broker,aggregator", "").started();
            Server first = two.start("aggregator", "");
            announced(cluster, one).write(ROUNDS);
            first.started();

            BusAddress bus = two.bus();
            String samples = bus.name(Topic.SAMPLES);
            Backlog backlog = announced(cluster, two);
            try (Progress progress = new Progress(bus, UsageTopology.applicationId(bus.cluster()))) {
                backlog.write(PART);
                Server second = two.start("aggregator", "").started();
                long joined = System.nanoTime();
                backlog.write(PART);
                List<Long> halves = List.of(Installation.PARTITIONS / 2L, Installation.PARTITIONS / 2L);
                Waiting.until("each has half", () -> progress.shares(samples).equals(halves));
                bench.figure("Until the second had half the partitions", (System.nanoTime() - joined) / 1e9, "s");

                progress.awaitEndOf(samples, 0);
                double before = second.ready().scrape().sum("aggregator_samples_total");
                backlog.write(ROUNDS - 2 * PART);
                progress.awaitEndOf(samples, 0);
                double read = second.scrape().sum("aggregator_samples_total") - before;
                double share = 100 * read / ((ROUNDS - 2 * PART) * cluster.nodes());
                bench.figure("Its part of the samples from then on", share, "%", Target.atLeast(45));
            }
            compare(bench, cluster, one.bus(), bus);
        }
    }

    private static Backlog announced(Cluster cluster, Installation site) throws Exception {
        Backlog backlog = new Backlog(cluster, site, 50);
        backlog.announce(ROUNDS);
        BusAddress bus = site.bus();
        try (Progress progress = new Progress(bus, UsageTopology.applicationId(bus.cluster()))) {
            progress.awaitEndOf(bus.name(Topic.ALLOCATIONS), 0);
        }
        return backlog;
    }

    private static void compare(Bench bench, Cluster cluster, BusAddress one, BusAddress two) throws Exception {
        for (BusAddress bus : List.of(one, two)) {
            String group = UsageTopology.applicationId(bus.cluster());
            try (Progress progress = new Progress(bus, group)) {
                progress.awaitEndOf(bus.name(Topic.SAMPLES), 0);
                progress.awaitEndOf(group + "-by-user-repartition", 0);
            }
        }
        List<NodeUsage> windows = windows(one);
        if (windows.size() != cluster.nodes() * (ROUNDS / 3 + 1) || !windows.equals(windows(two))) {
            throw new IllegalStateException("The nodes' windows differ, or some are missing.");
        }
        bench.figure("Node windows, the same in every field", windows.size(), "");

        Instant settled = Instant.ofEpochMilli(cluster.dueMillis(0, ROUNDS - 1) - 2L * cluster.windowMillis());
        Map<String, Double> expected = totals(one, settled);
        Map<String, Double> found = totals(two, settled);
        if (expected.size() < cluster.slots() || !expected.keySet().equals(found.keySet())) {
            throw new IllegalStateException("The roll-ups differ, or some are missing.");
        }
        found.forEach(
                (key, sum) -> Results.requireClose("The CPU-seconds of " + key, sum, expected.getOrDefault(key, 0.0)));
        bench.figure("Roll-ups of jobs and users, with the same CPU-seconds", expected.size(), "");
    }

    private static List<NodeUsage> windows(BusAddress bus) {
        List<NodeUsage> windows = new ArrayList<>();
        Results.each(bus, Topic.NODE_USAGE, NodeUsage.class, windows::add);
        windows.sort(Comparator.comparing(NodeUsage::node).thenComparing(NodeUsage::start));
        return windows;
    }

    /** Summed, since a roll-up comes in further records when one partition is read ahead of another. */
    private static Map<String, Double> totals(BusAddress bus, Instant settled) {
        Map<String, Double> totals = new HashMap<>();
        Results.each(bus, Topic.JOB_USAGE, JobUsage.class, usage -> {
            if (!usage.end().isAfter(settled)) {
                totals.merge(usage.job() + " at " + usage.start(), usage.cpuSeconds(), Double::sum);
            }
        });
        Results.each(bus, Topic.USER_USAGE, UserUsage.class, usage -> {
            if (!usage.end().isAfter(settled)) {
                totals.merge(usage.user() + " at " + usage.start(), usage.cpuSeconds(), Double::sum);
            }
        });
        return totals;
    }
}
