package io.corewarden.simulator;

import static io.corewarden.simulator.Workload.ranks;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.corewarden.api.Policy;
import io.corewarden.api.PolicyFactory;
import io.corewarden.api.Settings;
import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Subject;
import io.corewarden.bus.engine.Refusal;
import io.corewarden.engine.policies.OveruseFactory;
import io.corewarden.engine.settings.EngineSettings;
import io.corewarden.engine.settings.SettingsFile;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What the API offers beyond the built-in policies' needs. */
class OtherPoliciesTest {

    private record Custom(String name, Policy policy) implements PolicyFactory {
        @Override
        public Policy create(Settings settings) {
            return policy;
        }
    }

    private static SimulatedCluster clusterWith(Policy policy) {
        List<PolicyFactory> factories = List.of(new Custom("custom", policy), new OveruseFactory());
        return new SimulatedCluster(
                        EngineSettings.read(SettingsFile.parse("empty", "").root(), factories))
                .withNode("node01", 8, 1);
    }

    @Test
    void aFindingFromTheListingAloneClimbsByTheClockButNotThroughDowntime() {
        SimulatedCluster cluster = clusterWith((view, findings) -> view.nodes()
                .forEach(node -> findings.about(node, "small")
                        .because("%s has %d CPUs.", node.name(), node.cpus())
                        .report()));
        cluster.advance(ofSeconds(30));
        cluster.services().stopEngine();
        cluster.advance(ofMinutes(10));
        cluster.services().startEngine();
        cluster.advance(ofSeconds(25));
        assertThat(cluster.decisions()).isEmpty();

        cluster.advance(ofSeconds(10));

        assertThat(cluster.decisions())
                .extracting(Decision::subject, Decision::reason)
                .containsExactly(tuple(new Subject(null, null, null, "node01"), "node01 has 8 CPUs."));
    }

    @Test
    void aPolicySeesWhatUsersHaveLatelyUsedAndItsTextStaysOneLine() {
        SimulatedCluster cluster = clusterWith((view, findings) -> view.runningJobs().stream()
                .filter(run -> view.recentCpuSeconds(run.user()) > 200)
                .forEach(run -> findings.about(run, "heavy")
                        .because("%s\nis heavy.", run.user())
                        .report()));
        cluster.submit("alice", 4, ranks(4));
        cluster.submit("bob", 1, ranks(1));

        cluster.advance(ofMinutes(3));

        assertThat(cluster.decisions()).extracting(Decision::reason).containsExactly("alice?is heavy.");
    }

    @Test
    void aPolicyThatThrowsDecidesNothingAndTheOthersGoOn() {
        SimulatedCluster cluster = clusterWith((view, findings) -> {
            view.runningJobs()
                    .forEach(run ->
                            findings.about(run, "bad").because("Because.").report());
            throw new IllegalStateException("a bug");
        });
        cluster.submit("alice", 1, ranks(4));

        cluster.advance(ofMinutes(3));

        assertThat(cluster.decisions())
                .extracting(Decision::policy, Decision::code)
                .containsExactly(tuple("custom", "policy-disabled"), tuple("overuse", "uses-more"));
        assertThat(cluster.refusals())
                .extracting(Refusal::policy, Refusal::rail)
                .contains(tuple("custom", Refusal.Rail.POLICY_FAILED));
    }
}
