package io.corewarden.engine.settings;

import io.corewarden.api.Settings;
import io.corewarden.bus.decision.Action;
import io.corewarden.bus.text.Durations;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One rung of a ladder.
 *
 * @param after time in breach
 * @param lasting how long a suspension lasts; null for other actions
 * @param onlyIfHarming whether it is limited to subjects that harm others
 */
public record Step(Duration after, Action action, @Nullable Duration lasting, boolean onlyIfHarming) {

    private static final List<Action> ACTIONS =
            List.of(Action.NOTIFY, Action.SUSPEND, Action.HOLD, Action.REQUEUE, Action.TERMINATE, Action.DRAIN_NODE);

    private enum Condition {
        HARMING
    }

    static Step read(Settings step, boolean onlyNotifies) {
        String example = "Write a step like {after: 1m, do: notify}.";
        Action action = step.choice("do", onlyNotifies ? List.of(Action.NOTIFY) : ACTIONS)
                .orElseThrow(() -> step.invalid("do", "is missing. " + example));
        if (!step.has("after")) {
            throw step.invalid("after", "is missing. " + example);
        }
        if (step.has("for") && action != Action.SUSPEND) {
            throw step.invalid("for", "only a suspension has a length. Remove it.");
        }
        return new Step(
                step.duration("after", Duration.ZERO, Duration.ZERO, Duration.ofDays(30)),
                action,
                action == Action.SUSPEND
                        ? step.duration("for", Duration.ofMinutes(10), Duration.ofSeconds(1), Duration.ofDays(1))
                        : null,
                step.choice("only-if", List.of(Condition.HARMING)).isPresent());
    }

    /** Whether it changes a job or a node, and so needs a delivered notice before it. */
    public boolean touches() {
        return !action.onlyTells();
    }

    /** For a person: {@code suspend for 5m after 10m, if it harms others}. */
    public String describe() {
        return action.label()
                + (lasting == null ? "" : " for " + Durations.format(lasting))
                + " after " + Durations.format(after)
                + (onlyIfHarming ? " if it harms others" : "");
    }
}
