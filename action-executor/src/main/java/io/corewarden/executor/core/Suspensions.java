package io.corewarden.executor.core;

import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Outcome.Status;
import io.corewarden.bus.decision.Subject;
import io.corewarden.bus.state.Job;
import io.corewarden.bus.text.Text;
import io.corewarden.executor.journal.Entry.Intent;
import io.corewarden.executor.journal.Entry.Suspension;
import io.corewarden.executor.journal.Entry.Suspension.Phase;
import io.corewarden.executor.journal.Entry.SuspensionClosed;
import io.corewarden.executor.journal.Ledger;
import io.corewarden.executor.scheduler.Scheduler;
import io.corewarden.executor.scheduler.SchedulerException;
import io.corewarden.executor.time.Doubt;
import io.corewarden.executor.time.SteadyClock;
import java.io.UncheckedIOException;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Sees every suspension to its end: the job resumed unless somebody else took it over, and the marks and fences gone. */
final class Suspensions {

    /** How often a suspension is looked at before its end, so that a cancelled job does not keep its nodes fenced. */
    static final Duration CHECK = Duration.ofSeconds(30);

    static final Duration RETRY = Duration.ofSeconds(10);

    static final int FAILURES_BEFORE_ALERT = 3;

    private static final int FAILURES_BETWEEN_ALERTS = 60;
    private static final int FAILURES_BEFORE_TIDY_WARNING = 12;
    private static final Logger LOG = System.getLogger(Executor.class.getName());

    /** Not journalled: after a restart everything is looked at anyway. */
    private record Watch(
            Instant next, int failures, @Nullable String alert) {}

    private static final Watch UNSEEN = new Watch(Instant.MIN, 0, null);

    private final Scheduler scheduler;
    private final Ledger ledger;
    private final Outcomes outcomes;
    private final Ending ending;
    private final Clock clock;
    private final Clock timer;
    private final Duration longest;
    private final Map<String, Watch> watches = new ConcurrentHashMap<>();
    private final Map<String, Doubt> doubts = new HashMap<>();
    private boolean allAreDue;

    Suspensions(
            Scheduler scheduler, Ledger ledger, Outcomes outcomes, ReadBack readBack, Clock clock, Duration longest) {
        this.scheduler = scheduler;
        this.ledger = ledger;
        this.outcomes = outcomes;
        this.timer = new SteadyClock(clock);
        this.ending = new Ending(scheduler, readBack, timer);
        this.clock = clock;
        this.longest = longest;
    }

    Duration longest() {
        return longest;
    }

    Optional<Instant> endOf(String job) {
        return ledger.suspensionOf(job).map(Suspension::until);
    }

    List<String> alerts() {
        return watches.values().stream()
                .flatMap(watch -> Optional.ofNullable(watch.alert()).stream())
                .sorted()
                .toList();
    }

    /** From now on every suspension is due, whatever its end. */
    void endAll() {
        allAreDue = true;
    }

    /** Journals a suspension before it is asked for, and gives its end. */
    Instant begin(Decision decision, String job, Instant wanted) {
        ledger.suspensionOf(job)
                .filter(earlier -> earlier.phase() == Phase.IN_FORCE)
                .ifPresent(earlier -> report(earlier, Verdict.skipped("The job was no longer suspended.")));
        Instant now = clock.instant();
        Instant end = earliest(wanted, now.plus(longest));
        change(new Suspension(job, decision.id(), decision.subject(), now, end, Phase.ASKED));
        return end;
    }

    void refused(Decision decision) {
        about(decision).ifPresent(suspension -> change(suspension.in(Phase.OVER)));
    }

    /** Takes on a suspension that only the scheduler's marks show, and ends it. */
    void adopt(Job job) {
        Instant now = clock.instant();
        Subject subject =
                new Subject(job.id(), job.run() == null ? null : job.run().id(), job.user(), null);
        change(new Suspension(
                job.id(), "found/" + job.id() + "/" + now.getEpochSecond(), subject, now, now, Phase.IN_FORCE));
    }

    /** Notes what a decision's verdict means for a suspension of the same job. */
    void learn(Decision decision, Verdict verdict) {
        about(decision).ifPresent(suspension -> {
            Action action = decision.action();
            boolean applied = verdict.status() == Status.APPLIED;
            if (applied && action == Action.SUSPEND) {
                change(suspension.in(Phase.IN_FORCE));
            } else if (applied && (action == Action.RESUME || action == Action.REQUEUE || action == Action.TERMINATE)) {
                change(suspension.in(Phase.OVER));
            } else if (verdict.status() == Status.FAILED && action == Action.RESUME) {
                change(suspension.endingAt(clock.instant()));
            }
        });
    }

    /** Ends all that are due, and checks at most one other, so that checking delays no decision by much. */
    void tick() {
        UncheckedIOException unwritten = null;
        boolean checked = false;
        for (Suspension suspension : ledger.suspensions()) {
            boolean due = isDue(suspension);
            if (timer.instant().isBefore(watchOf(suspension).next())
                    || awaitsVerdict(suspension, due)
                    || (checked && !due)) {
                continue;
            }
            checked |= !due;
            try {
                review(suspension, due);
            } catch (UncheckedIOException e) {
                // A full disk must not keep the other jobs suspended.
                unwritten = e;
            }
        }
        if (unwritten != null) {
            throw unwritten;
        }
    }

