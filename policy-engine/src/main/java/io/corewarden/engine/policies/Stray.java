package io.corewarden.engine.policies;

import io.corewarden.api.ClusterView;
import io.corewarden.api.Findings;
import io.corewarden.api.Node;
import io.corewarden.api.Policy;
import io.corewarden.api.StrayLoad;
import java.util.Set;

/**
 * Finds CPU burnt on a compute node outside every job.
 *
 * @param minUid accounts below this are the system's
 */
record Stray(double minCpus, int minUid, Set<String> ignoredUsers) implements Policy {

    @Override
    public void evaluate(ClusterView view, Findings findings) {
        for (Node node : view.nodes()) {
            node.load().ifPresent(window -> window.strays().forEach(stray -> judge(stray, findings)));
        }
    }

    private void judge(StrayLoad stray, Findings findings) {
        if (stray.usedCpus() < minCpus || stray.uid() < minUid || ignoredUsers.contains(stray.user())) {
            return;
        }
        findings.about(stray, "outside-any-job")
                .because(
                        "Processes of %s are using %s on %s outside any job.%s",
                        stray.user(),
                        Wording.cpus(stray.usedCpus()),
                        stray.node().name(),
                        Wording.busiest(stray))
                .advice("End them, and submit the work as a job.")
                .evidence("used", stray.usedCpus())
                .evidence("limit", minCpus)
                .evidence("topProcesses", Wording.evidence(stray))
                .report();
    }
}
