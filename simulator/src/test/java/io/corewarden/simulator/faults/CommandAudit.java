package io.corewarden.simulator.faults;

import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Mode;
import io.corewarden.executor.journal.Entry;
import io.corewarden.executor.journal.Lending;
import io.corewarden.executor.scheduler.JobStatus.Restraint;
import io.corewarden.executor.scheduler.Lender.Deal;
import java.time.Duration;
import java.util.List;
import java.util.function.Predicate;

/** Holds each command, at the moment that it is given, to the executor's rails. */
record CommandAudit(World world) {

    /** Gives how long a suspension may last. */
    long before(Action action, TrueJob job) {
        String command = action.label() + " " + job;
        if (job.suspension == Restraint.THEIRS && action != Action.HOLD) {
            world.broken(Check.ADMINS, command + ", which somebody else has suspended");
        }
        List<Order> orders = orders(
                action,
                decision -> decision.loan() == null
                        && job.id.equals(decision.subject().job()));
        orders = narrow(
                orders,
                order -> job.isIn(order.decision.subject().run()),
                Check.SAME_RUN,
                command + ": no decision names this run");
        return warrant(command, orders).stream()
                .filter(order -> order.decision.until() != null)
                .mapToLong(order -> Duration.between(order.decision.time(), order.decision.until())
                        .toMillis())
                .map(wanted -> Math.min(wanted, ExecutorProcess.LONGEST_SUSPENSION_MILLIS))
                .max()
                .orElse(0);
    }

    void before(Action action, Host host) {
        String command = action.label() + " " + host.name;
        List<Order> orders = warrant(
                command,
                orders(action, decision -> host.name.equals(decision.subject().node())));
        narrow(
                orders,
                order -> action == Action.DRAIN_NODE
                        ? !host.drained
                        : order.decision.cpus().from() == host.advertised,
                Check.ADMINS,
                command + ", which somebody has changed since");
    }

    void beforeTelling(Order notice, TrueJob job) {
        String command = "tell " + job;
        if (!job.isIn(notice.decision.subject().run())) {
            world.broken(Check.SAME_RUN, command + " of " + notice);
        }
        if (notice.told && !world.outcomes.isExcused(notice)) {
            world.broken(Check.ONE_OUTCOME, notice + " is delivered twice");
        }
        warrant(command, List.of(notice));
    }

    void beforeLifting(Restraint restraint, TrueJob job) {
        if (restraint == Restraint.THEIRS) {
            world.broken(Check.ADMINS, "somebody else's restraint of " + job + " is lifted");
        }
    }

    void beforeFencing(Deal deal) {
        String command = "fence " + deal.loan().node();
        List<Order> orders =
                permitted(command, orders(Action.LEND, decision -> deal.loan().equals(decision.loan())));
        narrow(
                orders,
                order -> world.now() <= order.decided + Site.START_TIMEOUT_MILLIS,
                Check.EXPIRY,
                command + " for an expired loan");
        requireJournalled(
                command, entry -> entry instanceof Lending loan && loan.terms().equals(deal.loan()));
    }

    void beforeStopping(Deal deal, TrueJob job) {
        String command = "stop " + job + " for a loan";
        beforeLifting(job.suspension, job);
        if (job.id.equals(deal.borrower())) {
            if (!world.executor.isRestoreRecalling()
                    && !world.executor.disk.holds(
                            entry -> entry instanceof Lending loan && loan.stage() == Lending.Stage.RECALLING)) {
                world.broken(Check.JOURNALLED, command + ", which nobody has recalled");
            }
        } else if (deal.loan().victims().stream()
                .noneMatch(victim -> job.id.equals(victim.job()) && job.isIn(victim.run()))) {
            world.broken(Check.SAME_RUN, command + " that names another run");
        } else if (job.isRunning()) {
            requireJournalled(
                    command,
                    entry -> entry instanceof Lending loan && loan.stopped().contains(job.id));
        }
    }

    void beforeHandingBack(TrueJob job) {
        if (!world.cluster.hasRoomFor(job)) {
            world.broken(Check.ROOM, job + " is resumed on a full node");
        }
    }

    /** The decisions that could justify a command now. If there is none, the first rail that was missed is blamed. */
    private List<Order> warrant(String command, List<Order> candidates) {
        List<Order> orders = permitted(command, candidates);
        orders = narrow(
                orders,
                order -> order.answered > world.now() || world.outcomes.isExcused(order),
                Check.ONE_OUTCOME,
                command + " after its outcome");
        orders = narrow(
                orders,
                order -> world.now() <= order.decided + Site.EXPIRY_MILLIS,
                Check.EXPIRY,
                command + " after its expiry");
        List<String> ids = orders.stream().map(order -> order.decision.id()).toList();
        requireJournalled(
                command,
                entry -> entry instanceof Entry.Intent intent
                        && ids.contains(intent.decision().id()));
        return orders;
    }

    private List<Order> permitted(String command, List<Order> candidates) {
        List<Order> orders = narrow(
                candidates, order -> order.decision.mode() == Mode.ENFORCE, Check.MODE, command + " in a dry run");
        return narrow(
                orders,
                order -> world.executor.allowed.contains(order.decision.action()) && world.executor.mayEnforce(),
                Check.ALLOWED,
                command + ", which is not allowed or comes after a failed poll");
    }

    private void requireJournalled(String command, Predicate<Entry> intent) {
        if (!world.executor.disk.holds(intent)) {
            world.broken(Check.JOURNALLED, command + " is not in the journal");
        }
    }

    private List<Order> orders(Action action, Predicate<Decision> about) {
        return world.decisions.orders.stream()
                .filter(order -> order.decision.action() == action && about.test(order.decision))
                .toList();
    }

    private List<Order> narrow(List<Order> orders, Predicate<Order> holds, Check check, String otherwise) {
        List<Order> left = orders.stream().filter(holds).toList();
        if (left.isEmpty()) {
            world.broken(check, otherwise);
        }
        return left;
    }
}
