package io.corewarden.simulator;

import static io.corewarden.bus.decision.Action.NOTIFY;
import static io.corewarden.bus.decision.Action.RESUME;
import static io.corewarden.bus.decision.Action.TERMINATE;
import static io.corewarden.simulator.GreedyJobTest.ENFORCING;
import static io.corewarden.simulator.LadderTest.steps;
import static io.corewarden.simulator.Workload.ranks;
import static io.corewarden.simulator.queue.Runner.Change.RESUMED;
import static io.corewarden.simulator.queue.Runner.Change.SUSPENDED;
import static io.corewarden.simulator.queue.Runner.Change.TERMINATED;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.bus.Message;
import io.corewarden.bus.Topic;
import io.corewarden.bus.control.Exemption;
import io.corewarden.bus.control.Pause;
import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.engine.Refusal;
import io.corewarden.bus.engine.Refusal.Rail;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RailsTest {

    private final SimulatedCluster cluster = new SimulatedCluster(ENFORCING).withNode("node01", 1000, 1);

    private void submit(int jobs, String user, int ranks) {
        for (int job = 0; job < jobs; job++) {
            cluster.submit(user, 1, ranks(ranks));
        }
    }

    private List<Decision> decided(Action action) {
        return cluster.decisions().stream()
                .filter(decision -> decision.action() == action)
                .toList();
    }

    private List<String> refusedBy(Rail rail) {
        return cluster.refusals().stream()
                .filter(refusal -> refusal.rail() == rail)
                .map(Refusal::reason)
                .toList();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "user: alice",
                "group: alice-lab",
                "account: alice-grant",
                "queue: batch",
                "node: NODE01.example.org",
                "job: 1"
            })
    void anExemptionProtectsAJobUntilItExpires(String scope) {
        cluster.reload(ENFORCING + "exemptions: [{" + scope + ", until: 2026-01-05T09:20Z, reason: a benchmark}]");
        submit(1, "alice", 4);

        cluster.advance(ofMinutes(20));
        assertThat(cluster.decisions()).isEmpty();
        assertThat(refusedBy(Rail.EXEMPT))
                .first()
                .asString()
                .contains("exempt until 2026-01-05T09:20:00Z", "a benchmark");

        cluster.advance(ofMinutes(2));
        assertThat(cluster.decisions()).extracting(Decision::action).containsExactly(NOTIFY);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "user: bob",
                "group: bob-lab",
                "queue: debug",
                "node: node02",
                "job: 11",
                "user: alice, policy: stray"
            })
    void anExemptionProtectsNobodyElse(String scope) {
        cluster.reload(ENFORCING + "exemptions: [{" + scope + ", until: 2030-01-01}]");
        submit(1, "alice", 4);

        cluster.advance(ofMinutes(2));

        assertThat(decided(NOTIFY)).hasSize(1);
    }

    @Test
    void aPauseStopsEverythingAndItsTimeDoesNotCount() {
        String job = cluster.submit("alice", 1, ranks(4));
        cluster.advance(ofMinutes(5));
        cluster.services().publish(new Pause("root", cluster.now(), "upgrading").toMessage());
        cluster.advance(ofMinutes(30));
        cluster.services().publish(Message.tombstone(Topic.CONTROL, Pause.KEY));

        cluster.advance(ofMinutes(4));
        assertThat(cluster.changesTo(job)).isEmpty();
        assertThat(refusedBy(Rail.PAUSED)).contains("paused by root: upgrading");

        cluster.advance(ofMinutes(2));
        assertThat(cluster.changesTo(job)).containsExactly(TERMINATED);
    }

    @Test
    void undoingPassesAPauseAFailedPollAndASpentBudgetAndNeverExpires() {
        String suspending = steps("{after: 2m, do: suspend, for: 1h}");
        cluster.reload(suspending);
        String job = cluster.submit("alice", 1, ranks(4));
        cluster.advance(ofMinutes(3));
        cluster.reload(suspending + "rails: {paused: true, actions-per-minute: 0}");
        cluster.queue().setDown(true);
        cluster.services().delayDecisions(true);
        cluster.advance(ofMinutes(1));

        cluster.services()
                .publish(new Exemption(
                                Exemption.Scope.JOB, job, null, cluster.now().plus(ofMinutes(60)), "root", "")
                        .toMessage());
        cluster.advance(ofMinutes(10));
        assertThat(decided(RESUME))
                .singleElement()
                .extracting(Decision::expires)
                .isNull();
        cluster.queue().setDown(false);
        cluster.services().delayDecisions(false);
        cluster.advance(ofSeconds(5));

        assertThat(cluster.changesTo(job)).containsExactly(SUSPENDED, RESUMED);
    }

    @Test
    void aFailedPollTriggersNothingAndIsRecorded() {
        submit(1, "alice", 4);
        cluster.advance(ofSeconds(30));
        cluster.queue().setDown(true);

        cluster.advance(ofMinutes(30));

        assertThat(cluster.decisions()).isEmpty();
        assertThat(refusedBy(Rail.STALE)).contains("the last poll of the scheduler failed: the queue does not answer");
    }

    @Test
    void poorlyCoveredWindowsAreNotJudged() {
        submit(1, "alice", 4);

        for (int window = 0; window < 80; window++) {
            cluster.setSilent("node01", true);
            cluster.advance(ofSeconds(5));
            cluster.setSilent("node01", false);
            cluster.advance(ofSeconds(10));
        }

        assertThat(cluster.decisions()).isEmpty();
    }

    @Test
    void whenTooMuchOfTheClusterLooksGuiltyTheEngineStandsDown() {
        submit(10, "alice", 4);
        submit(20, "bob", 1);
        cluster.advance(ofMinutes(3));
        assertThat(cluster.decisions()).isEmpty();
        assertThat(refusedBy(Rail.STAND_DOWN)).first().asString().startsWith("10 of 30 running jobs look guilty");

        submit(4, "bob", 1);
        cluster.advance(ofMinutes(2));

        assertThat(decided(NOTIFY)).hasSize(10);
    }

    @Test
    void aFewGuiltyJobsOnASmallClusterAreNoReasonToStandDown() {
        submit(9, "alice", 4);

        cluster.advance(ofMinutes(2));

        assertThat(decided(NOTIFY)).hasSize(9);
    }

    @Test
    void theBudgetsPerMinuteSpreadDecisionsOut() {
        cluster.reload(steps("{after: 2m, do: terminate}") + "rails: {notices-per-minute: 4, actions-per-minute: 2}");
        submit(6, "alice", 4);

        cluster.advance(ofSeconds(90));
        assertThat(decided(NOTIFY)).hasSize(4);
        cluster.advance(ofSeconds(80));
        assertThat(decided(NOTIFY)).hasSize(6);
        assertThat(decided(TERMINATE)).hasSize(2);
        cluster.advance(ofMinutes(2));

        assertThat(decided(TERMINATE)).hasSize(6);
        assertThat(refusedBy(Rail.BUDGET)).contains("the budget of 4 notices a minute is spent");
    }

    @Test
    void theBudgetPerUserSparesThatUserAloneAndSurvivesARestart() {
        cluster.reload(ENFORCING + "rails: {actions-per-user-per-hour: 2}");
        submit(3, "alice", 4);
        submit(1, "bob", 4);
        cluster.advance(ofMinutes(20));
        cluster.services().startEngine();
        cluster.advance(ofMinutes(20));

        assertThat(decided(TERMINATE))
                .extracting(decision -> decision.subject().user())
                .containsExactlyInAnyOrder("alice", "alice", "bob");
        assertThat(refusedBy(Rail.BUDGET)).contains("the budget of 2 actions an hour for alice is spent");
    }

    @Test
    void dryRunsTakeNothingFromTheRealBudget() {
        cluster.reload(ENFORCING.replace("enforce", "observe") + "rails: {actions-per-user-per-hour: 1}");
        String job = cluster.submit("alice", 1, ranks(4));
        cluster.advance(ofMinutes(12));

        cluster.reload(ENFORCING + "rails: {actions-per-user-per-hour: 1}");
        cluster.advance(ofMinutes(12));

        assertThat(decided(TERMINATE)).hasSize(2);
        assertThat(cluster.changesTo(job)).containsExactly(TERMINATED);
    }

    @Test
    void aJobThatMendsItsWaysDuringAPauseIsNotStoppedOnItsOldNotice() {
        String job = cluster.submit("alice", 1, ranks(4));
        cluster.advance(ofMinutes(10));
        cluster.reload(ENFORCING + "rails: {paused: true}");
        cluster.change(job, ranks(1));
        cluster.advance(ofMinutes(5));
        assertThat(cluster.decisions()).hasSize(1);

        cluster.change(job, ranks(4));
        cluster.advance(ofSeconds(15));
        cluster.reload(ENFORCING);
        cluster.advance(ofMinutes(5));

        assertThat(cluster.decisions()).extracting(Decision::action).containsExactly(NOTIFY, NOTIFY);
    }
}
