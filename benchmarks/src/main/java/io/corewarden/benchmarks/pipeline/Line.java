package io.corewarden.benchmarks.pipeline;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.message.ProduceRequestData;
import org.apache.kafka.common.message.ProduceRequestData.PartitionProduceData;
import org.apache.kafka.common.message.ProduceRequestData.TopicProduceData;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.record.MemoryRecords;
import org.apache.kafka.common.record.SimpleRecord;
import org.apache.kafka.common.requests.AbstractRequest;
import org.apache.kafka.common.requests.AbstractResponse;
import org.apache.kafka.common.requests.ProduceRequest;
import org.apache.kafka.common.requests.RequestHeader;
import org.apache.kafka.common.utils.Utils;

/**
 * One agent's connection to the broker: a request for each record, compressed by itself. Ten thousand of Kafka's
 * producers would need as many threads, and one for all would spare the broker by batching.
 */
final class Line implements AutoCloseable {

    /** The last that takes a topic's name, and not its id. */
    private static final short PRODUCE_VERSION = 12;

    private static final Compression LZ4 = Compression.lz4().build();

    private final Socket socket;
    private final DataInputStream in;
    private final Queue<RequestHeader> unanswered = new ArrayDeque<>(1);
    private int requests;

    Line(Socket socket) throws IOException {
        this.socket = socket;
        this.in = new DataInputStream(new BufferedInputStream(socket.getInputStream(), 256));
    }

    /** A record, which must name its partition, and the time that it bears. */
    record Stamped(ProducerRecord<String, byte[]> record, long millis) {
        SimpleRecord toStored() {
            return new SimpleRecord(
                    millis,
                    Utils.utf8(record.key()),
                    record.value(),
                    record.headers().toArray());
        }
    }

    /** Does not wait for the answer. */
    void send(ProducerRecord<String, byte[]> record, long millis) throws IOException {
        send(List.of(new Stamped(record, millis)));
    }

    /** As one batch, so they must be for one partition. */
    void send(List<Stamped> records) throws IOException {
        ProducerRecord<String, byte[]> record = records.get(0).record();
        MemoryRecords batch = MemoryRecords.withRecords(
                LZ4, records.stream().map(Stamped::toStored).toArray(SimpleRecord[]::new));
        ProduceRequestData data = new ProduceRequestData().setAcks((short) -1).setTimeoutMs(30_000);
        data.topicData()
                .add(new TopicProduceData()
                        .setName(record.topic())
                        .setPartitionData(List.of(new PartitionProduceData()
                                .setIndex(Objects.requireNonNull(record.partition()))
                                .setRecords(batch))));
        write(new ProduceRequest(data, PRODUCE_VERSION));
    }

    /** Waits until no more than {@code left} requests are unanswered, and throws if one was refused. */
    void awaitAnswers(int left) throws IOException {
        while (unanswered.size() > left) {
            read();
        }
    }

    AbstractResponse ask(AbstractRequest request) throws IOException {
        write(request);
        return read();
    }

    private void write(AbstractRequest request) throws IOException {
        RequestHeader header = new RequestHeader(request.apiKey(), request.version(), "corewarden-agent", requests++);
        ByteBuffer body = request.serializeWithHeader(header);
        ByteBuffer framed = ByteBuffer.allocate(Integer.BYTES + body.remaining())
                .putInt(body.remaining())
                .put(body);
        socket.getOutputStream().write(framed.array());
        unanswered.add(header);
    }

    private AbstractResponse read() throws IOException {
        byte[] bytes = new byte[in.readInt()];
        in.readFully(bytes);
        AbstractResponse response = AbstractResponse.parseResponse(ByteBuffer.wrap(bytes), unanswered.remove());
        if (response.errorCounts().keySet().stream().anyMatch(error -> error != Errors.NONE)) {
            throw new IOException("The broker refused a request: " + response);
        }
        return response;
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
