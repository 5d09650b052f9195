package io.corewarden.agent.link;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.corewarden.bus.BusAddress;
import io.corewarden.bus.Message;
import io.corewarden.bus.Topic;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.apache.kafka.common.message.MetadataRequestData;
import org.apache.kafka.common.message.MetadataRequestData.MetadataRequestTopic;
import org.apache.kafka.common.message.MetadataResponseData;
import org.apache.kafka.common.message.ProduceRequestData;
import org.apache.kafka.common.message.ProduceRequestData.PartitionProduceData;
import org.apache.kafka.common.message.ProduceRequestData.TopicProduceData;
import org.apache.kafka.common.message.ProduceResponseData;
import org.apache.kafka.common.message.ProduceResponseData.PartitionProduceResponse;
import org.apache.kafka.common.message.ProduceResponseData.TopicProduceResponse;
import org.apache.kafka.common.record.MemoryRecords;
import org.apache.kafka.common.record.RecordBatch;
import org.apache.kafka.common.record.SimpleRecord;
import org.jspecify.annotations.Nullable;

/**
 * One socket to the leader of the node's partition. Kafka's producer loads the classes of every request that Kafka
 * has, and JMX, which is a fifth of the agent's memory; one record in five seconds needs none of that.
 */
final class DirectLink implements Link {

    private static final long KEEP_LAYOUT_NANOS = Duration.ofMinutes(5).toNanos();
    private static final short ALL_REPLICAS = -1;
    private static final int REPLICATION_MILLIS = 8_000;

    private final String topic;
    private final Dialer dialer;
    private final LongSupplier nanos;
    private @Nullable Connection connection;
    private Layout layout = new Layout(0, Map.of());
    private long askedAtNanos;
    private boolean hasWorked;

    DirectLink(BusAddress bus, Dialer dialer, LongSupplier nanos) {
        this.topic = bus.name(Topic.SAMPLES);
        this.dialer = dialer;
        this.nanos = nanos;
    }

    @Override
    public int partitions() throws IOException {
        if (connection == null || nanos.getAsLong() - askedAtNanos >= KEEP_LAYOUT_NANOS) {
            try {
                askForLayout();
            } catch (IOException | RetriableException e) {
                throw lost(e);
            }
        }
        return layout.partitions();
    }

    @Override
    public long append(Message message, int partition) throws IOException {
        long now = System.currentTimeMillis();
        ProduceRequestData request =
                new ProduceRequestData().setAcks(ALL_REPLICAS).setTimeoutMs(REPLICATION_MILLIS);
        PartitionProduceData batch =
                new PartitionProduceData().setIndex(partition).setRecords(batchOf(message, now));
        request.topicData().add(new TopicProduceData().setName(topic).setPartitionData(List.of(batch)));
        try {
            long stamped = stampIn(leaderOf(partition).ask(Call.PRODUCE, request, new ProduceResponseData()));
            hasWorked = true;
            return stamped == RecordBatch.NO_TIMESTAMP ? now : stamped;
        } catch (IOException | RetriableException e) {
            throw lost(e);
        }
    }

    private IOException lost(Exception cause) {
        return hasWorked ? new StaleException(cause) : new IOException(cause);
    }

    private void askForLayout() throws IOException {
        if (connection == null) {
            connection = dialer.dialAny();
        }
        MetadataRequestData request = new MetadataRequestData()
                .setTopics(List.of(new MetadataRequestTopic().setName(topic)))
                .setAllowAutoTopicCreation(false);
        layout = Layout.of(topic, connection.ask(Call.METADATA, request, new MetadataResponseData()));
        askedAtNanos = nanos.getAsLong();
    }

    private Connection leaderOf(int partition) throws IOException {
        InetSocketAddress leader = layout.leaders().get(partition);
        if (leader == null) {
            throw new IOException("partition " + partition + " of " + topic + " has no leader");
        }
        if (connection == null || !connection.broker().equals(leader)) {
            close();
            connection = dialer.dial(leader);
        }
        return connection;
    }

    private static MemoryRecords batchOf(Message message, long millis) {
        List<Header> headers = new ArrayList<>();
        message.headers().forEach((name, text) -> headers.add(new RecordHeader(name, text.getBytes(UTF_8))));
        return MemoryRecords.withRecords(
                Compression.lz4().build(),
                new SimpleRecord(
                        millis, message.key().getBytes(UTF_8), message.value(), headers.toArray(new Header[0])));
    }

    static long stampIn(ProduceResponseData answer) throws IOException {
        for (TopicProduceResponse topic : answer.responses()) {
            if (!topic.partitionResponses().isEmpty()) {
                PartitionProduceResponse partition = topic.partitionResponses().get(0);
                Connection.require(partition.errorCode(), partition.errorMessage());
                return partition.logAppendTimeMs();
            }
        }
        throw new IOException("its answer says nothing of the record");
    }

    @Override
    public void close() {
        if (connection != null) {
            connection.close();
            connection = null;
        }
    }
}
