package io.corewarden.server.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.ByteString;
import com.google.protobuf.UnknownFieldSet;
import com.google.protobuf.UnknownFieldSet.Field;
import io.corewarden.aggregator.AggregatorSettings;
import io.corewarden.aggregator.Store;
import io.corewarden.aggregator.node.NodeWindows;
import io.corewarden.bus.Message;
import io.corewarden.bus.Topic;
import io.corewarden.bus.UnreadableRecordException;
import io.corewarden.bus.proto.Claim;
import io.corewarden.bus.proto.NodeSample;
import io.corewarden.bus.sample.Samples;
import io.corewarden.bus.state.Allocation;
import io.corewarden.bus.usage.NodeUsage;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** Agents and servers are upgraded apart, so this build reads what an earlier agent sent, and what a later one may. */
@ParameterizedClass
@MethodSource("io.corewarden.server.formats.Release#all")
class RecordedSamplesTest {

    private static final UnknownFieldSet OF_A_LATER_AGENT = UnknownFieldSet.newBuilder()
            .addField(900, Field.newBuilder().addVarint(7).build())
            .addField(901, Field.newBuilder().addFixed32(7).build())
            .addField(902, Field.newBuilder().addFixed64(7).build())
            .addField(
                    903,
                    Field.newBuilder()
                            .addLengthDelimited(ByteString.copyFromUtf8("gpu".repeat(4_000)))
                            .build())
            .build();

    @Parameter
    Release release;

    @Test
    void anEarlierAgentsSamplesGiveItsJobsUsage() throws Exception {
        List<NodeUsage> windows = windows(release.samples());

        assertThat(windows).allSatisfy(window -> {
            assertThat(window.hardware().onlineThreads()).isPositive();
            assertThat(window.hardware().memoryBytes())
                    .isGreaterThan(window.hardware().availableMemoryBytes());
        });
        assertThat(windows)
                .flatExtracting(NodeUsage::runs)
                .isNotEmpty()
                .allSatisfy(run -> {
                    assertThat(run.job()).isEqualTo(Release.MEASURED_JOB);
                    assertThat(run.used()).isStrictlyBetween(0.0, 1.0);
                    assertThat(run.demand()).isGreaterThanOrEqualTo(run.used());
                    assertThat(run.memoryBytes()).isPositive();
                })
                .flatExtracting(NodeUsage.Run::topProcesses)
                .extracting(NodeUsage.Program::name)
                .contains("sh");
    }

    @Test
    void unknownFieldsAtEveryLevelChangeNothing() throws Exception {
        List<byte[]> later = new ArrayList<>();
        for (byte[] bytes : release.samples()) {
            NodeSample.Builder sample = NodeSample.parseFrom(bytes).toBuilder().setUnknownFields(OF_A_LATER_AGENT);
            sample.getTopologyBuilder().setUnknownFields(OF_A_LATER_AGENT);
            sample.getClaimsBuilderList().forEach(claim -> claim.setUnknownFields(OF_A_LATER_AGENT));
            sample.getProcessesBuilderList().forEach(process -> process.setUnknownFields(OF_A_LATER_AGENT));
            later.add(sample.build().toByteArray());
            assertThat(later.get(later.size() - 1).length).isGreaterThan(bytes.length + 3 * 12_000);
        }

        assertThat(windows(later)).isNotEmpty().isEqualTo(windows(release.samples()));
    }

    @Test
    void aJobNamedByAnUnknownKindOfEvidenceStillCounts() throws Exception {
        List<byte[]> later = new ArrayList<>();
        for (byte[] bytes : release.samples()) {
            NodeSample.Builder sample = NodeSample.parseFrom(bytes).toBuilder();
            for (Claim.Builder claim : sample.getClaimsBuilderList()) {
                claim.setEvidenceValue(claim.getJob().isEmpty() ? 0 : 99);
            }
            later.add(sample.build().toByteArray());
        }

        assertThat(windows(later)).isEqualTo(windows(release.samples()));
    }

    @Test
    void aLaterFormatIsRefusedWithTheCure() throws Exception {
        NodeSample later = NodeSample.parseFrom(release.samples().get(0)).toBuilder()
                .setFormat(Samples.FORMAT + 1)
                .build();

        assertThatThrownBy(() -> windows(List.of(later.toByteArray())))
                .isInstanceOf(UnreadableRecordException.class)
                .hasMessageContainingAll("later release", "Upgrade the server before the agents");
    }

    private static List<NodeUsage> windows(List<byte[]> samples) throws Exception {
        NodeWindows windows = new NodeWindows(AggregatorSettings.DEFAULTS, Store.inMemory(), Store.inMemory());
        Allocation.Grant grant = new Allocation.Grant(Release.MEASURED_JOB, "1", Release.MEASURED_JOB, "root", 0L, 1);
        long now = 1_800_000_000_000L;
        windows.accept(new Allocation(Release.MEASURED_NODE, 2, 0, List.of(grant)).toMessage(), now);
        List<NodeUsage> closed = new ArrayList<>();
        for (byte[] bytes : samples) {
            now += NodeSample.parseFrom(bytes).getElapsedMillis();
            closed.addAll(windows.accept(new Message(Topic.SAMPLES, Release.MEASURED_NODE, bytes, Map.of()), now));
        }
        closed.addAll(windows.closeSilent(now + 600_000));
        return closed;
    }
}
