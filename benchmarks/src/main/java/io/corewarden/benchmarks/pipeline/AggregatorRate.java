package io.corewarden.benchmarks.pipeline;

import io.corewarden.aggregator.streams.UsageTopology;
import io.corewarden.benchmarks.Bench;
import io.corewarden.benchmarks.Benchmark;
import io.corewarden.benchmarks.Cost;
import io.corewarden.benchmarks.Target;
import io.corewarden.bus.BusAddress;
import io.corewarden.bus.Topic;
import io.corewarden.bus.usage.NodeUsage;
import java.util.List;
import java.util.concurrent.atomic.DoubleAdder;

/** The packaged aggregator and then {@link PlainTopology}, each alone in a process, working off a backlog. */
public final class AggregatorRate implements Benchmark {

    /** The sizing table's, for an aggregator by itself. The plain topology gets the same. */
    private static final String OPTIONS = "-Xms512m -Xmx512m -XX:+UseSerialGC -XX:TieredStopAtLevel=4";

    /** Records a CPU-second: of the reader's whole process, and with the broker's added. */
    private record Rate(double alone, double withBroker) {}

    @Override
    public String name() {
        return "aggregator";
    }

    @Override
    public List<String> jvmOptions() {
        return List.of("-Xmx256m", "-XX:+UseSerialGC", Installation.LOGGING);
    }

    @Override
    public void run(Bench bench) throws Exception {
        String options = bench.size(OPTIONS, "-XX:TieredStopAtLevel=1");
        Cluster cluster = Backlog.cluster(bench.size(10_000, 100));
        int rounds = bench.size(37, 13);
        try (Installation site = new Installation(bench, "bench", Installation.onLoopback())) {
            Server broker = site.start("broker", options).started();
            BusAddress bus = site.bus();
            Backlog backlog = new Backlog(cluster, site, 1);
            backlog.write(rounds);

            Server aggregator = site.start("aggregator", options);
            Rate ours;
            try (Progress progress = new Progress(bus, UsageTopology.applicationId(bus.cluster()))) {
                long samples = (long) rounds * cluster.nodes();
                ours = rate(aggregator.process(), broker, progress, bus.name(Topic.SAMPLES), samples);
            }
            DoubleAdder charged = new DoubleAdder();
            Results.each(
                    bus,
                    Topic.NODE_USAGE,
                    NodeUsage.class,
                    window -> window.runs().forEach(run -> charged.add(run.cpuSeconds())));
            Results.requireClose("The CPU-seconds charged", charged.sum(), backlog.closedCpuSeconds());
            aggregator.process().destroyForcibly().waitFor();

            PlainTopology plain = new PlainTopology(bus, bench.scratch());
            long records = plain.write(cluster, bench.size(6, 2));
            Rate theirs;
            Process process = plain.start(options);
            try (Progress progress = new Progress(bus, PlainTopology.GROUP)) {
                theirs = rate(process, broker, progress, PlainTopology.INPUT, records);
                plain.check();
            } finally {
                process.destroyForcibly().waitFor();
            }

            double alone = Cluster.PROCESSES_A_NODE * ours.alone();
            double withBroker = Cluster.PROCESSES_A_NODE * ours.withBroker();
            bench.figure("Process samples", alone, "a CPU-second", Target.atLeast(1_000_000));
            bench.figure("  with the broker's CPU counted too", withBroker, "a CPU-second");
            bench.figure("Plain Streams DSL, a record for each process", theirs.alone(), "a CPU-second");
            bench.figure("  with the broker's CPU counted too", theirs.withBroker(), "a CPU-second");
            bench.figure("Faster by", alone / theirs.alone(), "times", Target.atLeast(5));
        }
    }

    /** Over the last two thirds, so that starting and most compiling are behind it. */
    private static Rate rate(Process reader, Server broker, Progress progress, String topic, long records)
            throws Exception {
        long from = 0;
        double cpuThen = 0;
        double brokerCpuThen = Cost.cpuSeconds(broker.handle());
        long deadline = System.currentTimeMillis() + 1_200_000;
        for (long read; (read = progress.committed(topic)) < records; Thread.sleep(100)) {
            if (!reader.isAlive() || System.currentTimeMillis() > deadline) {
                throw new IllegalStateException("Only " + read + " records of " + topic + " were read.");
            }
            if (from == 0 && read >= records / 3) {
                from = read;
                cpuThen = Cost.cpuSeconds(reader.toHandle());
                brokerCpuThen = Cost.cpuSeconds(broker.handle());
            }
        }
        double cpu = Cost.cpuSeconds(reader.toHandle()) - cpuThen;
        double brokerCpu = Cost.cpuSeconds(broker.handle()) - brokerCpuThen;
        return new Rate((records - from) / cpu, (records - from) / (cpu + brokerCpu));
    }
}
