package io.corewarden.simulator.replay;

import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Outcome;
import io.corewarden.engine.policies.fairshare.FairShareFactory;
import java.time.Duration;
import java.util.NavigableSet;
import java.util.TreeSet;

/**
 * Which polls need to be made. Polls fall on multiples of the interval, and one can be left out if it would find
 * nothing changed and no limit newly reached, or nobody waiting and no loan to attend to. When a site's own
 * rules and plugins change their minds cannot be foreseen, so they get a poll each minute.
 */
final class Agenda {

    private static final long BUDGET_SECONDS = 60;
    private static final long USER_BUDGET_SECONDS = 3_600;
    private static final long LONGEST_BACK_OFF_SECONDS = 5 * 3_600;
    private static final long ROUND_SECONDS = 60;

    private final long interval;
    private final long patience;
    private final long minRun;
    private final long maxLoan;
    private final boolean makesRounds;

    /** Polls that matter if a job is then waiting. */
    private final NavigableSet<Long> chances = new TreeSet<>();

    /** Polls that matter in any case. */
    private final NavigableSet<Long> duties = new TreeSet<>();

    private long lastPoll = Long.MIN_VALUE;
    private long backingOffUntil = Long.MIN_VALUE;
    private boolean loanJobEnded;

    Agenda(Scenario scenario, boolean makesRounds) {
        FairShareFactory.Timings timings = FairShareFactory.timings(scenario.fairShare());
        this.makesRounds = makesRounds;
        interval = Math.max(1, roundedUp(scenario.pollInterval()));
        patience = roundedUp(timings.patience());
        minRun = roundedUp(timings.minRun());
        maxLoan = roundedUp(timings.maxLoan());
    }

    long next() {
        return Math.min(first(chances), first(duties));
    }

    /** Takes this moment's poll off the agenda, and says whether it has to be made. */
    boolean take(long now, UsageQueue queue) {
        chances.remove(now);
        lastPoll = now;
        if (now < backingOffUntil) {
            chances.add(now + interval);
        }
        if (!queue.unfinished().isEmpty()) {
            planRound(now);
        }
        return duties.remove(now) || queue.anyWaitsForOneHostSince(now - patience);
    }

    /** Whether a borrower or a victim has ended since this was last asked. */
    boolean takeLoanJobEnded() {
        boolean ended = loanJobEnded;
        loanJobEnded = false;
        return ended;
    }

    void submitted(long now) {
        // A new user lowers everybody's guarantee, which may put somebody over theirs.
        chances.add(nextPollFrom(now));
        chances.add(pollFrom(now + patience));
        planRound(now);
    }

    private void planRound(long now) {
        if (makesRounds) {
            duties.add(pollFrom((Math.floorDiv(now, ROUND_SECONDS) + 1) * ROUND_SECONDS));
        }
    }

    void started(long now) {
        chances.add(nextPollFrom(now));
        chances.add(nextPollFrom(now + minRun));
    }

    void ended(ModelJob job, long now) {
        (job.fence == null ? chances : duties).add(pollFrom(now));
        loanJobEnded |= job.fence != null;
    }

    /** The engine counts suspensions by what polls show, so it must see each turn of a loan. */
    void loanMoved(long now) {
        duties.add(now + interval);
    }

    /** What a budget has held back may pass once this decision has left the budget. */
    void decided(Decision decision, long now) {
        if (decision.action() == Action.LEND) {
            duties.add(pollFrom(now + maxLoan));
        } else if (decision.action() == Action.RECALL) {
            duties.add(pollFrom(now + USER_BUDGET_SECONDS));
        } else if (decision.action() == Action.SUSPEND && decision.until() != null) {
            duties.add(pollFrom(decision.until().getEpochSecond()));
        }
        duties.add(pollFrom(now + BUDGET_SECONDS));
        duties.add(now + interval);
    }

    void answered(Outcome outcome, long now) {
        if (outcome.action() == Action.LEND && outcome.status() != Outcome.Status.APPLIED) {
            backingOffUntil = now + LONGEST_BACK_OFF_SECONDS;
        }
    }

    /** What a poll sets off is seen only by the next. */
    private long nextPollFrom(long time) {
        return pollFrom(Math.max(time, lastPoll + 1));
    }

    long pollFrom(long time) {
        return Math.floorDiv(time + interval - 1, interval) * interval;
    }

    private static long first(NavigableSet<Long> times) {
        return times.isEmpty() ? UsageQueue.NEVER : times.first();
    }

    private static long roundedUp(Duration length) {
        return (length.toMillis() + 999) / 1000;
    }
}
