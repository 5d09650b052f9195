package io.corewarden.agent.link;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.common.message.MetadataResponseData;
import org.apache.kafka.common.message.MetadataResponseData.MetadataResponseBroker;
import org.apache.kafka.common.message.MetadataResponseData.MetadataResponsePartition;
import org.apache.kafka.common.message.MetadataResponseData.MetadataResponseTopic;

/** How many partitions a topic has, and the leaders of those that have one. */
record Layout(int partitions, Map<Integer, InetSocketAddress> leaders) {

    static Layout of(String name, MetadataResponseData answer) throws IOException {
        MetadataResponseTopic topic = answer.topics().find(name);
        if (topic != null) {
            Connection.require(topic.errorCode(), null);
        }
        if (topic == null || topic.partitions().isEmpty()) {
            throw new IOException("it says nothing of " + name);
        }
        Map<Integer, InetSocketAddress> leaders = new HashMap<>();
        for (MetadataResponsePartition partition : topic.partitions()) {
            MetadataResponseBroker leader = answer.brokers().find(partition.leaderId());
            if (leader != null) {
                leaders.put(
                        partition.partitionIndex(), InetSocketAddress.createUnresolved(leader.host(), leader.port()));
            }
        }
        return new Layout(topic.partitions().size(), leaders);
    }
}
