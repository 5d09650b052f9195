package io.corewarden.bus.sample;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.corewarden.bus.Message;
import io.corewarden.bus.Topic;
import io.corewarden.bus.UnreadableRecordException;
import io.corewarden.bus.proto.Claim;
import io.corewarden.bus.proto.NodeSample;
import io.corewarden.bus.proto.ProcessSample;
import java.util.Collections;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SamplesTest {

    private static NodeSample.Builder sample() {
        return NodeSample.newBuilder()
                .setFormat(1)
                .setNode("Node01.example.org")
                .setElapsedMillis(5000);
    }

    @Test
    void aSampleIsKeyedByItsNodesCanonicalName() throws Exception {
        Message message = Samples.message(sample().build());

        assertThat(message.key()).isEqualTo("node01");
        assertThat(Samples.read(message)).isEqualTo(sample().build());
    }

    @Test
    void theFullestSampleThatAnAgentMaySendIsRead() throws Exception {
        String name = "n".repeat(Samples.MAX_NAME_LENGTH);
        Claim claim = Claim.newBuilder().setJob(name).setUser(name).build();
        ProcessSample process = ProcessSample.newBuilder().setName(name).build();
        NodeSample fullest = sample().addAllClaims(Collections.nCopies(Samples.MAX_CLAIMS, claim))
                .addAllProcesses(Collections.nCopies(Samples.MAX_PROCESSES, process))
                .build();

        assertThat(Samples.read(Samples.message(fullest))).isEqualTo(fullest);
        assertThatThrownBy(() -> Samples.read(Samples.message(
                        fullest.toBuilder().addProcesses(process).build())))
                .hasMessageContaining("more than 512 processes");
    }

    static Stream<Message> malformed() {
        return Stream.concat(
                Stream.of(
                        new Message(Topic.SAMPLES, "node01", new byte[] {-1, -1, -1}, Map.of()),
                        new Message(Topic.SAMPLES, "node02", sample().build().toByteArray(), Map.of()),
                        Message.tombstone(Topic.SAMPLES, "node01")),
                Stream.of(
                                sample().setFormat(2),
                                sample().setElapsedMillis(0),
                                sample().setHeldMillis(-1),
                                sample().addClaims(Claim.newBuilder().setUsedMicros(-1)),
                                sample().addClaims(Claim.newBuilder().setDemandMicros(Long.MAX_VALUE)),
                                sample().addAllClaims(Collections.nCopies(1025, Claim.getDefaultInstance())),
                                sample().addProcesses(ProcessSample.newBuilder().setClaim(3)))
                        .map(builder -> Samples.message(builder.build())));
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("malformed")
    void aMalformedSampleIsRefused(Message message) {
        assertThatThrownBy(() -> Samples.read(message)).isInstanceOf(UnreadableRecordException.class);
    }
}
