package io.corewarden.engine.finding;

import io.corewarden.bus.decision.Subject;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A finding, complete.
 *
 * @param window when it was measured; null if it rests on the scheduler's word alone
 * @param declined whether the policy would not stand by it
 */
public record Report(
        Subject subject,
        @Nullable Span window,
        String code,
        String reason,
        @Nullable String advice,
        Map<String, Object> evidence,
        boolean harming,
        boolean declined) {

    /** Names a subject for as long as it lasts: a run is one subject, on whichever node it is caught. */
    public static String key(Subject subject) {
        if (subject.job() != null) {
            return "job/" + subject.job() + (subject.run() == null ? "" : "/" + subject.run());
        }
        if (subject.nodeGroup() != null) {
            return "nodes/" + subject.nodeGroup();
        }
        String node = subject.node() == null ? "cluster" : "node/" + subject.node();
        return subject.user() == null ? node : node + "/" + subject.user();
    }

    boolean outweighs(Report other) {
        return weight() > other.weight();
    }

    private int weight() {
        if (declined) {
            return 0;
        }
        return harming ? 2 : 1;
    }
}
