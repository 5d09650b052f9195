package io.corewarden.server.metrics;

import io.corewarden.bus.Topic;
import io.corewarden.server.config.Site;
import java.io.File;
import java.lang.management.ManagementFactory;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import org.apache.kafka.metadata.BrokerState;
import org.jspecify.annotations.Nullable;

/** The embedded broker's, from what Kafka offers over JMX. */
final class BrokerMetrics {

    private BrokerMetrics() {}

    /** Tells whether the role is at work, as do the others. */
    static boolean read(Site site, Scrape scrape) {
        Scrape.Family received = scrape.counter("broker_received_bytes_total", "Bytes written to a topic.", "topic");
        Scrape.Family stored = scrape.gauge("broker_stored_bytes", "A topic's size on disk.", "topic");
        for (Topic topic : Topic.values()) {
            String name = topic.nameIn(site.cluster());
            received.is(
                    sum("kafka.server:type=BrokerTopicMetrics,name=BytesInPerSec,topic=" + name, "Count"),
                    topic.shortName());
            stored.is(sum("kafka.log:type=Log,name=Size,topic=" + name + ",*", "Value"), topic.shortName());
        }
        File data = site.dataDir().toFile();
        scrape.gauge("broker_disk_free_bytes", "Room left under data-dir.").is(data.getUsableSpace());
        Long state = sum("kafka.server:type=KafkaServer,name=BrokerState", "Value");
        return state != null && state == BrokerState.RUNNING.value();
    }

    /** Null if a partition went away while it was read. */
    private static @Nullable Long sum(String pattern, String attribute) {
        MBeanServer beans = ManagementFactory.getPlatformMBeanServer();
        try {
            long sum = 0;
            for (ObjectName bean : beans.queryNames(new ObjectName(pattern), null)) {
                sum += ((Number) beans.getAttribute(bean, attribute)).longValue();
            }
            return sum;
        } catch (JMException e) {
            return null;
        }
    }
}
