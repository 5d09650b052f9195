package io.corewarden.simulator;

import static io.corewarden.bus.decision.Action.ALL_CLEAR;
import static io.corewarden.bus.decision.Action.NOTIFY;
import static io.corewarden.bus.decision.Action.TERMINATE;
import static io.corewarden.simulator.GreedyJobTest.ENFORCING;
import static io.corewarden.simulator.Workload.ranks;
import static io.corewarden.simulator.queue.Runner.Change.HELD;
import static io.corewarden.simulator.queue.Runner.Change.RELEASED;
import static io.corewarden.simulator.queue.Runner.Change.REQUEUED;
import static io.corewarden.simulator.queue.Runner.Change.RESUMED;
import static io.corewarden.simulator.queue.Runner.Change.STARTED;
import static io.corewarden.simulator.queue.Runner.Change.SUSPENDED;
import static io.corewarden.simulator.queue.Runner.Change.TERMINATED;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.corewarden.bus.Topic;
import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Outcome;
import io.corewarden.bus.engine.Refusal;
import io.corewarden.bus.state.Job;
import io.corewarden.bus.state.JobState;
import io.corewarden.bus.usage.JobUsage;
import io.corewarden.bus.usage.UserUsage;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class LadderTest {

    private final SimulatedCluster cluster = new SimulatedCluster(ENFORCING).withNode("node01", 8, 1);
    private final String job = cluster.submit("alice", 1, ranks(4));

    static String steps(String afterTheNotice) {
        return ENFORCING.replace("{after: 10m, do: terminate}", afterTheNotice);
    }

    @Test
    void aJobThatMendsItsWaysGetsTheAllClearAndStartsAnewIfItRelapses() {
        cluster.advance(ofMinutes(9));
        cluster.change(job, ranks(1));
        cluster.advance(ofMinutes(2));
        cluster.change(job, ranks(4));
        cluster.advance(ofMinutes(9));

        assertThat(cluster.decisions()).extracting(Decision::action).containsExactly(NOTIFY, ALL_CLEAR, NOTIFY);
        assertThat(cluster.decisions()).extracting(Decision::id).doesNotHaveDuplicates();
        assertThat(cluster.changesTo(job)).isEmpty();
    }

    @Test
    void briefDipsNeitherResetTheLadderNorCountTowardsIt() {
        for (int minute = 0; minute < 24; minute++) {
            assertThat(cluster.changesTo(job)).hasSizeLessThanOrEqualTo(minute <= 19 ? 0 : 1);
            cluster.change(job, ranks(4));
            cluster.advance(ofSeconds(30));
            cluster.change(job, ranks(1));
            cluster.advance(ofSeconds(30));
        }

        assertThat(cluster.decisions()).extracting(Decision::action).containsExactly(NOTIFY, TERMINATE);
    }

    @Test
    void nothingIsStoppedUntilANoticeHasBeenDeliveredAndItsPromiseKept() {
        cluster.refuseNotices(true);
        cluster.advance(ofHours(1));
        assertThat(cluster.decisions())
                .extracting(Decision::action)
                .containsOnly(NOTIFY)
                .hasSizeBetween(3, 10);
        assertThat(cluster.refusals()).extracting(Refusal::rail).contains(Refusal.Rail.NOT_APPLIED);

        cluster.refuseNotices(false);
        cluster.advance(ofHours(1));

        assertThat(cluster.outcomes().stream()
                        .filter(outcome -> outcome.status() == Outcome.Status.APPLIED)
                        .toList())
                .hasSize(2)
                .satisfies(applied -> assertThat(applied.get(1).time())
                        .isAfter(applied.get(0).time().plus(ofMinutes(9))));
    }

    @Test
    void timeInObserveModeDoesNotCountOnceEnforcing() {
        cluster.reload(ENFORCING.replace("enforce", "observe"));
        cluster.advance(ofMinutes(30));

        cluster.reload(ENFORCING);
        cluster.advance(ofMinutes(9));
        assertThat(cluster.outputOf(job)).hasSize(1);
        assertThat(cluster.changesTo(job)).isEmpty();

        cluster.advance(ofMinutes(2));
        assertThat(cluster.changesTo(job)).containsExactly(TERMINATED);
    }

    @Test
    void aShorterLadderCannotBreakAPromiseAlreadyMade() {
        cluster.advance(ofMinutes(5));

        cluster.reload(steps("{after: 3m, do: terminate}"));
        cluster.advance(ofMinutes(2));

        assertThat(cluster.changesTo(job)).isEmpty();
        assertThat(cluster.outputOf(job)).last().asString().contains("terminated in 2m");
    }

    record Outage(Consumer<SimulatedCluster> begin, Consumer<SimulatedCluster> end) {}

    static Stream<Named<Outage>> outages() {
        return Stream.of(
                Named.of(
                        "the engine",
                        new Outage(
                                c -> c.services().stopEngine(),
                                c -> c.services().startEngine())),
                Named.of("the agent", new Outage(c -> c.setSilent("node01", true), c -> c.setSilent("node01", false))),
                Named.of(
                        "the scheduler",
                        new Outage(c -> c.queue().setDown(true), c -> c.queue().setDown(false))));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("outages")
    void downtimeNeitherCountsNorLosesTheJobsPlace(Outage outage) {
        cluster.advance(ofMinutes(5));
        outage.begin().accept(cluster);
        cluster.advance(ofMinutes(30));
        outage.end().accept(cluster);

        cluster.advance(ofMinutes(4));
        assertThat(cluster.changesTo(job)).isEmpty();
        cluster.advance(ofMinutes(2));

        assertThat(cluster.decisions()).extracting(Decision::action).containsExactly(NOTIFY, TERMINATE);
    }

    @Test
    void anEngineThatRestartsEveryFewSecondsDecidesJustAsOneThatDoesNot() {
        SimulatedCluster steady = new SimulatedCluster(ENFORCING).withNode("node01", 8, 1);
        steady.submit("alice", 1, ranks(4));
        steady.advance(ofSeconds(7 * 100));

        for (int restart = 0; restart < 100; restart++) {
            cluster.advance(ofSeconds(7));
            cluster.services().startEngine();
        }

        assertThat(cluster.decisions()).hasSize(2).isEqualTo(steady.decisions());
    }

    @Test
    void aLateDecisionAboutTheFirstRunOfARequeuedJobIsDroppedAndBothRunsAreCharged() throws Exception {
        cluster.advance(ofMinutes(9));
        cluster.services().delayDecisions(true);
        cluster.advance(ofSeconds(105));
        assertThat(cluster.decisions()).extracting(Decision::action).containsExactly(NOTIFY, TERMINATE);

        cluster.queue().requeue(cluster.queue().listing().jobs().get(0));
        cluster.change(job, ranks(1));
        cluster.advance(ofSeconds(15));
        cluster.services().delayDecisions(false);
        cluster.advance(ofMinutes(5));
        cluster.queue().finish(job);
        cluster.advance(ofMinutes(3));

        assertThat(cluster.outcomes())
                .last()
                .extracting(Outcome::action, Outcome::status)
                .containsExactly(TERMINATE, Outcome.Status.SKIPPED);
        assertThat(cluster.changesTo(job)).containsExactly(REQUEUED, STARTED);
        assertThat(cluster.published(Topic.JOB_USAGE, JobUsage.class))
                .extracting(JobUsage::run)
                .containsOnly("1", "2");
        assertThat(cluster.published(Topic.USER_USAGE, UserUsage.class).stream()
                        .mapToDouble(UserUsage::cpuSeconds)
                        .sum())
                .isEqualTo(645 * 4 + 315);
    }

    @Test
    void aDecisionThatArrivesTooLateExpiresAndIsDecidedAfresh() {
        cluster.services().delayDecisions(true);
        cluster.advance(ofMinutes(5));
        cluster.services().delayDecisions(false);
        cluster.advance(ofMinutes(1));

        assertThat(cluster.outcomes())
                .extracting(Outcome::action, Outcome::status)
                .containsExactly(tuple(NOTIFY, Outcome.Status.EXPIRED), tuple(NOTIFY, Outcome.Status.APPLIED));
    }

    @Test
    void aSuspensionEndsOnTimeWithoutTheEngine() {
        cluster.reload(steps("{after: 2m, do: suspend, for: 5m}"));
        cluster.advance(ofMinutes(3));
        assertThat(cluster.changesTo(job)).containsExactly(SUSPENDED);

        cluster.services().stopEngine();
        cluster.advance(ofMinutes(5));

        assertThat(cluster.changesTo(job)).containsExactly(SUSPENDED, RESUMED);
    }

    @Test
    void aSuspendedJobIsNotTakenToHaveMendedItsWays() {
        cluster.reload(steps("{after: 2m, do: suspend, for: 5m}, {after: 4m, do: terminate}"));

        cluster.advance(ofMinutes(11));

        assertThat(cluster.changesTo(job)).containsExactly(SUSPENDED, RESUMED, TERMINATED);
        assertThat(cluster.outputOf(job))
                .singleElement()
                .asString()
                .contains("will be suspended in 1m. Further steps may follow: terminate in 3m.");
    }

    @Test
    void aJobThatIsHeldAndRequeuedStaysHeld() {
        cluster.reload(steps("{after: 2m, do: hold}, {after: 2m, do: requeue}"));

        cluster.advance(ofMinutes(10));

        assertThat(cluster.changesTo(job)).containsExactly(HELD, REQUEUED);
        assertThat(cluster.queue().listing().jobs()).extracting(Job::state).containsExactly(JobState.HELD);
    }

    @Test
    void aHoldIsReleasedWithTheAllClear() {
        cluster.reload(steps("{after: 2m, do: hold}"));
        cluster.advance(ofMinutes(3));
        cluster.change(job, ranks(1));
        cluster.advance(ofMinutes(2));

        assertThat(cluster.changesTo(job)).containsExactly(HELD, RELEASED);
    }

    @Test
    void aStepLimitedToHarmWaitsUntilANeighbourSuffers() {
        cluster.reload(steps("{after: 2m, do: terminate, only-if: harming}"));
        cluster.change(job, ranks(8));
        cluster.advance(ofMinutes(20));
        assertThat(cluster.changesTo(job)).isEmpty();

        String neighbour = cluster.submit("bob", 4, ranks(4));
        cluster.advance(ofMinutes(1));

        assertThat(cluster.changesTo(job)).containsExactly(TERMINATED);
        assertThat(cluster.outputOf(neighbour)).isEmpty();
    }

    @Test
    void aStepLimitedToHarmDoesNotBlockTheNext() {
        cluster.reload(steps("{after: 2m, do: requeue, only-if: harming}, {after: 5m, do: drain-node}"));

        cluster.advance(ofMinutes(6));

        assertThat(cluster.changesTo(job)).isEmpty();
        assertThat(cluster.queue().listing().nodes().get(0).available()).isFalse();
    }
}
