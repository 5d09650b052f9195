package io.corewarden.engine.policies.fairshare;

import io.corewarden.api.Node;
import io.corewarden.api.Settings;
import io.corewarden.engine.policies.NodePatterns;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Which pool each node is shared in: the first that names it, or else the default one. */
record Pools(List<Named> named) {

    private static final String DEFAULT = "default";

    /** The nodes that serve any of the queues, and those whose names match any of the patterns. */
    record Named(String name, List<String> queues, NodePatterns nodes) {
        boolean holds(Node node) {
            return !Collections.disjoint(queues, node.queues()) || nodes.match(node);
        }
    }

    static Pools read(Settings pools) {
        List<Named> named = new ArrayList<>();
        for (String name : pools.keys()) {
            Settings pool = pools.section(name);
            List<String> queues = pool.texts("queues", List.of());
            NodePatterns nodes = NodePatterns.read(pool);
            if (queues.isEmpty() && nodes.isEmpty()) {
                throw pools.invalid(name, "names no nodes. Write it like {queues: [short]} or {nodes: ['gpu*']}.");
            }
            named.add(new Named(name, queues, nodes));
        }
        return new Pools(named);
    }

    /** Empty for an elastic node that no pool names: an autoscaler may delete one that holds only suspended jobs. */
    Optional<String> of(Node node) {
        for (Named pool : named) {
            if (pool.holds(node)) {
                return Optional.of(pool.name());
            }
        }
        return node.elastic() ? Optional.empty() : Optional.of(DEFAULT);
    }
}
