package io.corewarden.server.limits;

import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.server.system.Program;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.utils.ByteUtils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The packaged agent, in its own 32 MiB heap, is given the answer that takes the most memory for its size. */
@Tag("slow")
class AgentLimitsIT {

    @ParameterizedTest
    @CsvSource({"256, says nothing of", "1024, over the limit of 256 KiB"})
    void aLayoutOfNothingButUnknownFieldsDoesNotEndIt(int kibibytes, String cause, @TempDir Path directory)
            throws Exception {
        try (ServerSocket broker = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            broker.setSoTimeout((int) Program.PATIENCE.toMillis());
            Path credential = Files.writeString(
                    directory.resolve("credential"),
                    "corewarden.cluster=lab\nbootstrap.servers=127.0.0.1:%d\ncorewarden.signing-key=%s:%s\n"
                            .formatted(broker.getLocalPort(), "0".repeat(8), "0".repeat(64)));
            try (Program agent = Capped.start(
                            directory, "agent", "--credential=" + credential, "--interval=1s", "--metrics=off");
                    Socket client = broker.accept()) {
                answer(client, versions());
                try {
                    answer(client, layout(kibibytes << 10));
                } catch (IOException expected) {
                    // It need not listen to the end of what it refuses.
                }

                agent.awaitText("keeps measuring and trying");
                assertThat(agent.out() + agent.err()).contains(cause);
                broker.accept().close();
            }
        }
    }

    private static void answer(Socket client, byte[] answer) throws IOException {
        DataInputStream in = new DataInputStream(client.getInputStream());
        in.readNBytes(in.readInt());
        DataOutputStream out = new DataOutputStream(client.getOutputStream());
        out.writeInt(answer.length);
        out.write(answer);
    }

    /** To the first request: no error, and one call, in versions 0 to 12. */
    private static byte[] versions() {
        ByteBuffer answer =
                ByteBuffer.allocate(16).putInt(1).putShort((short) 0).putInt(1);
        return answer.putShort(ApiKeys.METADATA.id).putInt(12).array();
    }

    /** To the second: no brokers and no topics. The zeros after that are tagged fields, of two bytes each. */
    private static byte[] layout(int bytes) {
        ByteBuffer answer = ByteBuffer.allocate(bytes).putInt(2).put((byte) 0);
        answer.putInt(0).put((byte) 1).put((byte) 0).putInt(0).put((byte) 1);
        ByteUtils.writeUnsignedVarint(answer.remaining() / 2 - 2, answer);
        return answer.array();
    }
}
