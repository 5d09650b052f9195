package io.corewarden.engine.ladder;

import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Mode;
import io.corewarden.bus.decision.Outcome;
import io.corewarden.bus.engine.Refusal;
import io.corewarden.bus.text.Durations;
import io.corewarden.engine.finding.Report;
import io.corewarden.engine.finding.Span;
import io.corewarden.engine.rails.Budgets;
import io.corewarden.engine.rails.Refusals;
import io.corewarden.engine.settings.PolicySettings;
import io.corewarden.engine.settings.Step;
import io.corewarden.engine.state.Table;
import io.corewarden.engine.state.Times;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/** Moves the episodes on through one tick, and collects the decisions that this takes. */
public final class Ladders {

    /** The executor answers every decision, so one unanswered this long after its expiry was lost. */
    private static final Duration LOST_AFTER = Duration.ofMinutes(10);

    private final Table<Episode> episodes;
    private final Budgets budgets;
    private final Refusals refusals;
    private final Instant now;
    private final Instant expires;
    private final List<Decision> decisions = new ArrayList<>();

    public Ladders(Table<Episode> episodes, Budgets budgets, Refusals refusals, Instant now, Duration expireAfter) {
        this.episodes = episodes;
        this.budgets = budgets;
        this.refusals = refusals;
        this.now = now;
        this.expires = now.plus(expireAfter);
    }

    public List<Decision> decisions() {
        return List.copyOf(decisions);
    }

    /** The subject was seen in breach: counts the time, and takes the next step if it is due. */
    public void breached(PolicySettings policy, Report report, Span seen) {
        Episode episode = episodes.get(Episode.key(policy.name(), report.subject()))
                .filter(open -> !closeIfAhead(open))
                .orElseGet(() -> Episode.begin(policy, report, seen, now))
                .breached(report, seen);
        Ladder ladder = Ladder.of(policy.steps(), report.subject());
        // Of a job's nodes, one that reports late must not outvote a newer window in which it behaved.
        boolean current = !seen.end().isBefore(episode.clock().countedThrough())
                && episode.clock().clear().isZero();
        OptionalInt due = current ? ladder.due(episode, report.harming(), now) : OptionalInt.empty();
        save(due.isPresent() ? take(ladder, due.getAsInt(), episode, report) : episode);
    }

    private Episode take(Ladder ladder, int index, Episode episode, Report report) {
        Step step = ladder.steps().get(index);
        Decision decision = new Decision(
                episode.decisionId(index + "." + episode.progress().failuresOf(index)),
                now,
                expires,
                episode.policy(),
                step.action(),
                episode.mode(),
                report.subject(),
                report.code(),
                report.reason(),
                report.evidence(),
                step.touches()
                        ? report.advice()
                        : ladder.sequel(index)
                                .map(sequel -> report.advice() == null ? sequel : sequel + " " + report.advice())
                                .orElse(report.advice()),
                step.touches() ? null : ladder.promise(index),
                step.lasting() == null ? null : now.plus(step.lasting()));
        if (!issue(decision)) {
            return episode;
        }
        return episode.with(
                        episode.progress().trying(index, new Progress.Pending(decision.id(), step.action(), expires)))
                .with(episode.marks().plus(step.action(), decision.until()));
    }

    /** The subject was seen to behave: after long enough, the episode closes, and if {@code mayTell} its owner hears. */
    public void behaved(PolicySettings policy, Episode before, Span seen, boolean mayTell) {
        if (closeIfAhead(before)) {
            return;
        }
        Episode episode = before.with(before.clock().behaved(seen));
        if (episode.clock().clear().compareTo(policy.clearAfter()) < 0
                || episode.progress().pending() != null) {
            save(episode);
            return;
        }
        String reason =
                (episode.subject().nodeGroup() == null ? "It has kept within its limits" : "They have been in order")
                        + " for " + Durations.format(policy.clearAfter()) + ".";
        if (mayTell && episode.clock().warning() != null) {
            issue(closing(episode, Action.ALL_CLEAR, reason));
        }
        close(episode, reason);
    }

    /** Its time would stand still until the clock had caught up, with its hold in place and its notice growing old. */
    private boolean closeIfAhead(Episode episode) {
        boolean ahead = Times.isFromTheFuture(episode.clock().countedThrough(), now);
        if (ahead) {
            close(episode, "The clock was set back.");
        }
        return ahead;
    }

    /** Ends an episode and undoes what it left on its subject. No rail stops this. */
    public void close(Episode episode, String reason) {
        Instant suspendedUntil = episode.marks().suspendedUntil();
        if (suspendedUntil != null && suspendedUntil.isAfter(now)) {
            decisions.add(closing(episode, Action.RESUME, reason));
        }
        if (episode.marks().held()) {
            decisions.add(closing(episode, Action.RELEASE, reason));
        }
        forget(episode);
    }

    /** Ends an episode whose subject is gone. A hold stays, since keeping a requeued job back is its purpose. */
    public void forget(Episode episode) {
        episodes.remove(episode.key());
    }

    /** Takes in what came of the episode's pending decision. */
    public void settle(Episode episode, Progress.Pending pending, Outcome outcome) {
        Outcome.Status success = episode.mode() == Mode.ENFORCE ? Outcome.Status.APPLIED : Outcome.Status.OBSERVED;
        if (outcome.status() != success) {
            fail(episode, pending, outcome.status().label() + ": " + outcome.detail());
        } else if (pending.action() == Action.NOTIFY) {
            save(episode.with(episode.progress().done())
                    .with(episode.clock().warned(episode.progress().step(), now)));
        } else {
            save(episode.with(episode.progress().done()));
        }
    }

    /** Nothing has come of the episode's pending decision so far. */
    public void unanswered(Episode episode, Progress.Pending pending) {
        if (now.isAfter(pending.expires().plus(LOST_AFTER))) {
            fail(episode, pending, "was never answered");
        }
    }

    private void fail(Episode episode, Progress.Pending pending, String how) {
        refusals.note(
                now,
                episode.policy(),
                episode.subject(),
                Refusal.Rail.NOT_APPLIED,
                pending.action().label() + " " + how);
        save(episode.with(episode.progress().failed(pending.action(), now)));
    }

    private boolean issue(Decision decision) {
        Optional<String> spent = budgets.charge(decision);
        spent.ifPresentOrElse(
                why -> refusals.note(now, decision.policy(), decision.subject(), Refusal.Rail.BUDGET, why),
                () -> decisions.add(decision));
        return spent.isEmpty();
    }

    private Decision closing(Episode episode, Action action, String reason) {
        return new Decision(
                episode.decisionId(action.label()),
                now,
                action.undoes() ? null : expires,
                episode.policy(),
                action,
                episode.mode(),
                episode.subject(),
                episode.charge().code(),
                reason,
                Map.of("secondsInBreach", episode.clock().inBreach().toSeconds()),
                null,
                null,
                null);
    }

    private void save(Episode episode) {
        episodes.put(episode.key(), episode);
    }
}
