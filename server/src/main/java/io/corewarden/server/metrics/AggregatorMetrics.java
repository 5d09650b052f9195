package io.corewarden.server.metrics;

import io.corewarden.bus.Topic;
import io.corewarden.bus.sample.Rejection;
import io.corewarden.bus.sample.SampleChecks;
import java.util.Collection;
import java.util.List;
import org.apache.kafka.common.Metric;
import org.apache.kafka.streams.KafkaStreams;

/** Kafka Streams' own counts, summed over its tasks and partitions. */
final class AggregatorMetrics {

    private static final String TOPICS = "stream-topic-metrics";

    private AggregatorMetrics() {}

    static boolean read(String cluster, KafkaStreams streams, SampleChecks checks, Scrape scrape) {
        if (streams.state() != KafkaStreams.State.RUNNING) {
            return false;
        }
        Collection<? extends Metric> all = streams.metrics().values();
        String samples = Topic.SAMPLES.nameIn(cluster);
        scrape.counter("aggregator_samples_total", "Node samples read.")
                .is(sum(all, TOPICS, "records-consumed-total", samples));
        scrape.gauge("aggregator_lag_samples", "Node samples on the bus and not yet read.")
                .is(sum(all, "consumer-fetch-manager-metrics", "records-lag", samples));
        Scrape.Family written = scrape.counter("aggregator_records_total", "Records written.", "topic");
        for (Topic topic : List.of(Topic.NODE_USAGE, Topic.JOB_USAGE, Topic.USER_USAGE)) {
            written.is(sum(all, TOPICS, "records-produced-total", topic.nameIn(cluster)), topic.shortName());
        }
        scrape.counter("aggregator_dead_letters_total", "Records that could not be read.")
                .is(sum(all, TOPICS, "records-produced-total", Topic.DEAD_LETTERS.nameIn(cluster)));
        Scrape.Family rejected =
                scrape.counter("aggregator_rejected_samples_total", "Samples whose signature did not hold.", "reason");
        for (Rejection why : Rejection.values()) {
            rejected.is((double) checks.rejected(why), why.label());
        }
        return true;
    }

    /** Some of Kafka's metrics spell a topic's dots as underscores, and others are given both ways. */
    private static double sum(Collection<? extends Metric> all, String group, String name, String topic) {
        return all.stream()
                .filter(metric -> metric.metricName().name().equals(name)
                        && metric.metricName().group().equals(group)
                        && topic.equals(metric.metricName().tags().get("topic")))
                .mapToDouble(metric -> ((Number) metric.metricValue()).doubleValue())
                .filter(Double::isFinite)
                .sum();
    }
}
