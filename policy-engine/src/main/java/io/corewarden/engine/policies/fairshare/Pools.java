package io.corewarden.engine.policies.fairshare;

import io.corewarden.api.Node;
import io.corewarden.api.Settings;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Which pool each node is shared in: the first that names it, or else the default one. */
record Pools(List<Named> named) {

    private static final String DEFAULT = "default";

    /** The nodes that serve any of the queues, and those whose names match any of the patterns. */
    record Named(String name, List<String> queues, List<Pattern> nodes) {
        boolean holds(Node node) {
            return !Collections.disjoint(queues, node.queues())
                    || nodes.stream()
                            .anyMatch(pattern -> pattern.matcher(node.name()).matches());
        }
    }

    static Pools read(Settings pools) {
        List<Named> named = new ArrayList<>();
        for (String name : pools.keys()) {
            Settings pool = pools.section(name);
            List<String> queues = pool.texts("queues", List.of());
            List<String> nodes = pool.texts("nodes", List.of());
            if (queues.isEmpty() && nodes.isEmpty()) {
                throw pools.invalid(name, "names no nodes. Write it like {queues: [short]} or {nodes: ['gpu*']}.");
            }
            if (!nodes.stream().allMatch(pattern -> pattern.matches("[\\w.*?-]{1,255}"))) {
                throw pool.invalid(
                        "nodes", "takes names, in which * and ? are wildcards. Write it like [n01, 'gpu*'].");
            }
            named.add(new Named(name, queues, nodes.stream().map(Pools::glob).toList()));
        }
        return new Pools(named);
    }

    /** Matches whatever the case, and with any domain after it. */
    private static Pattern glob(String text) {
        String regex = text.replace(".", "\\.").replace("?", ".").replaceAll("\\*+", ".*");
        return Pattern.compile(regex + "(\\..*)?", Pattern.CASE_INSENSITIVE);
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
