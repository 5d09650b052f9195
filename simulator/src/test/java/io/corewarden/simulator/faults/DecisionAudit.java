package io.corewarden.simulator.faults;

import io.corewarden.bus.control.Recall;
import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Mode;
import io.corewarden.bus.decision.Outcome;
import io.corewarden.bus.decision.Subject;
import io.corewarden.bus.usage.NodeUsage;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Holds each decision, as it is committed, to the first two promises and to the engine's rails. */
final class DecisionAudit {

    /** A window may be as old as is believed, reach back by its length, and have been placed late by a slow network. */
    private static final long OLDEST_EVIDENCE_MILLIS = Site.STALE_MILLIS + AggregatorProcess.WINDOW_MILLIS + 30_000;

    private static final long LOST_MILLIS = 600_000;
    private static final long FIRST_REST_MILLIS = 60_000;

    /** A notice that truly reached a run, and how long its node had been watched by then. */
    private record Warning(String terms, long delivered, long watched) {}

    /** In the order of the topic. */
    final List<Order> orders = new ArrayList<>();

    final Map<String, Order> byId = new HashMap<>();

    private final World world;
    private final Map<String, List<Warning>> warnings = new HashMap<>();
    private final Map<String, Order> latest = new HashMap<>();
    private final Map<String, Order> toUndo = new LinkedHashMap<>();
    private final Map<String, Long> watchedMillis = new HashMap<>();
    private final Map<String, Instant> lastWatched = new HashMap<>();
    private final List<Order> charged = new ArrayList<>();
    private long latestGoodPoll = TrueJob.NEVER;

    DecisionAudit(World world) {
        this.world = world;
    }

    void handed(Briefing.Poll poll) {
        latestGoodPoll = poll.listing() == null ? latestGoodPoll : Math.max(latestGoodPoll, poll.began());
    }

    void handed(Outcome outcome) {
        Order order = byId.get(outcome.decision());
        if (order != null) {
            order.outcomeHandedToEngine = true;
        }
    }

    void delivered(Order notice, TrueJob job) {
        notice.told = true;
        if (notice.decision.action() == Action.NOTIFY && notice.decision.loan() == null) {
            warnings.computeIfAbsent(notice.matter(), matter -> new ArrayList<>())
                    .add(new Warning(
                            notice.site.termsOf(notice.decision.policy()),
                            world.now(),
                            watchedMillis.getOrDefault(job.run.host.name, 0L)));
        }
    }

    /** Only a window that a running, unpaused engine has had before it can count against a job. */
    void beforeTick(Briefing briefing) {
        for (NodeUsage window : briefing.windows.values()) {
            if (!briefing.paused && !window.end().equals(lastWatched.put(window.node(), window.end()))) {
                watchedMillis.merge(window.node(), AggregatorProcess.WINDOW_MILLIS, Long::sum);
            }
        }
    }

    void decided(Decision decision, Briefing briefing) {
        Order order = new Order(decision, world.now(), world.admins.site());
        orders.add(order);
        byId.put(decision.id(), order);
        world.note("engine", order.toString());
        Action action = decision.action();
        if (action.undoes()) {
            toUndo.remove(order.matter() + (action == Action.RESUME ? Action.SUSPEND : Action.HOLD));
        } else if (!decision.code().equals("policy-disabled")) {
            checkRails(order, briefing);
        }
        for (Subject subject : partiesTo(decision)) {
            world.cluster.everyJob.get(subject.job()).lastDecidedAbout = world.now();
        }
    }

    void afterTick(Briefing briefing) {
        toUndo.values().removeIf(order -> runOf(order.decision.subject()).over || hasRunOut(order));
        for (Order order : toUndo.values()) {
            if (briefing.isExempt(order.decision.subject())) {
                world.broken(Check.UNDOING, order + " is not undone, though its job is now exempt");
            }
        }
        if (briefing.flawOfListing().isPresent() && !world.engine.hasWritten("refusal/*/cluster/stale")) {
            world.broken(Check.RECORDED, "the engine stands down, and has not said why");
        }
    }

