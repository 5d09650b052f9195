package io.corewarden.simulator.scenario;

import io.corewarden.bus.decision.Action;
import io.corewarden.bus.text.Durations;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A decision that should come. What is null may be anything.
 *
 * @param within how much earlier or later than {@code at} it may come
 * @param says words that its reason holds
 */
public record Expectation(
        Duration at,
        Duration within,
        String policy,
        Action action,
        @Nullable String job,
        @Nullable String user,
        @Nullable String node,
        @Nullable String says) {

    boolean isMetBy(Event event) {
        return at.minusSeconds(event.atSeconds()).abs().compareTo(within) <= 0
                && policy.equals(event.policy())
                && action == event.action()
                && (job == null || job.equals(event.job()))
                && (user == null || user.equals(event.user()))
                && (node == null || node.equals(event.node()))
                && (says == null || event.text().contains(says));
    }

    Event unmet() {
        List<String> terms = new ArrayList<>(List.of("give or take " + Durations.format(within)));
        if (says != null) {
            terms.add("saying '" + says + "'");
        }
        return new Event(Event.Kind.MISSING, at.toSeconds(), policy, action, job, user, node, String.join(", ", terms));
    }
}
