package io.corewarden.agent.link;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.net.ServerSocketFactory;
import javax.net.ssl.SSLSocket;
import org.apache.kafka.common.message.ApiVersionsResponseData;
import org.apache.kafka.common.message.ApiVersionsResponseData.ApiVersion;
import org.apache.kafka.common.message.MetadataResponseData;
import org.apache.kafka.common.message.MetadataResponseData.MetadataResponseBroker;
import org.apache.kafka.common.message.MetadataResponseData.MetadataResponsePartition;
import org.apache.kafka.common.message.MetadataResponseData.MetadataResponseTopic;
import org.apache.kafka.common.message.ProduceResponseData;
import org.apache.kafka.common.message.ProduceResponseData.PartitionProduceResponse;
import org.apache.kafka.common.message.ProduceResponseData.TopicProduceResponse;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.ApiMessage;
import org.apache.kafka.common.protocol.ByteBufferAccessor;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.requests.AbstractRequest;
import org.apache.kafka.common.requests.ProduceRequest;
import org.apache.kafka.common.requests.RequestHeader;
import org.apache.kafka.common.requests.RequestUtils;
import org.apache.kafka.common.requests.ResponseHeader;
import org.apache.kafka.common.utils.Utils;

/** A broker of any age or temper. It reads requests with the classes that a real one uses. */
final class FakeBroker implements AutoCloseable {

    static final String TOPIC = "corewarden.lab.samples";
    static final long STAMP = 1_700_000_000_000L;

    final List<ProduceRequest> produced = new CopyOnWriteArrayList<>();
    volatile int newestVersion = Short.MAX_VALUE;
    volatile int partitions = 1;
    volatile FakeBroker leader = this;
    volatile boolean wantsCertificate;
    volatile Errors onProduce = Errors.NONE;

    /** If set, this is all that it ever says. */
    volatile byte[] babble;

    private final ServerSocket listener;
    private final List<Socket> clients = new CopyOnWriteArrayList<>();

    FakeBroker() throws IOException {
        this(ServerSocketFactory.getDefault());
    }

    FakeBroker(ServerSocketFactory sockets) throws IOException {
        listener = sockets.createServerSocket(0, 10, InetAddress.getLoopbackAddress());
        untilClosed(() -> {
            Socket client = listener.accept();
            if (client instanceof SSLSocket secured) {
                secured.setNeedClientAuth(wantsCertificate);
            }
            clients.add(client);
            untilClosed(() -> serve(client));
        });
    }

    int port() {
        return listener.getLocalPort();
    }

    int connections() {
        return clients.size();
    }

    void hangUp() throws IOException {
        for (Socket client : clients) {
            client.close();
        }
    }

    private void serve(Socket client) throws IOException {
        DataInputStream in = new DataInputStream(client.getInputStream());
        ByteBuffer bytes = ByteBuffer.wrap(in.readNBytes(in.readInt()));
        DataOutputStream out = new DataOutputStream(client.getOutputStream());
        if (babble != null) {
            out.write(babble);
            return;
        }
        RequestHeader header = RequestHeader.parse(bytes);
        AbstractRequest request = AbstractRequest.parseRequest(
                        header.apiKey(), header.apiVersion(), new ByteBufferAccessor(bytes))
                .request;
        ResponseHeader reply = header.toResponseHeader();
        byte[] answer = Utils.toArray(
                RequestUtils.serialize(reply.data(), reply.headerVersion(), answer(request), header.apiVersion()));
        out.writeInt(answer.length);
        out.write(answer);
    }

    private ApiMessage answer(AbstractRequest request) {
        if (request instanceof ProduceRequest produce) {
            produced.add(produce);
            return receipt(onProduce);
        }
        return request.apiKey() == ApiKeys.METADATA ? layout(leader.port(), partitions) : versions();
    }

    static ProduceResponseData receipt(Errors error) {
        ProduceResponseData answer = new ProduceResponseData();
        PartitionProduceResponse partition =
                new PartitionProduceResponse().setErrorCode(error.code()).setLogAppendTimeMs(STAMP);
        answer.responses().add(new TopicProduceResponse().setName(TOPIC).setPartitionResponses(List.of(partition)));
        return answer;
    }

    private ApiVersionsResponseData versions() {
        ApiVersionsResponseData answer = new ApiVersionsResponseData();
        for (ApiKeys call : List.of(ApiKeys.PRODUCE, ApiKeys.METADATA)) {
            short newest = (short) Math.min(newestVersion, call.latestVersion());
            answer.apiKeys().add(new ApiVersion().setApiKey(call.id).setMaxVersion(newest));
        }
        return answer;
    }

    static MetadataResponseData layout(int leaderPort, int partitions) {
        MetadataResponseData answer = new MetadataResponseData();
        answer.brokers()
                .add(new MetadataResponseBroker()
                        .setNodeId(7)
                        .setHost("localhost")
                        .setPort(leaderPort));
        MetadataResponseTopic topic = new MetadataResponseTopic().setName(TOPIC);
        for (int i = 0; i < partitions; i++) {
            topic.partitions()
                    .add(new MetadataResponsePartition().setPartitionIndex(i).setLeaderId(7));
        }
        answer.topics().add(topic);
        return answer;
    }

    private interface Step {
        void run() throws IOException;
    }

    private static void untilClosed(Step step) {
        Thread thread = new Thread(() -> {
            try {
                while (true) {
                    step.run();
                }
            } catch (IOException closed) {
                // The test is over, or the client has gone.
            }
        });
        thread.setDaemon(true);
        thread.start();
    }

    @Override
    public void close() throws IOException {
        listener.close();
        hangUp();
    }
}
