package io.corewarden.engine.nodes;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Mode;
import io.corewarden.bus.decision.Outcome;
import io.corewarden.bus.engine.Refusal;
import io.corewarden.engine.finding.Report;
import io.corewarden.engine.finding.Resize;
import io.corewarden.engine.rails.Gate;
import io.corewarden.engine.settings.PolicySettings;
import io.corewarden.engine.state.Table;
import io.corewarden.engine.view.Mending;
import io.corewarden.engine.view.SchedulerState;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;

/** Turns a policy's wish for a CPU count into a decision: after a notice, one at a time for a node, and never in a loop. */
record Repairs(
        Table<Mending> mendings,
        Groups groups,
        SchedulerState scheduler,
        Function<String, Optional<Outcome>> outcomes) {

    private static final int TRIES = 3;
    private static final Duration RETRY_AFTER = Duration.ofMinutes(10);

    /** Longer than a decision can take to expire, and then to be answered. */
    private static final Duration LOST_AFTER = Duration.ofHours(2);

    void settle(Gate gate) {
        for (Mending mending : mendings.rows()) {
            if (mending.state() != Mending.State.PENDING) {
                continue;
            }
            Outcome outcome = outcomes.apply(mending.decision()).orElse(null);
            if (outcome == null) {
                if (gate.now().isAfter(mending.time().plus(LOST_AFTER))) {
                    fail(mending, "was never answered", gate);
                }
            } else if (scheduler.polledAfter(outcome.time())) {
                switch (outcome.status()) {
                    case APPLIED -> mendings.put(mending.node(), mending.with(Mending.State.APPLIED));
                    case OBSERVED -> mendings.put(mending.node(), mending.with(Mending.State.OBSERVED));
                    default -> fail(mending, outcome.status().label() + ": " + outcome.detail(), gate);
                }
            }
        }
    }

    private void fail(Mending mending, String how, Gate gate) {
        mendings.put(mending.node(), mending.with(Mending.State.FAILED));
        gate.refuse(
                mending.policy(),
                Groups.ofNode(mending.node()),
                Refusal.Rail.NOT_APPLIED,
                "set-node-cpus " + how + (mending.tries() < TRIES ? "" : " It is not tried again."));
    }

    Optional<Decision> decide(PolicySettings policy, Resize resize, Gate gate) {
        Report report = resize.report();
        Mending last = mendings.get(resize.node()).orElse(null);
        if (!groups.isTold(policy.name(), resize.node()) || (last != null && holdsBack(last, policy, resize, gate))) {
            return Optional.empty();
        }
        Optional<String> exemption = gate.exemptions().covering(policy.name(), report.subject(), null);
        if (exemption.isPresent()) {
            gate.refuse(policy.name(), report.subject(), Refusal.Rail.EXEMPT, exemption.get());
            return Optional.empty();
        }
        String name = String.join("\n", policy.name(), resize.node(), gate.now().toString(), "set-node-cpus");
        Decision decision = new Decision(
                UUID.nameUUIDFromBytes(name.getBytes(UTF_8)).toString(),
                gate.now(),
                gate.expires(),
                policy.name(),
                Action.SET_NODE_CPUS,
                policy.mode(),
                report.subject(),
                report.code(),
                report.reason(),
                report.evidence(),
                report.advice(),
                null,
                null,
                null,
                resize.cpus());
        if (!gate.admits(decision)) {
            return Optional.empty();
        }
        int tries = last != null && isRepeat(last, policy, resize) ? last.tries() + 1 : 1;
        mendings.put(
                resize.node(),
                new Mending(
                        resize.node(),
                        policy.name(),
                        policy.mode(),
                        decision.id(),
                        gate.now(),
                        resize.cpus(),
                        tries,
                        Mending.State.PENDING));
        return Optional.of(decision);
    }

    private static boolean holdsBack(Mending last, PolicySettings policy, Resize resize, Gate gate) {
        return switch (last.state()) {
            case PENDING -> true;
            // Whoever changed the count since would change it again. Nor may a dry run erase what was really done.
            case APPLIED -> last.cpus().to() != resize.cpus().from() || policy.mode() != Mode.ENFORCE;
            case OBSERVED -> isRepeat(last, policy, resize);
            case FAILED ->
                gate.now().isBefore(last.time().plus(RETRY_AFTER))
                        || (isRepeat(last, policy, resize) && last.tries() >= TRIES);
        };
    }

    private static boolean isRepeat(Mending last, PolicySettings policy, Resize resize) {
        return last.mode() == policy.mode() && last.cpus().equals(resize.cpus());
    }
}
