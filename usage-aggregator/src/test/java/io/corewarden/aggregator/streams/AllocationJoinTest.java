package io.corewarden.aggregator.streams;

import static io.corewarden.aggregator.streams.Rig.ALICE;
import static io.corewarden.aggregator.streams.Rig.BOB;
import static io.corewarden.aggregator.streams.Rig.claim;
import static io.corewarden.aggregator.streams.Rig.grant;
import static io.corewarden.aggregator.streams.Rig.sample;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.corewarden.aggregator.AggregatorSettings;
import io.corewarden.bus.proto.Evidence;
import io.corewarden.bus.proto.Topology;
import io.corewarden.bus.state.Allocation;
import io.corewarden.bus.usage.NodeUsage;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AllocationJoinTest {

    @AutoClose
    private final Rig rig = new Rig();

    @Test
    void nodeNamesMatchWhateverTheirCaseOrDomain() {
        rig.allocate(0, "N1.hpc.example.org", grant("42", "r1", ALICE, 2));
        rig.run("n1.internal", 0, 15, claim("42", ALICE, 2));

        assertThat(rig.runs()).extracting(NodeUsage.Run::job).containsExactly("42");
    }

    @Test
    void anArrayTaskIsFoundByTheIdItsNodeKnowsAndNoOther() {
        rig.allocate(0, "n1", new Allocation.Grant("5_1", "r1", "6", "alice", null, 1));
        rig.run("n1", 0, 15, claim("6", ALICE, 1), claim("5", ALICE, 3));

        assertThat(rig.runs())
                .extracting(NodeUsage.Run::job, NodeUsage.Run::used)
                .containsExactly(tuple("5_1", 1.0));
    }

    @Test
    void nobodyCanFrameAnotherUsersJob() {
        rig.allocate(0, "n1", grant("42", "r1", ALICE, 1));
        rig.run("n1", 0, 15, claim("42", ALICE, 1), claim("42", BOB, 5).setEvidence(Evidence.EVIDENCE_ENVIRONMENT));

        NodeUsage window = rig.windows().get(0);
        assertThat(window.runs()).extracting(NodeUsage.Run::used).containsExactly(1.0);
        assertThat(window.unattributed()).isEqualTo(5);
        assertThat(window.strays())
                .extracting(NodeUsage.Stray::user, NodeUsage.Stray::used)
                .containsExactly(tuple("bob", 5.0));
    }

    @Test
    void aNodeCannotAccuseAJobThatRunsElsewhere() {
        rig.allocate(0, "n1", grant("42", "r1", ALICE, 1));
        rig.run("n2", 0, 10, claim("42", ALICE, 8));
        rig.allocate(11, "n2");
        rig.run("n2", 10, 15, claim("42", ALICE, 8));

        assertThat(rig.windows()).singleElement().satisfies(window -> {
            assertThat(window.runs()).isEmpty();
            assertThat(window.unattributed()).isEqualTo(8);
        });
    }

    @Test
    void whatIsInsideSomeJobIsUnattributedButNeverAStray() {
        rig.allocate(0, "n1", grant("42", "r1", ALICE, 1));
        rig.run("n1", 0, 15, claim("42", BOB, 1), claim("", ALICE, 2).setObscure(true));

        NodeUsage window = rig.windows().get(0);
        assertThat(window.unattributed()).isEqualTo(3);
        assertThat(window.strays()).isEmpty();
    }

    @Test
    void aClaimNewerThanTheLastPollIsPendingAndChargedOnceConfirmed() {
        rig.allocate(0, "n1");
        rig.run("n1", 0, 15, claim("42", ALICE, 2));
        rig.allocate(16, "n1", grant("42", "r1", ALICE, 2));
        rig.run("n1", 15, 30, claim("42", ALICE, 2));

        List<NodeUsage> windows = rig.windows();
        assertThat(windows)
                .extracting(NodeUsage::pending, NodeUsage::unattributed)
                .containsExactly(tuple(2.0, 0.0), tuple(0.0, 0.0));
        assertThat(windows.get(1).runs())
                .extracting(NodeUsage.Run::used, NodeUsage.Run::cpuSeconds)
                .containsExactly(tuple(2.0, 60.0));
    }

    @Test
    void aShortJobThatEndedWhilePendingIsStillCharged() {
        rig.run("n1", 0, 15, claim("42", ALICE, 2));
        rig.allocate(16, "n1", grant("42", "r1", ALICE, 2));
        rig.allocate(19, "n1");
        rig.run("n1", 15, 30);

        assertThat(rig.runs())
                .extracting(NodeUsage.Run::cpuSeconds, NodeUsage.Run::coverage)
                .containsExactly(tuple(30.0, 0.0));
    }

    @ParameterizedTest(name = "the next allocation comes at {0} s")
    @CsvSource({"20", "35"})
    void aLastSampleThatEndsAfterThePollThatMissedItsJobIsChargedWhole(int next) {
        rig.allocate(0, "n1", grant("42", "r1", ALICE, 2));
        rig.run("n1", 2, 12, claim("42", ALICE, 2));
        rig.allocate(14, "n1");
        rig.run("n1", 12, 17, claim("42", ALICE, 2));
        rig.run("n1", 17, next - 3);
        rig.allocate(next, "n1");
        rig.run("n1", next - 3, 47);

        assertThat(rig.runs()).extracting(NodeUsage.Run::cpuSeconds).containsExactly(26.0, 4.0);
    }

    @Test
    void whatAJobLeavesRunningBecomesAStrayButJobsTooShortToPollDoNot() {
        rig.allocate(0, "n1", grant("42", "r1", ALICE, 1));
        for (int second = 0; second < 300; second += 10) {
            rig.run("n1", second, second + 10, claim("42", ALICE, 1), claim("short" + second, BOB, 1));
            rig.allocate(second + 11, "n1");
        }

        List<NodeUsage> windows = rig.windows();
        assertThat(windows.get(0).runs()).extracting(NodeUsage.Run::job).containsExactly("42");
        assertThat(windows.get(windows.size() - 1).strays())
                .extracting(NodeUsage.Stray::user)
                .containsExactly("alice");
        assertThat(windows)
                .flatExtracting(NodeUsage::strays)
                .extracting(NodeUsage.Stray::user)
                .doesNotContain("bob");
    }

    @Test
    void aRequeuedJobStartsCleanAndBothRunsAreCharged() {
        rig.allocate(0, "n1", grant("77", "r1", ALICE, 1));
        rig.run("n1", 0, 20, claim("77", ALICE, 4));
        rig.allocate(21, "n1", grant("77", "r2", ALICE, 1));
        rig.run("n1", 20, 45, claim("77", ALICE, 1));

        assertThat(rig.runs())
                .extracting(NodeUsage.Run::run, NodeUsage.Run::cpuSeconds, NodeUsage.Run::coverage)
                .containsExactly(tuple("r1", 60.0, 1.0), tuple("r2", 30.0, 0.0), tuple("r2", 15.0, 1.0));
    }

    @ParameterizedTest(name = "counting {0}, 1 of {1} CPUs on 8 two-thread cores is worth {2}")
    @CsvSource({"THREADS, 8, 2", "THREADS, 16, 1", "CORES, 8, 1", "CORES, 16, 1"})
    void aGrantedCoreIsWorthItsThreads(AggregatorSettings.Count count, int advertised, double granted) {
        AggregatorSettings usual = AggregatorSettings.DEFAULTS;
        try (Rig site = new Rig(new AggregatorSettings(usual.window(), usual.rollUp(), usual.halfLife(), count))) {
            site.send(0, new Allocation("n1", advertised, 0, List.of(grant("42", "r1", ALICE, 1))).toMessage());
            for (int second = 5; second <= 15; second += 5) {
                site.send(
                        second,
                        sample("n1", second, claim("42", ALICE, 2))
                                .setTopology(Topology.newBuilder().setCores(8).setOnlineThreads(16)));
            }

            assertThat(site.runs()).extracting(NodeUsage.Run::granted).containsExactly(granted);
        }
    }

    @ParameterizedTest(name = "{0} threads of 32 online, on {1} cores")
    @CsvSource({"30, 15", "31, 16", "32, 0"})
    void aGrantDoesNotShrinkBecauseCoresAreOfflineOrUntold(int online, int cores) {
        Topology.Builder topology = Topology.newBuilder()
                .setPresentThreads(32)
                .setOnlineThreads(online)
                .setCores(cores);
        rig.send(0, new Allocation("n1", 16, 0, List.of(grant("42", "r1", ALICE, 1))).toMessage());
        for (int second = 5; second <= 15; second += 5) {
            rig.send(second, sample("n1", second, claim("42", ALICE, 2)).setTopology(topology));
        }

        assertThat(rig.runs()).extracting(NodeUsage.Run::granted).containsExactly(2.0);
    }
}