    private void review(Suspension suspension, boolean due) {
        Watch before = watchOf(suspension);
        Instant now = timer.instant();
        Instant itsEnd = now.plus(Duration.between(clock.instant(), suspension.until()));
        Instant next = due ? now.plus(RETRY) : earliest(now.plus(CHECK), itsEnd);
        Doubt doubt = doubts.computeIfAbsent(suspension.job(), job -> new Doubt());
        watches.put(suspension.job(), new Watch(next, before.failures(), before.alert()));
        Optional<Verdict> end;
        try {
            end = ending.of(suspension, due, before.failures() > 0, doubt);
        } catch (SchedulerException e) {
            doubt.lookFailed();
            if (due) {
                failed(suspension, before.failures() + 1, e.getMessage());
            }
            return;
        }
        end.ifPresent(verdict -> close(suspension, verdict));
    }

    private void close(Suspension suspension, Verdict verdict) {
        String job = suspension.job();
        if (watchOf(suspension).alert() != null) {
            LOG.log(Level.INFO, describe(suspension) + " no longer waits to be resumed. " + verdict.detail());
        }
        // The scheduler is tidied before the journal is written, since that may fail.
        int tries = 1 + (suspension.phase() == Phase.OVER ? watchOf(suspension).failures() : 0);
        boolean tidy = tidy(suspension, tries);
        watches.put(job, new Watch(timer.instant().plus(RETRY), tries, null));
        if (suspension.phase() == Phase.IN_FORCE || verdict.status() == Status.APPLIED) {
            report(suspension, verdict);
        }
        if (tidy) {
            ledger.write(new SuspensionClosed(job));
            watches.remove(job);
            doubts.remove(job);
        } else if (suspension.phase() != Phase.OVER) {
            ledger.write(suspension.in(Phase.OVER));
        }
    }

    /** The first tries often fail only because the job is still ending. */
    private boolean tidy(Suspension suspension, int tries) {
        try {
            scheduler.unmark(suspension.job());
            scheduler.unfence();
            return true;
        } catch (SchedulerException e) {
            LOG.log(
                    tries % FAILURES_BETWEEN_ALERTS == FAILURES_BEFORE_TIDY_WARNING ? Level.WARNING : Level.DEBUG,
                    describe(suspension) + " may have left a mark or a fence. Trying on: " + e.getMessage());
            return false;
        }
    }

    private void failed(Suspension suspension, int failures, String why) {
        boolean alarming = failures >= FAILURES_BEFORE_ALERT && suspension.phase() != Phase.OVER;
        String alert = describe(suspension) + " is due to be resumed, and " + failures
                + " tries have failed. The executor keeps trying. Last: " + why;
        watches.put(suspension.job(), new Watch(timer.instant().plus(RETRY), failures, alarming ? alert : null));
        if (alarming && (failures - FAILURES_BEFORE_ALERT) % FAILURES_BETWEEN_ALERTS == 0) {
            LOG.log(Level.ERROR, alert);
            report(suspension, Verdict.failed(alert));
        }
    }

    private void report(Suspension suspension, Verdict verdict) {
        String id = suspension.decision() + "/end";
        String key = "end " + suspension.decision();
        if (!ledger.knows(key)) {
            outcomes.add(key, verdict.on(id, Action.RESUME, suspension.subject(), clock.instant()));
        }
    }

    /** One that was never confirmed is undone at once: its decision was reported as not applied. */
    private boolean isDue(Suspension suspension) {
        return allAreDue || suspension.phase() != Phase.IN_FORCE || hasRunOut(suspension);
    }

    private boolean hasRunOut(Suspension suspension) {
        Instant now = clock.instant();
        return !now.isBefore(suspension.until()) || SteadyClock.wasSetBack(suspension.began(), now);
    }

    /**
     * An open intent about the job will say what became of it. Only the suspension's own may delay its undoing, and not
     * past its end: on a full disk that verdict never comes.
     */
    private boolean awaitsVerdict(Suspension suspension, boolean due) {
        return !allAreDue
                && !hasRunOut(suspension)
                && ledger.intents().stream()
                        .map(Intent::decision)
                        .filter(open -> !open.action().onlyTells())
                        .anyMatch(open -> due
                                ? suspension.phase() == Phase.ASKED && open.id().equals(suspension.decision())
                                : suspension.job().equals(open.subject().job()));
    }

    private Optional<Suspension> about(Decision decision) {
        return Optional.ofNullable(decision.subject().job()).flatMap(ledger::suspensionOf);
    }

    private void change(Suspension suspension) {
        ledger.write(suspension);
        watches.remove(suspension.job());
        doubts.remove(suspension.job());
    }

    private Watch watchOf(Suspension suspension) {
        return watches.getOrDefault(suspension.job(), UNSEEN);
    }

    private static String describe(Suspension suspension) {
        return "The suspended " + Text.printable(suspension.subject().describe(), 255);
    }

    private static Instant earliest(Instant one, Instant other) {
        return one.isBefore(other) ? one : other;
    }
}
