package io.corewarden.simulator;

import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import io.corewarden.api.InvalidSettingException;
import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Outcome;
import io.corewarden.bus.engine.Refusal;
import io.corewarden.simulator.queue.Runner.Change;
import org.junit.jupiter.api.Test;

class RulesTest {

    private static final String IDLE = """
            rules:
              idle:
                mode: enforce
                when: job.used < 0.1 * job.granted
                message: Job ${job.id} of ${job.user} uses ${job.used} of ${job.cpus} CPUs on ${job.nodes}.
                advice: Ask for ${int(job.used) + 1}.
                steps: [{after: 1m, do: notify}, {after: 5m, do: terminate}]
            """;

    private static SimulatedCluster cluster(String yaml) {
        return new SimulatedCluster(yaml).withNode("node01", 8, 1).withNode("node02", 8, 1);
    }

    @Test
    void aRuleClimbsItsLadderWithItsMessageAndItsFigures() {
        SimulatedCluster cluster = cluster(IDLE);
        String idle = cluster.submit("alice", 4, Workload.of("python3", 0.25));
        String busy = cluster.submit("bob", 4, Workload.ranks(4));

        cluster.advance(ofMinutes(7));

        assertThat(cluster.outputOf(idle).get(0))
                .contains("Job 1 of alice uses 0.25 of 4 CPUs on node01.", "Ask for 1.");
        assertThat(cluster.changesTo(idle)).containsExactly(Change.TERMINATED);
        assertThat(cluster.outputOf(busy)).isEmpty();
        Decision notice = cluster.decisions().get(0);
        assertThat(notice.code()).isEqualTo("idle");
        assertThat(notice.evidence()).containsOnly(entry("job.used", 0.25), entry("job.granted", 4.0));
    }

    @Test
    void aReloadWithATypoLeavesTheOldRuleAndItsLadder() {
        SimulatedCluster cluster = cluster(IDLE);
        String idle = cluster.submit("alice", 4, Workload.of("python3", 0));
        cluster.advance(ofMinutes(3));

        assertThatThrownBy(() -> cluster.reload(IDLE.replace("job.granted", "job.grantd")))
                .isInstanceOf(InvalidSettingException.class)
                .hasMessageStartingWith("corewarden.yaml:4:28: ");
        cluster.advance(ofMinutes(3));

        assertThat(cluster.changesTo(idle)).containsExactly(Change.TERMINATED);
    }

    @Test
    void aNoticeUnderAnEarlierConditionIsNoWarning() {
        SimulatedCluster cluster = cluster(IDLE);
        String idle = cluster.submit("alice", 4, Workload.of("python3", 0));
        cluster.advance(ofMinutes(4));

        cluster.reload(IDLE.replace("job.used < 0.1 * job.granted", "job.cpus > 2"));
        cluster.advance(ofMinutes(4));

        assertThat(cluster.outputOf(idle)).hasSize(2);
        assertThat(cluster.changesTo(idle)).isEmpty();
        cluster.advance(ofMinutes(2));
        assertThat(cluster.changesTo(idle)).containsExactly(Change.TERMINATED);
    }

    @Test
    void aNewMessageCarriesTheLadderOn() {
        SimulatedCluster cluster = cluster(IDLE);
        String idle = cluster.submit("alice", 4, Workload.of("python3", 0));
        cluster.advance(ofMinutes(4));

        cluster.reload(IDLE.replace("Ask for", "Please ask for"));
        cluster.advance(ofMinutes(3));

        assertThat(cluster.changesTo(idle)).containsExactly(Change.TERMINATED);
    }

    @Test
    void whatWasNeverMeasuredBreaksNoRuleHoweverItIsPut() {
        SimulatedCluster cluster = cluster("""
                rules:
                  low: {when: job.used < 1, message: m}
                  not-high: {when: '!(job.used > 1)', message: m}
                  either: {when: job.cpus > 0 || job.memoryGiB < 1, message: m}
                  absent: {when: "!('vasp' in job.programs)", message: m}
                  lazy: {about: user, when: user.used < 1, message: m}
                  cold: {about: node, when: node.used < 1 || node.freeMemoryGiB < 1, message: m}
                """);
        cluster.setSilent("node01", true);
        cluster.setSilent("node02", true);
        cluster.submit("alice", 4, Workload.of("python3", 0));

        cluster.advance(ofMinutes(5));

        assertThat(cluster.decisions()).isEmpty();
        assertThat(cluster.refusals()).isEmpty();
    }

