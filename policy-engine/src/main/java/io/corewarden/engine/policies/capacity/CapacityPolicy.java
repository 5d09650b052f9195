package io.corewarden.engine.policies.capacity;

import io.corewarden.api.Capacity;
import io.corewarden.api.ClusterView;
import io.corewarden.api.Findings;
import io.corewarden.api.Node;
import io.corewarden.api.NodeLoad;
import io.corewarden.api.NodePast;
import io.corewarden.api.Policy;
import io.corewarden.engine.policies.Wording;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Reports each kind of drift once, however many nodes have it, and mends it where the site has asked for that.
 *
 * @param settle how long a node's figures must have stood before they are judged: those of a booting node change
 */
record CapacityPolicy(Duration settle, boolean repair, List<Acceptance> accepted) implements Policy {

    /** After this the scheduler's figures are judged without the word of an agent that has fallen silent. */
    private static final Duration WAIT_FOR_AGENT = Duration.ofHours(1);

    @Override
    public void evaluate(ClusterView view, Findings findings) {
        Map<Drift, List<Node>> alike = new LinkedHashMap<>();
        for (Node node : view.nodes()) {
            Capacity capacity = node.capacity().orElse(null);
            // A host that offers no CPU at all is a login node, or one that was taken out of use.
            if (capacity == null || (node.cpus() == 0 && !capacity.shows(Capacity.Sign.OUT_OF_TOUCH))) {
                continue;
            }
            boolean judged = !view.isExempt(node) && canJudge(node, capacity, view.asOf());
            Optional<Drift> drift = judged ? driftOf(node, capacity) : Optional.empty();
            if (drift.isPresent()) {
                alike.computeIfAbsent(drift.get(), any -> new ArrayList<>()).add(node);
            } else if (!judged || capacity.past().agentSilentSince().isPresent()) {
                // What only the agent could see may still be so.
                findings.about(node, "unsettled").unknown();
            }
        }
        alike.forEach((drift, nodes) -> report(drift, nodes, findings));
    }

    private Optional<Drift> driftOf(Node node, Capacity capacity) {
        List<Drift> drifts = new Diagnosis(node, capacity, node.load().flatMap(NodeLoad::hardware)).drifts();
        return drifts.stream()
                .filter(drift -> accepted.stream().noneMatch(entry -> entry.covers(node, drift)))
                .findFirst();
    }

    private boolean canJudge(Node node, Capacity capacity, Instant now) {
        NodePast past = capacity.past();
        return !capacity.shows(Capacity.Sign.OUT_OF_TOUCH)
                && !node.lent()
                && !now.isBefore(past.steadySince().plus(settle))
                && past.agentSilentSince()
                        .filter(since -> now.isBefore(since.plus(WAIT_FOR_AGENT)))
                        .isEmpty();
    }

    private void report(Drift drift, List<Node> nodes, Findings findings) {
        boolean wanted = repair && drift.isMendable();
        List<Node> mendable = nodes.stream()
                .filter(node -> wanted && obstacle(node, drift).isEmpty())
                .toList();
        Optional<String> obstacle = wanted && mendable.isEmpty() ? obstacle(nodes.get(0), drift) : Optional.empty();
        Explanation explanation = new Explanation(drift, nodes);
        explanation
                .withEvidence(findings.about(drift.group(), nodes, drift.code()))
                .because("%s", explanation.reason())
                .advice("%s", new Cure(drift, nodes.get(0)).advice(!mendable.isEmpty(), obstacle))
                .report();
        for (Node node : mendable) {
            findings.setCpus(node, drift.usable(), drift.code())
                    .because(
                            "%s advertises %s and has %d, so its count is set to %3$d.",
                            node.name(), Wording.cpus(drift.advertised()), drift.usable())
                    .evidence("advertised", drift.advertised())
                    .evidence("threads", drift.usable())
                    .report();
        }
    }

    /** Why the node's count cannot be set, or why the right one is in doubt. */
    private static Optional<String> obstacle(Node node, Drift drift) {
        Capacity capacity = node.capacity().orElseThrow();
        if (capacity.shows(Capacity.Sign.NOT_SETTABLE)) {
            return Optional.of("no one command sets the count");
        }
        if (capacity.past().agentSilentSince().isPresent()) {
            return Optional.of("the node's agent has fallen silent");
        }
        // A cgroup or a core binding can give a job CPUs that the daemon which starts it is kept from.
        return node.load()
                .flatMap(NodeLoad::hardware)
                .filter(hardware ->
                        hardware.allowedThreads() < hardware.onlineThreads() && drift.usable() < drift.advertised())
                .map(hardware -> "only the daemon's affinity shows the count to be too high");
    }
}
