package io.corewarden.agent;

import io.corewarden.agent.proc.Fields;
import io.corewarden.agent.send.Sender;
import io.corewarden.bus.proto.Claim;
import io.corewarden.bus.proto.NodeSample;
import io.prometheus.client.Collector;
import io.prometheus.client.CollectorRegistry;
import io.prometheus.client.Counter;
import io.prometheus.client.CounterMetricFamily;
import io.prometheus.client.Gauge;
import io.prometheus.client.GaugeMetricFamily;
import io.prometheus.client.Summary;
import io.prometheus.client.exporter.HTTPServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The agent's Prometheus metrics. Anyone on the node can read them, so they name no user and no job. */
final class Metrics implements AutoCloseable {

    private static final Logger LOG = LoggerFactory.getLogger(Metrics.class);
    private static final String PREFIX = "corewarden_agent_";

    private final CollectorRegistry registry = new CollectorRegistry();
    private final Summary sweeps =
            Summary.build(PREFIX + "sweep_seconds", "Time that sweeps took.").register(registry);
    private final Counter lost = counter("sweeps_lost_total", "Sweeps that gave no sample.");
    private final Counter used = counter("used_cpu_seconds_total", "CPU time that processes used.", "claim");
    private final Counter demand = counter("demand_cpu_seconds_total", "CPU time used or waited for.", "claim");
    private final Gauge processes = gauge("processes", "Processes at the last sweep.", "claim");
    private final Gauge descriptors = gauge("kept_descriptors", "Files in /proc that are kept open.");
    private final Gauge lastSample = gauge("last_sample_timestamp_seconds", "When the last sample was made.");
    private @Nullable HTTPServer server;

    private enum Kind {
        JOB("job"),
        NONE("none"),
        OBSCURE("obscure");

        final String label;

        Kind(String label) {
            this.label = label;
        }

        static Kind of(Claim claim) {
            if (claim.getObscure()) {
                return OBSCURE;
            }
            return claim.getJob().isEmpty() ? NONE : JOB;
        }
    }

    void serve(InetSocketAddress address) throws UsageException {
        String host = address.getHostString();
        // The server has few threads; without these limits, clients that stall would hold them all for ever.
        System.setProperty("sun.net.httpserver.maxReqTime", "10");
        System.setProperty("sun.net.httpserver.maxRspTime", "10");
        System.setProperty("sun.net.httpserver.timerMillis", "5000");
        System.setProperty("jdk.httpserver.maxConnections", "32");
        try {
            server = new HTTPServer(new InetSocketAddress(host, address.getPort()), registry, true);
        } catch (IOException e) {
            throw new UsageException(
                    "cannot serve metrics on " + host + ":" + address.getPort() + ": " + e.getMessage()
                            + ". Stop what holds that port, or give --metrics another HOST:PORT, or off.",
                    e);
        }
        registry.register(new OwnCost());
        LOG.info("Metrics are at http://{}:{}/metrics", host, server.getPort());
    }

    void watch(Sender sender) {
        registry.register(new Sending(sender));
    }

    void swept(NodeSample sample, Duration took, int keptDescriptors) {
        sweeps.observe(took.toNanos() / 1e9);
        descriptors.set(keptDescriptors);
        lastSample.setToCurrentTime();
        for (Kind kind : Kind.values()) {
            long usedMicros = 0;
            long demandMicros = 0;
            int count = 0;
            for (Claim claim : sample.getClaimsList()) {
                if (Kind.of(claim) == kind) {
                    usedMicros += claim.getUsedMicros();
                    demandMicros += claim.getDemandMicros();
                    count += claim.getProcesses();
                }
            }
            used.labels(kind.label).inc(usedMicros / 1e6);
            demand.labels(kind.label).inc(demandMicros / 1e6);
            processes.labels(kind.label).set(count);
        }
    }

    void sweepLost() {
        lost.inc();
    }

    @Override
    public void close() {
        if (server != null) {
            server.close();
        }
    }

    private Counter counter(String name, String help, String... labels) {
        return Counter.build(PREFIX + name, help).labelNames(labels).register(registry);
    }

    private Gauge gauge(String name, String help, String... labels) {
        return Gauge.build(PREFIX + name, help).labelNames(labels).register(registry);
    }

    private static final class Sending extends Collector {
        private final Sender sender;

        Sending(Sender sender) {
            this.sender = sender;
        }

        @Override
        public List<MetricFamilySamples> collect() {
            Sender.Status now = sender.status();
            return List.of(
                    new GaugeMetricFamily(PREFIX + "bus_up", "1 if the last send succeeded.", now.connected() ? 1 : 0),
                    new CounterMetricFamily(PREFIX + "samples_sent_total", "Samples the broker took.", now.sent()),
                    new CounterMetricFamily(PREFIX + "samples_dropped_total", "Samples given up.", now.dropped()),
                    new CounterMetricFamily(PREFIX + "send_failures_total", "Sends that failed.", now.failures()),
                    new GaugeMetricFamily(PREFIX + "buffered_samples", "Samples waiting to go.", now.waiting()),
                    new GaugeMetricFamily(PREFIX + "buffered_bytes", "Their size.", now.waitingBytes()));
        }
    }

    private static final class OwnCost extends Collector {
        @Override
        public List<MetricFamilySamples> collect() {
            List<MetricFamilySamples> all = new ArrayList<>();
            ProcessHandle.current()
                    .info()
                    .totalCpuDuration()
                    .ifPresent(cpu -> all.add(new CounterMetricFamily(
                            "process_cpu_seconds_total", "CPU time of the agent.", cpu.toMillis() / 1e3)));
            try {
                long kib = Fields.numberAfter(Files.readString(Path.of("/proc/self/status")), "VmRSS:", 0);
                all.add(new GaugeMetricFamily("process_resident_memory_bytes", "Memory of the agent.", kib * 1024.0));
            } catch (IOException e) {
                LOG.debug("Cannot read the agent's own memory.", e);
            }
            return all;
        }
    }
}
