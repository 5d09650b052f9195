package io.corewarden.simulator;

import static io.corewarden.bus.decision.Action.NOTIFY;
import static io.corewarden.bus.decision.Action.TERMINATE;
import static io.corewarden.simulator.Workload.ranks;
import static io.corewarden.simulator.Workload.threads;
import static io.corewarden.simulator.queue.Runner.Change.TERMINATED;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Mode;
import io.corewarden.bus.decision.Outcome;
import io.corewarden.bus.engine.Refusal;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class GreedyJobTest {

    static final String ENFORCING = """
            policies:
              overuse:
                mode: enforce
                steps: [{after: 1m, do: notify}, {after: 10m, do: terminate}]
            """;

    @Test
    void fortyRanksOnTwentyOfTwentyCoresAreWarnedAndThenStopped() {
        SimulatedCluster cluster = new SimulatedCluster(ENFORCING).withNode("node01", 20, 1);
        String job = cluster.submit("alice", 20, ranks(40));

        cluster.advance(ofMinutes(9));

        assertThat(cluster.outputOf(job))
                .containsExactly(
                        "Corewarden: Job 1 was granted 20 CPUs on node01 but is trying to use 40.0: it gets 20.0,"
                                + " and its processes queue for the rest. The busiest program is not named here"
                                + " (40 processes of 1 thread). The limit is 26.5 CPUs."
                                + " If this goes on, the job will be terminated in 9m. Keep processes times threads at 20 or fewer"
                                + " on this node (see mpirun -n and OMP_NUM_THREADS), or ask for more CPUs.");
        assertThat(cluster.changesTo(job)).isEmpty();

        cluster.advance(ofMinutes(2));

        assertThat(cluster.changesTo(job)).containsExactly(TERMINATED);
        assertThat(cluster.decisions())
                .extracting(Decision::action, Decision::code)
                .containsExactly(tuple(NOTIFY, "wants-more"), tuple(TERMINATE, "wants-more"));
        assertThat(cluster.decisions().get(0).evidence())
                .containsEntry("granted", 20.0)
                .containsEntry("used", 20.0)
                .containsEntry("demand", 40.0)
                .containsEntry("limit", 26.5);
    }

    @Test
    void inObserveModeTheSameDecisionsAppearAndNothingIsTouched() {
        SimulatedCluster cluster =
                new SimulatedCluster(ENFORCING.replace("mode: enforce", "")).withNode("node01", 20, 1);
        String job = cluster.submit("alice", 20, ranks(40));

        cluster.advance(ofMinutes(30));

        assertThat(cluster.decisions())
                .extracting(Decision::action, Decision::mode)
                .containsExactly(tuple(NOTIFY, Mode.OBSERVE), tuple(TERMINATE, Mode.OBSERVE));
        assertThat(cluster.outcomes()).extracting(Outcome::status).containsOnly(Outcome.Status.OBSERVED);
        assertThat(cluster.outputOf(job)).isEmpty();
        assertThat(cluster.changesTo(job)).isEmpty();
    }

    static IntStream secondsIntoAWindow() {
        return IntStream.range(0, 15);
    }

    @ParameterizedTest(name = "{0} s into a window")
    @MethodSource("secondsIntoAWindow")
    void theNoticeFollowsFourWholeWindowsAtMost(int offset) {
        SimulatedCluster cluster = new SimulatedCluster(ENFORCING).withNode("node01", 2, 1);
        cluster.advance(ofSeconds(offset));
        Instant began = cluster.now();
        cluster.submit("alice", 1, ranks(4).confinedToItsGrant());

        cluster.advance(ofMinutes(2));

        assertThat(Duration.between(began, cluster.outcomes().get(0).time())).isBetween(ofSeconds(55), ofSeconds(75));
    }

    @Test
    void hiddenLibraryThreadsGetANoticeThatNamesTheProcessItsThreadsAndTheCure() {
        SimulatedCluster cluster = new SimulatedCluster(ENFORCING).withNode("node01", 64, 1);
        String hidden = cluster.submit("alice", 8, threads(64, 19.4));
        String slightlyOver = cluster.submit("bob", 8, threads(9, 8.3));
        String oneBurst = cluster.submit("carol", 8, threads(64, 8));
        cluster.advance(ofSeconds(30));
        cluster.change(oneBurst, threads(64, 19.4));
        cluster.advance(ofSeconds(15));
        cluster.change(oneBurst, threads(64, 8));

        cluster.advance(ofMinutes(8));

        assertThat(cluster.outputOf(hidden))
                .singleElement()
                .asString()
                .contains("granted 8 CPUs", "is using 19.4", "pid 1000", "64 threads", "OMP_NUM_THREADS", "mpirun -n");
        // Mail and the console have this. The job's output is reached through a command line, which all can read.
        assertThat(cluster.decisions().get(0).reason()).contains("'python3' (pid 1000, 64 threads)");
        assertThat(cluster.outputOf(slightlyOver)).isEmpty();
        assertThat(cluster.outputOf(oneBurst)).isEmpty();
    }

    @Test
    void oneGrantedCoreWithTwoThreadsMayUseTwo() {
        SimulatedCluster cluster = new SimulatedCluster(ENFORCING).withNode("node01", 4, 2);
        cluster.submit("alice", 1, ranks(2));
        String over = cluster.submit("bob", 1, ranks(3));

        cluster.advance(ofMinutes(5));

        assertThat(cluster.decisions())
                .extracting(decision -> decision.subject().job())
                .containsExactly(over);
    }

    @Test
    void theCrowderIsBlamedAndTheJobItCrowdsIsNot() {
        SimulatedCluster cluster = new SimulatedCluster(ENFORCING).withNode("node01", 2, 1);
        String crowded = cluster.submit("bob", 1, threads(10, 0.9));
        String crowder = cluster.submit("alice", 1, ranks(4));

        cluster.advance(ofMinutes(30));

        assertThat(cluster.changesTo(crowder)).containsExactly(TERMINATED);
        assertThat(cluster.decisions()).allSatisfy(decision -> {
            assertThat(decision.subject().job()).isEqualTo(crowder);
            assertThat(decision.evidence()).containsEntry("harmed", List.of(crowded));
        });
        assertThat(cluster.refusals())
                .extracting(refusal -> refusal.subject().job(), Refusal::rail)
                .contains(tuple(crowded, Refusal.Rail.DECLINED));
    }

    @Test
    void aStrayIsReportedAndNoJobIsBlamedForIt() {
        SimulatedCluster cluster = new SimulatedCluster(ENFORCING).withNode("node01", 8, 1);
        cluster.submit("bob", 8, threads(40, 7.9));
        cluster.runStray("node01", "carol", ranks(1));

        cluster.advance(ofMinutes(30));

        assertThat(cluster.decisions()).singleElement().satisfies(decision -> {
            assertThat(decision.policy()).isEqualTo("stray");
            assertThat(decision.action()).isEqualTo(NOTIFY);
            assertThat(decision.reason())
                    .startsWith("Processes of carol are using 0.9 CPUs on node01 outside any job.");
        });
    }
}
