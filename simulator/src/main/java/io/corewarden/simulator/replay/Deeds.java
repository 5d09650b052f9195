package io.corewarden.simulator.replay;

import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Outcome;
import io.corewarden.engine.settings.PolicySettings;
import io.corewarden.simulator.result.Deed;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Counts the decisions of a site's own policies. */
final class Deeds {

    private static final class Count {
        final BitSet jobs = new BitSet();
        final Set<String> users = new HashSet<>();
        long decisions;
        long applied;
    }

    private final Map<String, Map<Action, Count>> byPolicy = new LinkedHashMap<>();
    private final Map<String, Count> unanswered = new HashMap<>();

    Deeds(List<PolicySettings> policies) {
        policies.forEach(policy -> byPolicy.put(policy.name(), new EnumMap<>(Action.class)));
    }

    void decided(Decision decision) {
        Map<Action, Count> counts = byPolicy.get(decision.policy());
        if (counts != null) {
            Count count = counts.computeIfAbsent(decision.action(), action -> new Count());
            count.decisions++;
            Optional.ofNullable(decision.subject().job()).map(Integer::valueOf).ifPresent(count.jobs::set);
            Optional.ofNullable(decision.subject().user()).ifPresent(count.users::add);
            unanswered.put(decision.id(), count);
        }
    }

    void answered(Outcome outcome) {
        Count count = unanswered.remove(outcome.decision());
        if (count != null && outcome.status() == Outcome.Status.APPLIED) {
            count.applied++;
        }
    }

    List<Deed> all() {
        List<Deed> deeds = new ArrayList<>();
        byPolicy.forEach((policy, counts) -> counts.forEach((action, count) -> deeds.add(new Deed(
                policy, action, count.decisions, count.applied, count.jobs.cardinality(), count.users.size()))));
        return deeds;
    }
}
