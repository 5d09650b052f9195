package io.corewarden.aggregator.streams;

import static io.corewarden.aggregator.streams.Rig.ALICE;
import static io.corewarden.aggregator.streams.Rig.ZERO;
import static io.corewarden.aggregator.streams.Rig.claim;
import static io.corewarden.aggregator.streams.Rig.grant;
import static io.corewarden.aggregator.streams.Rig.sample;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import io.corewarden.bus.Message;
import io.corewarden.bus.Topic;
import io.corewarden.bus.json.DeadLetter;
import io.corewarden.bus.proto.NodeSample;
import io.corewarden.bus.proto.ProcessSample;
import io.corewarden.bus.sample.Samples;
import io.corewarden.bus.usage.NodeUsage;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class WindowingTest {

    @AutoClose
    private final Rig rig = new Rig();

    @BeforeEach
    void aliceHasTwoCpus() {
        rig.allocate(0, "n1", grant("42", "r1", ALICE, 2));
    }

    private static double cpuSeconds(List<NodeUsage.Run> runs) {
        return runs.stream().mapToDouble(NodeUsage.Run::cpuSeconds).sum();
    }

    @Test
    void aWindowGivesARunsGrantUseDemandMemoryAndTopProcesses() {
        for (int second = 5; second <= 15; second += 5) {
            NodeSample.Builder sample = sample(
                    "n1",
                    second,
                    claim("42", ALICE, 2).setDemandMicros(20_000_000).setResidentKib(second));
            for (int rank = 0; rank < 4; rank++) {
                sample.addProcesses(ProcessSample.newBuilder()
                        .setPid(100 + rank)
                        .setName("solver")
                        .setThreads(3)
                        .setUsedMillis(2500)
                        .setWaitMillis(2500));
            }
            rig.send(second, sample);
        }

        NodeUsage.Program solver = new NodeUsage.Program("solver", 100, 4, 3, 2, 4);
        assertThat(rig.windows()).singleElement().satisfies(window -> {
            assertThat(window.start()).isEqualTo(ZERO);
            assertThat(window.end()).isEqualTo(ZERO.plusSeconds(15));
            assertThat(window.runs())
                    .containsExactly(
                            new NodeUsage.Run("42", "r1", "alice", 2, 2, 4, 30, 15 * 1024, 1, List.of(solver)));
        });
    }

    @Test
    void aSampleThatSpansABoundaryIsSharedOutByTime() {
        rig.run("n1", 2, 47, claim("42", ALICE, 2));

        assertThat(rig.runs())
                .extracting(NodeUsage.Run::used, NodeUsage.Run::cpuSeconds, NodeUsage.Run::coverage)
                .containsExactly(tuple(2.0, 26.0, 0.867), tuple(2.0, 30.0, 1.0), tuple(2.0, 30.0, 1.0));
    }

    @Test
    void missingSamplesLowerTheCoverageAndNotTheRate() {
        rig.run("n1", 0, 5, claim("42", ALICE, 2));
        rig.run("n1", 40, 45, claim("42", ALICE, 2));

        assertThat(rig.runs())
                .extracting(NodeUsage.Run::used, NodeUsage.Run::coverage)
                .containsExactly(tuple(2.0, 0.333), tuple(2.0, 0.333));
    }

    @Test
    void aSampleSentTwiceCountsOnce() {
        rig.run("n1", 0, 10, claim("42", ALICE, 2));
        rig.send(11, sample("n1", 5, claim("42", ALICE, 2)));
        rig.send(11, sample("n1", 10, claim("42", ALICE, 2)));
        rig.run("n1", 10, 15, claim("42", ALICE, 2));

        assertThat(cpuSeconds(rig.runs())).isEqualTo(30);
    }

    @Test
    void aSecondAgentOnTheSameNodeDoublesNothing() {
        for (int second = 5; second <= 60; second += 5) {
            rig.send(second, sample("n1", second, claim("42", ALICE, 2)));
            rig.send(second + 2, sample("n1", second + 2, claim("42", ALICE, 2)));
        }

        List<NodeUsage.Run> runs = rig.runs();
        assertThat(runs).extracting(NodeUsage.Run::used).containsOnly(2.0);
        assertThat(cpuSeconds(runs)).isEqualTo(120);
    }

    @Test
    void aBacklogFromAnOutageLandsInTheWindowsItBelongsTo() {
        rig.run("n1", 0, 15, claim("42", ALICE, 1));
        // The first was stamped 20 s before it got through; the others as they left the buffer.
        rig.send(300, sample("n1", 20, claim("42", ALICE, 2)).setHeldMillis(260_000));
        for (int second = 25; second <= 300; second += 5) {
            rig.send(300, sample("n1", second, claim("42", ALICE, 2)).setHeldMillis((300 - second) * 1000));
        }

        List<NodeUsage> windows = rig.windows();
        assertThat(windows.get(windows.size() - 1).end()).isEqualTo(ZERO.plusSeconds(300));
        List<NodeUsage.Run> runs =
                windows.stream().flatMap(window -> window.runs().stream()).toList();
        assertThat(runs).extracting(NodeUsage.Run::used).containsOnly(1.0, 2.0);
        assertThat(cpuSeconds(runs)).isCloseTo(15 + 285 * 2, within(0.01));
    }

    @Test
    void aRebootStartsTheNodesClockAnew() {
        rig.run("n1", 0, 15, claim("42", ALICE, 2));
        for (int second = 35; second <= 45; second += 5) {
            rig.send(
                    second,
                    sample("n1", second, claim("42", ALICE, 1))
                            .setBootId("next")
                            .setUptimeMillis(second * 1000L));
        }

        assertThat(rig.runs()).extracting(NodeUsage.Run::used).containsExactly(2.0, 1.0);
    }

    @Test
    void oneNodesSamplesDoNotCloseAnothersWindowUntilItHasLongBeenSilent() {
        rig.run("n1", 0, 10, claim("42", ALICE, 2));
        rig.run("n2", 10, 70);
        assertThat(rig.windows()).extracting(NodeUsage::node).containsOnly("n2");

        rig.run("n2", 70, 135);

        assertThat(rig.runs())
                .extracting(NodeUsage.Run::cpuSeconds, NodeUsage.Run::coverage)
                .containsExactly(tuple(20.0, 0.667));
    }

    @Test
    void windowsGoOnAfterTheBrokersClockIsSetBack() {
        rig.run("n1", 3600, 3615, claim("42", ALICE, 2));
        for (int second = 5; second <= 15; second += 5) {
            rig.send(second, sample("n1", 3615 + second, claim("42", ALICE, 1)));
        }

        assertThat(rig.windows())
                .extracting(NodeUsage::end)
                .containsExactly(ZERO.plusSeconds(3615), ZERO.plusSeconds(15));
    }

    @Test
    void anUnreadableRecordGoesToDeadLettersAndTheStreamGoesOn() {
        rig.send(1, new Message(Topic.SAMPLES, "n1", new byte[] {-1, -1}, Map.of()));
        rig.send(2, new Message(Topic.ALLOCATIONS, "n1", new byte[] {'{', '}'}, Map.of()));
        rig.run("n1", 0, 15, claim("42", ALICE, 2));

        assertThat(rig.read(Topic.DEAD_LETTERS, DeadLetter.class))
                .extracting(
                        DeadLetter::topic,
                        DeadLetter::head,
                        letter -> letter.cause().split(":", 2)[0])
                .containsExactly(
                        tuple("samples", "//8=", "not a sample"),
                        tuple("allocations", "e30=", "not a valid Allocation"));
        assertThat(cpuSeconds(rig.runs())).isEqualTo(30);
    }

    @Test
    void aFloodOfClaimsLosesNoCpu() {
        for (int second = 5; second <= 15; second += 5) {
            NodeSample.Builder sample = sample("n1", second);
            for (int index = 0; index < Samples.MAX_CLAIMS; index++) {
                sample.addClaims(claim(second + "-" + index, ALICE, 0.001));
            }
            rig.send(second, sample);
        }

        NodeUsage window = rig.windows().get(0);
        assertThat(window.pending() + window.unattributed()).isCloseTo(1.024, within(0.002));
    }
}
