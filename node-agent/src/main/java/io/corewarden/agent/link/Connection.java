package io.corewarden.agent.link;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.EnumMap;
import java.util.Map;
import org.apache.kafka.common.message.ApiVersionsRequestData;
import org.apache.kafka.common.message.ApiVersionsResponseData;
import org.apache.kafka.common.message.ApiVersionsResponseData.ApiVersion;
import org.apache.kafka.common.message.RequestHeaderData;
import org.apache.kafka.common.message.ResponseHeaderData;
import org.apache.kafka.common.protocol.ApiMessage;
import org.apache.kafka.common.protocol.ByteBufferAccessor;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.protocol.ObjectSerializationCache;
import org.jspecify.annotations.Nullable;

/** Requests to one broker, each answered before the next. Kafka's own classes write and read them. */
final class Connection implements AutoCloseable {

    /** The layout of a topic with 1,024 partitions takes 50 KiB. Once read, an answer can take 20 times its size. */
    private static final int MAX_ANSWER_BYTES = 256 << 10;

    private final InetSocketAddress broker;
    private final Fuse fuse;
    private final DataInputStream in;
    private final OutputStream out;
    private final String clientId;
    private final Map<Call, Short> versions = new EnumMap<>(Map.of(Call.API_VERSIONS, Call.API_VERSIONS.newest));
    private int requests;

    Connection(InetSocketAddress broker, Socket socket, Fuse fuse, String clientId) throws IOException {
        this.broker = broker;
        this.fuse = fuse;
        this.in = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
        this.out = socket.getOutputStream();
        this.clientId = clientId;
    }

    /** Throws Kafka's exception for an error code. */
    static void require(short errorCode, @Nullable String message) {
        if (errorCode != 0) {
            throw Errors.forCode(errorCode).exception(message);
        }
    }

    /** By the name that it was dialled by. */
    InetSocketAddress broker() {
        return broker;
    }

    void agreeOnVersions() throws IOException {
        ApiVersionsResponseData answer =
                ask(Call.API_VERSIONS, new ApiVersionsRequestData(), new ApiVersionsResponseData());
        require(answer.errorCode(), null);
        for (Call call : Call.values()) {
            ApiVersion spoken = answer.apiKeys().find(call.key);
            if (spoken != null && spoken.minVersion() <= call.newest && spoken.maxVersion() >= call.oldest) {
                versions.put(call, (short) Math.min(call.newest, spoken.maxVersion()));
            }
        }
    }

    /** Reads the broker's answer into {@code answer}, and returns that. */
    <T extends ApiMessage> T ask(Call call, ApiMessage request, T answer) throws IOException {
        Short version = versions.get(call);
        if (version == null) {
            throw new IOException("it and this agent have no version of " + call + " in common; upgrade the older");
        }
        byte[] frame = frame(call, version, request);
        ByteBufferAccessor bytes = new ByteBufferAccessor(ByteBuffer.wrap(fuse.guard(() -> exchange(frame))));
        try {
            if (new ResponseHeaderData(bytes, call.responseHeaderVersion(version)).correlationId() != requests) {
                throw new IOException("it answered another request");
            }
            answer.read(bytes, version);
        } catch (RuntimeException e) {
            throw new IOException("its answer to " + call + " is garbled: " + e);
        }
        return answer;
    }

    private byte[] frame(Call call, short version, ApiMessage request) {
        RequestHeaderData header = new RequestHeaderData()
                .setRequestApiKey(call.key)
                .setRequestApiVersion(version)
                .setCorrelationId(++requests)
                .setClientId(clientId);
        short headerVersion = call.requestHeaderVersion(version);
        ObjectSerializationCache sizes = new ObjectSerializationCache();
        int size = header.size(sizes, headerVersion) + request.size(sizes, version);
        ByteBuffer frame = ByteBuffer.allocate(Integer.BYTES + size).putInt(size);
        ByteBufferAccessor writer = new ByteBufferAccessor(frame);
        header.write(writer, sizes, headerVersion);
        request.write(writer, sizes, version);
        return frame.array();
    }

    private byte[] exchange(byte[] frame) throws IOException {
        out.write(frame);
        try {
            int size = in.readInt();
            if (size < 0 || size > MAX_ANSWER_BYTES) {
                throw new IOException("its answer is not Kafka's, or is over the limit of " + (MAX_ANSWER_BYTES >> 10)
                        + " KiB; the port or security.protocol may be wrong");
            }
            byte[] answer = new byte[size];
            in.readFully(answer);
            return answer;
        } catch (EOFException e) {
            throw new IOException("it closed the connection");
        }
    }

    @Override
    public void close() {
        fuse.blow();
    }
}
