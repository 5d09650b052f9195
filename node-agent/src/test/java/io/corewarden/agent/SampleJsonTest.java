package io.corewarden.agent;

import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.bus.proto.Claim;
import io.corewarden.bus.proto.Evidence;
import io.corewarden.bus.proto.NodeSample;
import io.corewarden.bus.proto.ProcessSample;
import org.junit.jupiter.api.Test;

class SampleJsonTest {

    @Test
    void cpuIsInCpusNoJobIsNullAndANameStaysAString() {
        NodeSample sample = NodeSample.newBuilder()
                .setNode("n1")
                .setElapsedMillis(2000)
                .addClaims(Claim.newBuilder().setUser("bob").setUid(-2))
                .addClaims(Claim.newBuilder()
                        .setJob("42")
                        .setUser("alice")
                        .setEvidence(Evidence.EVIDENCE_CGROUP)
                        .setUsedMicros(2_000_000)
                        .setDemandMicros(8_000_000))
                .addProcesses(ProcessSample.newBuilder()
                        .setPid(7)
                        .setName("a\",\\é")
                        .setUsedMillis(500)
                        .setWaitMillis(1500))
                .build();

        assertThat(SampleJson.of(sample))
                .contains("[{\"pid\":7,\"name\":\"a\\\",\\\\\\u00e9\",\"user\":\"bob\",\"job\":null,"
                        + "\"used\":0.250,\"demand\":1.000,")
                .contains("\"uid\":4294967294")
                .contains("{\"job\":\"42\",\"user\":\"alice\",\"uid\":0,\"evidence\":\"cgroup\",\"obscure\":false,"
                        + "\"used\":1.000,\"demand\":4.000,");
    }
}
