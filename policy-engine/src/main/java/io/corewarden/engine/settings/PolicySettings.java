package io.corewarden.engine.settings;

import io.corewarden.api.Policy;
import io.corewarden.api.PolicyFactory;
import io.corewarden.api.Settings;
import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Mode;
import io.corewarden.bus.engine.EngineStatus.Kind;
import io.corewarden.bus.state.Hazard;
import io.corewarden.engine.plugin.Fault;
import io.corewarden.engine.rules.RuleFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A policy as one site runs it.
 *
 * @param clearAfter how long a subject must be seen to behave before its ladder is forgotten
 * @param fault why a plugin could not be loaded; it is then disabled from the start
 * @param alsoSuspend the hazards that do not protect a job from a plugin's loans
 */
public record PolicySettings(
        String name,
        Policy policy,
        Mode mode,
        List<Step> steps,
        Duration clearAfter,
        Kind kind,
        @Nullable Fault fault,
        Set<Hazard> alsoSuspend) {

    static final Policy SILENT = (view, findings) -> {};

    private static final int MAX_STEPS = 20;

    private enum Switch {
        OBSERVE,
        ENFORCE,
        OFF
    }

    public PolicySettings {
        steps = List.copyOf(steps);
        alsoSuspend = Set.copyOf(alsoSuspend);
    }

    /** A built-in policy. */
    public PolicySettings(String name, Policy policy, Mode mode, List<Step> steps, Duration clearAfter) {
        this(name, policy, mode, steps, clearAfter, Kind.BUILT_IN, null, Set.of());
    }

    static PolicySettings disabled(String name, Fault fault) {
        return new PolicySettings(name, SILENT, Mode.OBSERVE, List.of(), Duration.ZERO, Kind.PLUGIN, fault, Set.of());
    }

    PolicySettings as(String checkedName, Kind origin) {
        return new PolicySettings(checkedName, policy, mode, steps, clearAfter, origin, fault, alsoSuspend);
    }

    /** Whatever a plugin does, only the site can let it stop a job for which that is risky. */
    static Set<Hazard> readHazards(Settings section) {
        List<Hazard> optional = List.copyOf(EnumSet.complementOf(EnumSet.of(Hazard.UNSTOPPABLE)));
        return Set.copyOf(section.choices("also-suspend", optional, List.of()));
    }

    PolicySettings withHazards(Set<Hazard> accepted) {
        return new PolicySettings(name, policy, mode, steps, clearAfter, kind, fault, accepted);
    }

    /** The same, in enforce mode. */
    public PolicySettings enforced() {
        return new PolicySettings(name, policy, Mode.ENFORCE, steps, clearAfter, kind, fault, alsoSuspend);
    }

    /** Whether it runs code or expressions that are not ours. */
    public boolean isGuarded() {
        return kind == Kind.PLUGIN || kind == Kind.RULE;
    }

    static boolean isOff(Settings section) {
        return section.choice("mode", List.of(Switch.values())).orElse(Switch.OBSERVE) == Switch.OFF;
    }

    /** Empty if the policy is off. Its settings are checked all the same. */
    static Optional<PolicySettings> read(PolicyFactory factory, Settings section) {
        Switch mode = section.choice("mode", List.of(Switch.values())).orElse(Switch.OBSERVE);
        Mode acting = mode == Switch.ENFORCE ? Mode.ENFORCE : Mode.OBSERVE;
        Policy policy = Objects.requireNonNull(factory.create(section), "create() returned null");
        PolicySettings settings = !factory.hasLadder()
                ? withoutLadder(factory.name(), policy, acting, section)
                : new PolicySettings(
                        factory.name(),
                        policy,
                        acting,
                        section.has("steps")
                                ? readSteps(section, factory.onlyNotifies())
                                : List.of(new Step(
                                        Objects.requireNonNull(factory.noticeAfter(), "noticeAfter() returned null"),
                                        Action.NOTIFY,
                                        null,
                                        false)),
                        section.duration(
                                "clear-after", Duration.ofMinutes(1), Duration.ofSeconds(1), Duration.ofDays(1)));
        return mode == Switch.OFF ? Optional.empty() : Optional.of(settings);
    }

    private static PolicySettings withoutLadder(String name, Policy policy, Mode mode, Settings section) {
        if (section.keys().contains("steps")) {
            throw section.invalid("steps", name + " has no ladder, so it takes no steps. Remove them.");
        }
        return new PolicySettings(name, policy, mode, List.of(), Duration.ZERO);
    }

    private static List<Step> readSteps(Settings section, boolean onlyNotifies) {
        List<Settings> written = section.sections("steps");
        if (written.isEmpty() || written.size() > MAX_STEPS) {
            throw section.invalid("steps", "needs 1 to " + MAX_STEPS + " steps. For none, write 'mode: off' instead.");
        }
        List<Step> steps = new ArrayList<>();
        for (Settings source : written) {
            Step step = Step.read(source, onlyNotifies);
            for (Step earlier : steps) {
                int order = earlier.after().compareTo(step.after());
                if (order > 0 || (order == 0 && !earlier.touches())) {
                    throw source.invalid(
                            "after",
                            "must be later than '" + earlier.describe()
                                    + "'. Each time counts from the start of the breach.");
                }
            }
            boolean warned = steps.stream()
                    .anyMatch(earlier -> !earlier.touches() && (step.onlyIfHarming() || !earlier.onlyIfHarming()));
            if (step.touches() && !warned) {
                throw source.invalid(
                        "do",
                        "nothing is stopped without a warning. Put a step like {after: 1m, do: notify} before '"
                                + step.action().label() + "'.");
            }
            steps.add(step);
        }
        return steps;
    }

    /** The mode, the ladder and which condition a rule has. Owners are warned on these terms, so a change starts anew. */
    public String terms() {
        if (fault != null) {
            return "disabled";
        }
        String condition = kind == Kind.RULE ? " (condition " + RuleFactory.fingerprintOf(policy) + ")" : "";
        return mode.label() + (steps.isEmpty() ? "" : ": ") + ladder() + condition;
    }

    /** The steps, for a person; empty if there are none. */
    public String ladder() {
        return steps.stream().map(Step::describe).collect(Collectors.joining("; "));
    }
}