    private boolean hasRunOut(Order order) {
        Instant until = order.decision.until();
        return until != null
                && (!until.isAfter(world.engineClock.instant()) || world.engineClock.wasSetSince(order.decided));
    }

    private void checkRails(Order order, Briefing briefing) {
        Decision decision = order.decision;
        briefing.flawOfListing()
                .ifPresent(flaw -> world.broken(Check.FRESH_LISTING, order + " was decided, but " + flaw));
        if (decision.policy().equals(HungPlugin.NAME)
                || (decision.policy().equals(RecklessPlugin.NAME) && briefing.pluginHasThrown())) {
            world.broken(Check.PLUGINS, order + " is of a plugin that has failed");
        }
        boolean ofOperator = decision.policy().equals(Recall.POLICY);
        if (decision.loan() != null && !decision.action().onlyTells()) {
            checkLoan(order, briefing, ofOperator);
        }
        if (ofOperator || !world.goesOn()) {
            return;
        }
        if (decision.mode() == Mode.ENFORCE && !order.site.enforces(decision.policy())) {
            world.broken(Check.MODE, order + " is of a policy that only observes");
        }
        if (briefing.paused) {
            world.broken(Check.PAUSE, order + " was decided during a pause");
        }
        checkBudgets(order);
        if (decision.loan() == null && decision.subject().job() != null) {
            checkStep(order, briefing);
        }
    }

    private void checkLoan(Order order, Briefing briefing, boolean ofOperator) {
        Decision decision = order.decision;
        boolean lends = decision.action() == Action.LEND;
        for (Subject stopped : lends ? decision.loan().victims() : List.of(decision.subject())) {
            if (briefing.isExempt(stopped)) {
                world.broken(Check.EXEMPTION, order + " stops the exempt " + stopped.describe());
            }
            if (!ofOperator
                    && !world.cluster.everyJob.get(stopped.job()).hazards.isEmpty()) {
                world.broken(Check.HAZARD, order + " stops " + stopped.describe() + ", which has a hazard");
            }
        }
        if (lends && decision.mode() == Mode.ENFORCE) {
            checkRested(order);
            checkNothingIsPending(order);
        }
    }

    private void checkRested(Order lend) {
        Order before = latest.get(lend.matter());
        if (before != null
                && before.outcomeHandedToEngine
                && !before.applied
                && world.now() - before.answered < FIRST_REST_MILLIS
                && !world.engineClock.wasSetSince(before.decided)) {
            world.broken(Check.BACK_OFF, lend + " comes within a minute of the failed " + before);
        }
    }

    private void checkStep(Order order, Briefing briefing) {
        Decision decision = order.decision;
        if (briefing.isExempt(decision.subject())) {
            world.broken(Check.EXEMPTION, order + " is about an exempt job");
        }
        if (decision.policy().equals(Site.OVERUSE) && decision.action() != Action.ALL_CLEAR) {
            checkEvidence(order, briefing);
        }
        checkNothingIsPending(order);
        if (decision.mode() == Mode.ENFORCE && !decision.action().onlyTells()) {
            checkWarned(order);
            if (decision.action() == Action.SUSPEND || decision.action() == Action.HOLD) {
                toUndo.put(order.matter() + decision.action(), order);
            }
        }
    }

    private void checkEvidence(Order order, Briefing briefing) {
        Subject subject = order.decision.subject();
        long lastGreedy = lastGreedy(order.decision);
        if (lastGreedy == TrueJob.NEVER) {
            world.broken(Check.INNOCENT, order + " is about a run that never wanted more than its grant");
        }
        if (briefing.measured(subject.node(), subject.job(), subject.run()).isEmpty()) {
            world.broken(Check.FRESH_WINDOW, order + " rests on no fresh and well covered window");
        }
        if (world.now() - lastGreedy > OLDEST_EVIDENCE_MILLIS) {
            world.broken(Check.INNOCENT, order + " is about a run that has long kept within its grant");
        }
        if (briefing.tooManyLookGuilty()) {
            world.broken(Check.STAND_DOWN, order + " was decided while much of the cluster looked guilty");
        }
    }

