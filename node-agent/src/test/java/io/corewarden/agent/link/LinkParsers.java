package io.corewarden.agent.link;

import io.corewarden.testing.fuzz.Parser;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.apache.kafka.common.errors.ApiException;
import org.apache.kafka.common.message.ApiVersionsResponseData;
import org.apache.kafka.common.message.ApiVersionsResponseData.ApiVersion;
import org.apache.kafka.common.message.MetadataRequestData;
import org.apache.kafka.common.message.MetadataResponseData;
import org.apache.kafka.common.message.ProduceRequestData;
import org.apache.kafka.common.message.ProduceResponseData;
import org.apache.kafka.common.message.ResponseHeaderData;
import org.apache.kafka.common.message.SaslAuthenticateResponseData;
import org.apache.kafka.common.message.SaslHandshakeResponseData;
import org.apache.kafka.common.protocol.ApiMessage;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.requests.RequestUtils;
import org.apache.kafka.common.utils.Utils;

/** All that a broker says on one connection, from memory: an address that the fuzzer made up is never dialled. */
public final class LinkParsers {

    private LinkParsers() {}

    public static List<Parser> all() {
        Login login = Objects.requireNonNull(Login.ifUnderstood(
                "PLAIN", "org.apache.kafka.common.security.plain.PlainLoginModule required username=a password=b;"));
        return List.of(Parser.ofBytes("broker's answers", bytes -> converse(bytes, login))
                .refusingWith(IOException.class)
                .from(answers(true), answers(false)));
    }

    private static void converse(byte[] answers, Login login) throws IOException {
        Socket socket = new Socket() {
            @Override
            public InputStream getInputStream() {
                return new ByteArrayInputStream(answers);
            }

            @Override
            public OutputStream getOutputStream() {
                return OutputStream.nullOutputStream();
            }
        };
        InetSocketAddress nowhere = InetSocketAddress.createUnresolved("broker.invalid", 1);
        try (Connection broker = new Connection(nowhere, socket, new Fuse(socket, Duration.ofHours(1)), "fuzz")) {
            broker.agreeOnVersions();
            login.on(broker);
            Layout.of(
                    FakeBroker.TOPIC, broker.ask(Call.METADATA, new MetadataRequestData(), new MetadataResponseData()));
            DirectLink.stampIn(broker.ask(Call.PRODUCE, new ProduceRequestData(), new ProduceResponseData()));
        } catch (ApiException refusal) {
            throw new IOException(refusal);
        }
    }

    private static byte[] answers(boolean newest) {
        ApiVersionsResponseData versions = new ApiVersionsResponseData();
        for (Call call : Call.values()) {
            versions.apiKeys().add(new ApiVersion().setApiKey(call.key).setMaxVersion(version(call, newest)));
        }
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        all.writeBytes(frame(1, Call.API_VERSIONS, newest, versions));
        all.writeBytes(frame(2, Call.SASL_HANDSHAKE, newest, new SaslHandshakeResponseData()));
        all.writeBytes(frame(3, Call.SASL_AUTHENTICATE, newest, new SaslAuthenticateResponseData()));
        all.writeBytes(frame(4, Call.METADATA, newest, FakeBroker.layout(1, 2)));
        all.writeBytes(frame(5, Call.PRODUCE, newest, FakeBroker.receipt(Errors.NONE)));
        return all.toByteArray();
    }

    private static byte[] frame(int request, Call call, boolean newest, ApiMessage answer) {
        short version = version(call, newest);
        byte[] bytes = Utils.toArray(RequestUtils.serialize(
                new ResponseHeaderData().setCorrelationId(request),
                call.responseHeaderVersion(version),
                answer,
                version));
        return ByteBuffer.allocate(Integer.BYTES + bytes.length)
                .putInt(bytes.length)
                .put(bytes)
                .array();
    }

    private static short version(Call call, boolean newest) {
        return newest ? call.newest : call.oldest;
    }
}
