package io.corewarden.engine.policies.capacity;

import io.corewarden.api.Node;
import io.corewarden.api.Settings;
import io.corewarden.engine.policies.NodePatterns;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A difference that the site means to have. Whatever it leaves out may be anything.
 *
 * @param cpus the count that the nodes are meant to advertise; 0 for any
 */
record Acceptance(NodePatterns nodes, @Nullable Cause cause, int cpus) {

    private static final int MAX_ENTRIES = 1000;

    static List<Acceptance> read(Settings policy) {
        List<Settings> entries = policy.sections("accept");
        if (entries.size() > MAX_ENTRIES) {
            throw policy.invalid("accept", "takes at most " + MAX_ENTRIES + " entries. Use wildcards, as in 'gpu*'.");
        }
        return entries.stream().map(Acceptance::readOne).toList();
    }

    private static Acceptance readOne(Settings entry) {
        Acceptance read = new Acceptance(
                NodePatterns.read(entry),
                entry.choice("cause", List.of(Cause.values())).orElse(null),
                entry.integer("cpus", 0, 1, 1_000_000));
        if (read.nodes.isEmpty() && (entry.has("nodes") || (read.cause == null && read.cpus == 0))) {
            throw entry.invalid(
                    "nodes",
                    "an accepted difference names nodes, a cause or a count of CPUs."
                            + " Write it like {nodes: ['gpu*'], cpus: 30} or {cause: cores-counted}.");
        }
        return read;
    }

    boolean covers(Node node, Drift drift) {
        return (cause == null || cause == drift.cause())
                && (cpus == 0 || cpus == drift.advertised())
                && (nodes.isEmpty() || nodes.match(node));
    }
}
