package io.corewarden.server.metrics;

import io.prometheus.client.Collector;
import io.prometheus.client.Collector.MetricFamilySamples;
import io.prometheus.client.Collector.MetricFamilySamples.Sample;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The metrics of one scrape, as they are read. Every series carries the cluster's name. */
final class Scrape {

    private static final Logger LOG = System.getLogger(Scrape.class.getName());
    private static final String PREFIX = "corewarden_";

    private final String cluster;
    private final List<MetricFamilySamples> families = new ArrayList<>();
    private final Family ready;

    Scrape(String cluster) {
        this.cluster = cluster;
        this.ready = gauge("role_ready", "1 while a role of this process is at work.", "role");
    }

    /** A role that cannot be read is not ready, and must not take the others' metrics and alerts with it. */
    void role(String name, BooleanSupplier readAndIsReady) {
        try {
            ready.is(readAndIsReady.getAsBoolean(), name);
        } catch (RuntimeException e) {
            LOG.log(Level.DEBUG, "The metrics of the " + name + " cannot be read.", e);
            ready.is(false, name);
        }
    }

    Family gauge(String name, String help, String... labels) {
        return new Family(name, Collector.Type.GAUGE, help, labels);
    }

    Family counter(String name, String help, String... labels) {
        return new Family(name, Collector.Type.COUNTER, help, labels);
    }

    List<MetricFamilySamples> families() {
        return families.stream().filter(family -> !family.samples.isEmpty()).toList();
    }

    /** The series of one metric. What is unknown has none, so that it cannot be taken for zero. */
    final class Family {
        private final String name;
        private final List<String> labels;
        private final List<Sample> samples;

        private Family(String name, Collector.Type type, String help, String... labels) {
            this.name = PREFIX + name;
            this.labels = after("cluster", labels);
            MetricFamilySamples family = new MetricFamilySamples(this.name, type, help, new ArrayList<>());
            this.samples = family.samples;
            families.add(family);
        }

        Family is(@Nullable Number value, String... labelValues) {
            if (value != null) {
                samples.add(new Sample(name, labels, after(cluster, labelValues), value.doubleValue()));
            }
            return this;
        }

        Family is(boolean flag, String... labelValues) {
            return is(flag ? 1 : 0, labelValues);
        }

        Family at(@Nullable Instant time) {
            return is(time == null ? null : time.toEpochMilli() / 1e3);
        }
    }

    private static List<String> after(String first, String... rest) {
        return Stream.concat(Stream.of(first), Stream.of(rest)).toList();
    }
}
