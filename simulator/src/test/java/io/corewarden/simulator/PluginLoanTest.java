package io.corewarden.simulator;

import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.api.Policy;
import io.corewarden.api.PolicyFactory;
import io.corewarden.api.Settings;
import io.corewarden.bus.engine.Refusal;
import io.corewarden.bus.state.Hazard;
import io.corewarden.bus.state.Request;
import io.corewarden.engine.settings.EngineSettings;
import io.corewarden.engine.settings.SettingsFile;
import io.corewarden.simulator.queue.Runner.Change;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A plugin that lends without looking: alice's job fills the one node, and bob's waits. */
class PluginLoanTest {

    private SimulatedCluster cluster;
    private String victim;
    private String borrower;

    public static final class Reckless implements PolicyFactory {

        @Override
        public String name() {
            return "reckless";
        }

        @Override
        public Policy create(Settings settings) {
            boolean recalls = settings.flag("recalls", false);
            return (view, findings) -> {
                if (view.loans().isEmpty() && !view.backlogs().isEmpty()) {
                    findings.lend(view.backlogs().get(0).first(), view.nodes().get(0), view.runningJobs(), "turn")
                            .because("It is its turn.")
                            .propose();
                } else if (recalls) {
                    view.loans()
                            .forEach(loan -> findings.recall(loan, "turn-over")
                                    .because("Its turn is over.")
                                    .report());
                }
            };
        }
    }

    private void play(String keys, List<Hazard> ofVictim, List<Hazard> ofBorrower) {
        SettingsFile file =
                SettingsFile.parse("corewarden.yaml", "policies: {reckless: {mode: enforce, " + keys + "}}");
        cluster = new SimulatedCluster(EngineSettings.read(file.root(), List.of(new Reckless()))).withNode("n1", 2, 1);
        victim = cluster.submit("alice", 2, Workload.ranks(2));
        borrower = cluster.submit("bob", 2, Workload.ranks(2));
        cluster.queue().describe(victim, Request.ANY_NODE, ofVictim);
        cluster.queue().describe(borrower, Request.ANY_NODE, ofBorrower);
        cluster.advance(ofMinutes(3));
    }

    @Test
    void itCannotSuspendAJobThatHoldsAGpu() {
        play("also-suspend: licence", List.of(Hazard.GPU), List.of());

        assertThat(cluster.changesTo(victim)).isEmpty();
        assertThat(cluster.refusals())
                .extracting(Refusal::reason)
                .contains("job 1 has the hazard gpu, which is not in the policy's also-suspend");
    }

    @Test
    void unlessTheSiteOptsIn() {
        play("also-suspend: [gpu]", List.of(Hazard.GPU), List.of());

        assertThat(cluster.changesTo(victim)).containsExactly(Change.SUSPENDED);
    }

    @Test
    void itRecallsABorrowerOnlyIfThatIsSafeToStop() {
        play("recalls: true", List.of(), List.of(Hazard.INTERACTIVE));
        assertThat(cluster.isRunning(borrower)).isTrue();

        play("recalls: true", List.of(), List.of());
        assertThat(cluster.changesTo(borrower)).containsExactly(Change.SUSPENDED);
    }
}
