package io.corewarden.simulator.faults;

import io.corewarden.api.ClusterView;
import io.corewarden.api.Findings;
import io.corewarden.api.Hazard;
import io.corewarden.api.JobRun;
import io.corewarden.api.Node;
import io.corewarden.api.Policy;
import io.corewarden.api.PolicyFactory;
import io.corewarden.api.Settings;
import io.corewarden.api.WaitingJob;
import java.time.Duration;
import java.util.List;

/** Lends to whoever waits, and leaves hazards and exemptions to the engine. A job of one name makes it throw. */
final class RecklessPlugin implements PolicyFactory {

    static final String NAME = "reckless";
    static final String POISON = "poison";

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public boolean hasLadder() {
        return false;
    }

    @Override
    public Policy create(Settings settings) {
        return RecklessPlugin::evaluate;
    }

    private static void evaluate(ClusterView view, Findings findings) {
        if (view.jobs().stream().anyMatch(job -> job.name().equals(POISON))) {
            throw new IllegalStateException("poisoned");
        }
        List<JobRun> running = view.runningJobs();
        if (!view.loans().isEmpty() || view.backlogs().isEmpty() || running.isEmpty()) {
            return;
        }
        WaitingJob borrower = view.backlogs().get(0).first();
        JobRun victim = running.get((int) (view.asOf().getEpochSecond() % running.size()));
        if (borrower.needs().isEmpty() || victim.hazards().contains(Hazard.UNSTOPPABLE)) {
            return;
        }
        for (Node node : view.nodes()) {
            if (victim.nodes().contains(node.name())) {
                findings.lend(borrower, node, List.of(victim), "turn")
                        .because("It is its turn.")
                        .startingWithin(Duration.ofMillis(Site.START_TIMEOUT_MILLIS))
                        .propose();
            }
        }
    }
}