    /**
     * Samples name a job, and only a poll tells its runs on one node apart. So a run that has ended may be blamed for
     * its successor, which the executor then spares; and a run may be warned for a predecessor that no poll showed.
     */
    private long lastGreedy(Decision decision) {
        TrueJob job = world.cluster.everyJob.get(decision.subject().job());
        TrueJob.Run named = runOf(decision.subject());
        Predicate<TrueJob.Run> mistakable = run -> job.runs.indexOf(run) >= job.runs.indexOf(named)
                || (decision.action() == Action.NOTIFY && !world.usage.wasGranted(job, run));
        return job.runs.stream()
                .filter(run -> run.host.equals(named.host))
                .filter(mistakable)
                .mapToLong(run -> run.lastGreedy)
                .max()
                .orElseThrow();
    }

    /** A notice may begin a new ladder, so it need not wait. Across the setting of a clock, no two times compare. */
    private void checkNothingIsPending(Order order) {
        Order before = latest.put(order.matter(), order);
        if (before != null
                && order.decision.action() != Action.NOTIFY
                && !(before.outcomeHandedToEngine && latestGoodPoll > before.answered)
                && world.now() - before.decided < LOST_MILLIS
                && !world.executorClock.wasSetSince(before.decided)
                && !world.engineClock.wasSetSince(before.decided)) {
            world.broken(Check.PENDING, order + " was decided while " + before + " was pending");
        }
    }

    private void checkWarned(Order order) {
        String policy = order.decision.policy();
        long promised = order.site.promisedMillis(policy, order.decision.action());
        long watched = watchedMillis.getOrDefault(order.decision.subject().node(), 0L);
        boolean warned = warnings.getOrDefault(order.matter(), List.of()).stream()
                .filter(warning -> warning.terms().equals(order.site.termsOf(policy)))
                .filter(warning -> world.now() - warning.delivered() >= promised)
                .anyMatch(warning -> policy.equals(Site.RULE) || watched - warning.watched() >= promised);
        if (!warned) {
            world.broken(
                    Check.WARNED,
                    order + " comes without a notice on these terms and " + promised / 1000 + " s watched since");
        }
    }

    /** Budgets go by the engine's clock, so setting that begins them anew. */
    private void checkBudgets(Order order) {
        charged.removeIf(old -> world.engineClock.wasSetSince(old.decided + 1));
        charged.add(order);
        Decision decision = order.decision;
        boolean notice = decision.action().onlyTells();
        Predicate<Order> alike = other -> other.decision.mode() == decision.mode()
                && other.decision.action().onlyTells() == notice;
        long lastMinute = charged.stream()
                .filter(alike.and(other -> world.now() - other.decided < 60_000))
                .count();
        if (lastMinute > (notice ? order.site.noticesPerMinute() : order.site.actionsPerMinute())) {
            world.broken(Check.BUDGET, order + " is number " + lastMinute + " of its kind in a minute");
        }
        String user = decision.subject().user();
        long ofUser = charged.stream()
                .filter(alike.and(other -> other.decision.action() != Action.LEND))
                .filter(other ->
                        user != null && user.equals(other.decision.subject().user()))
                .count();
        if (!notice && decision.action() != Action.LEND && ofUser > order.site.actionsPerUserPerHour()) {
            world.broken(Check.BUDGET, order + " is action number " + ofUser + " on " + user + " in an hour");
        }
    }

    private TrueJob.Run runOf(Subject subject) {
        return world.cluster.everyJob.get(subject.job()).run(subject.run());
    }

    private static List<Subject> partiesTo(Decision decision) {
        List<Subject> parties = new ArrayList<>(
                decision.loan() == null ? List.of() : decision.loan().victims());
        if (decision.subject().job() != null) {
            parties.add(decision.subject());
        }
        return parties;
    }
}
