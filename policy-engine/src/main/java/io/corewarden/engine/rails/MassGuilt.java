package io.corewarden.engine.rails;

import io.corewarden.api.ClusterView;
import io.corewarden.engine.finding.Report;
import io.corewarden.engine.settings.RailSettings;
import java.util.List;
import java.util.Optional;

/** When much of the cluster looks guilty at once, the likelier culprit is our data or our settings. */
public final class MassGuilt {

    private MassGuilt() {}

    /** Says why one policy must stand down, if it must. */
    public static Optional<String> among(List<Report> breaches, ClusterView view, RailSettings limits) {
        if (breaches.size() < limits.standDownCount()) {
            return Optional.empty();
        }
        // What was not measured could not have been found guilty, so it does not dilute the count.
        boolean measured = breaches.stream().allMatch(report -> report.window() != null);
        long guiltyJobs = breaches.stream()
                .filter(report -> report.subject().job() != null)
                .count();
        long jobs = view.runningJobs().stream()
                .filter(run -> !measured || !run.loads().isEmpty())
                .limit(enoughFor(guiltyJobs, limits))
                .count();
        long guiltyNodes = breaches.stream()
                .filter(report -> report.subject().job() == null)
                .map(report -> report.subject().node())
                .distinct()
                .count();
        long nodes = view.nodes().stream()
                .filter(node -> !measured || node.load().isPresent())
                .limit(enoughFor(guiltyNodes, limits))
                .count();
        return tooMany(guiltyJobs, jobs, "running jobs", limits).or(() -> tooMany(guiltyNodes, nodes, "nodes", limits));
    }

    /** Among this many the guilty are few, so there is no need to count on. */
    private static long enoughFor(long guilty, RailSettings limits) {
        return guilty == 0 ? 0 : (long) Math.ceil(guilty / limits.standDownFraction() + 1);
    }

    private static Optional<String> tooMany(long guilty, long of, String what, RailSettings limits) {
        if (guilty < limits.standDownCount() || guilty <= limits.standDownFraction() * of) {
            return Optional.empty();
        }
        return Optional.of(guilty + " of " + of + " " + what + " look guilty at once. Check the policy's settings; "
                + "if they really are, raise rails.stand-down-fraction or rails.stand-down-count");
    }
}