    @Test
    void aUserWithOneJobUnmeasuredIsNeitherAccusedNorCleared() {
        SimulatedCluster cluster = cluster("""
                rules:
                  lazy:
                    about: user
                    mode: enforce
                    when: user.used < 1
                    message: ${user.name} uses ${user.used} CPUs in ${user.runningJobs} jobs; ${user.queuedCpus} wait.
                """);
        cluster.submit("alice", 8, Workload.of("python3", 0.25));
        String second = cluster.submit("alice", 8, Workload.of("python3", 0.25));
        cluster.submit("alice", 3, Workload.ranks(3));
        cluster.advance(ofMinutes(2));
        assertThat(cluster.decisions())
                .extracting(Decision::reason)
                .containsExactly("alice uses 0.5 CPUs in 2 jobs; 3 wait.");
        assertThat(cluster.outcomes()).extracting(Outcome::status).containsExactly(Outcome.Status.APPLIED);

        cluster.setSilent("node02", true);
        cluster.change(second, Workload.ranks(8));
        cluster.advance(ofMinutes(5));
        assertThat(cluster.decisions()).hasSize(1);

        cluster.setSilent("node02", false);
        cluster.advance(ofMinutes(3));
        assertThat(cluster.decisions()).extracting(Decision::action).containsExactly(Action.NOTIFY, Action.ALL_CLEAR);
    }

    @Test
    void aRuleOnTheSchedulersWordNeedsNoAgentAndSaysWhatItDoesNotKnow() {
        SimulatedCluster cluster = cluster("""
                rules:
                  long-test:
                    when: job.name.matches(r'^test-\\d+$') && job.hours > 0.05
                    message: ${job.name} is 100% over, using ${job.used}
                """);
        cluster.setSilent("node01", true);
        cluster.submit("alice", "test-12", 1, Workload.ranks(1));
        cluster.submit("alice", "contest-12", 1, Workload.ranks(1));

        cluster.advance(ofMinutes(3));
        assertThat(cluster.decisions()).isEmpty();
        cluster.advance(ofMinutes(2));

        assertThat(cluster.decisions())
                .extracting(Decision::reason)
                .containsExactly("test-12 is 100% over, using unknown");
    }

    @Test
    void aRuleCanDrainANode() {
        SimulatedCluster cluster = cluster("""
                rules:
                  full:
                    about: node
                    mode: enforce
                    when: node.freeMemoryGiB < 1 && node.used > 1
                    message: ${node.name} has ${node.freeMemoryGiB} GiB left.
                    steps: [{after: 1m, do: notify}, {after: 2m, do: drain-node}]
                """);
        cluster.submit("alice", 8, Workload.ranks(8).holding(31L << 29));

        cluster.advance(ofMinutes(4));

        assertThat(cluster.decisions()).extracting(Decision::reason).containsOnly("node01 has 0.5 GiB left.");
        assertThat(cluster.queue().listing().nodes())
                .extracting(node -> node.available())
                .containsExactly(false, true);
    }

    @Test
    void aDivisionByZeroAccusesNobodyAndIsRecorded() {
        SimulatedCluster cluster = cluster("""
                rules:
                  whole: {about: node, when: node.cpus / node.grantedCpus > 1, message: m}
                  nothing-by-nothing: {about: node, when: node.used / double(node.grantedCpus) > 1, message: m}
                  endless: {about: node, when: double(node.cpus) / node.used > 1, message: m}
                """);

        cluster.advance(ofMinutes(2));

        assertThat(cluster.decisions()).isEmpty();
        assertThat(cluster.refusals()).extracting(Refusal::reason).hasSize(6).allMatch(why -> why.contains("by zero"));
    }

    @Test
    void aRuleThatFailsForEverybodyIsDisabled() {
        SimulatedCluster cluster = new SimulatedCluster("rules: {broken: {when: \"job.nodes[1] == 'x'\", message: m}}")
                .withNode("node01", 128, 1);
        for (int job = 0; job < 101; job++) {
            cluster.submit("alice", 1, Workload.ranks(1));
        }

        cluster.advance(ofMinutes(1));

        assertThat(cluster.services().policyFailures())
                .singleElement()
                .asString()
                .contains("broken", "fails for over 100 jobs");
    }
}
