package io.corewarden.benchmarks.pipeline;

import io.corewarden.bus.BusAddress;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.TopicPartition;

/** How far a Streams application has committed, as the broker tells it. */
final class Progress implements AutoCloseable {

    private final Admin admin;
    private final String group;

    Progress(BusAddress bus, String group) {
        this.admin = Admin.create(bus.clientConfig());
        this.group = group;
    }

    long committed(String topic) throws Exception {
        return admin.listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata().get().entrySet().stream()
                .filter(offset -> offset.getKey().topic().equals(topic) && offset.getValue() != null)
                .mapToLong(offset -> offset.getValue().offset())
                .sum();
    }

    /** Waits until all is read but for {@code markers} a partition, which transactions leave at its end. */
    void awaitEndOf(String topic, int markers) throws Exception {
        Map<TopicPartition, OffsetSpec> ends = new HashMap<>();
        for (int partition = 0; partition < Installation.PARTITIONS; partition++) {
            ends.put(new TopicPartition(topic, partition), OffsetSpec.latest());
        }
        long end = admin.listOffsets(ends).all().get().values().stream()
                .mapToLong(found -> found.offset() - markers)
                .sum();
        Waiting.until(topic + " is read", () -> committed(topic) >= end);
    }

    /** How many of the topic's partitions each member has. */
    List<Long> shares(String topic) throws Exception {
        return admin.describeConsumerGroups(List.of(group)).all().get().values().stream()
                .flatMap(found -> found.members().stream())
                .map(member -> member.assignment().topicPartitions().stream()
                        .filter(partition -> partition.topic().equals(topic))
                        .count())
                .toList();
    }

    @Override
    public void close() {
        admin.close();
    }
}
