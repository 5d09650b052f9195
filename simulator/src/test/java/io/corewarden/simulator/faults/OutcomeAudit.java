package io.corewarden.simulator.faults;

import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Outcome;
import io.corewarden.bus.decision.Outcome.Status;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Each decision gets one outcome, which may be sent twice, and which does not claim what has not happened. */
final class OutcomeAudit {

    private final World world;
    private final Map<String, Outcome> published = new HashMap<>();

    /** The decisions that a lost journal may have known. They may get no outcome, or a second. */
    private final Set<String> excused = new HashSet<>();

    OutcomeAudit(World world) {
        this.world = world;
    }

    void journalled(Outcome outcome) {
        world.note(
                "executor",
                Order.shortId(outcome.decision()) + " " + outcome.action().label() + " "
                        + outcome.status().label() + ": " + outcome.detail());
        world.reached(outcome.status().label());
        Order order = world.decisions.byId.get(outcome.decision());
        if (order == null) {
            return;
        }
        order.answered = Math.min(order.answered, world.now());
        if (outcome.action().undoes() && outcome.status() == Status.EXPIRED) {
            world.broken(Check.UNDOING, order + " has expired");
        }
        if (outcome.status() == Status.APPLIED) {
            order.applied = true;
            world.reached("applied " + outcome.action().label());
            if (order.decision.subject().job() != null && !hasHappened(order)) {
                world.broken(Check.TRUE_OUTCOME, order + " is reported as applied");
            }
        }
    }

    void published(Outcome outcome) {
        Outcome first = published.putIfAbsent(outcome.decision(), outcome);
        if (first != null && !first.equals(outcome) && !excused.contains(outcome.decision())) {
            world.broken(
                    Check.ONE_OUTCOME,
                    Order.shortId(outcome.decision()) + " has a second outcome: "
                            + first.status().label() + ", then "
                            + outcome.status().label());
        }
    }

    void journalLost(int offset) {
        List<Order> orders = world.decisions.orders;
        orders.subList(0, Math.min(orders.size(), offset + 1)).forEach(order -> excused.add(order.decision.id()));
        orders.stream()
                .filter(order -> order.answered <= world.now())
                .forEach(order -> excused.add(order.decision.id()));
    }

    boolean isExcused(Order order) {
        return excused.contains(order.decision.id());
    }

    List<Order> unanswered() {
        return world.decisions.orders.stream()
                .filter(order -> !published.containsKey(order.decision.id()) && !isExcused(order))
                .toList();
    }

    private boolean hasHappened(Order order) {
        Decision decision = order.decision;
        TrueJob job = world.cluster.everyJob.get(decision.subject().job());
        TrueJob.Run run = job.run(decision.subject().run());
        return switch (decision.action()) {
            case NOTIFY, ALL_CLEAR -> order.told;
            case SUSPEND -> run.lastSuspendedByUs >= (decision.loan() == null ? order.decided : 0);
            case REQUEUE -> run.over;
            case TERMINATE -> job.gone;
            case HOLD -> job.lastHeldByUs >= order.decided;
            case LEND ->
                job.runs.stream()
                        .anyMatch(each -> each.host.name.equals(decision.loan().node()));
            default -> true;
        };
    }
}
