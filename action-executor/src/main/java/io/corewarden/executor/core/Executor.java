package io.corewarden.executor.core;

import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Outcome;
import io.corewarden.bus.state.OpenLoan;
import io.corewarden.executor.ExecutorSettings;
import io.corewarden.executor.journal.Entry.Intent;
import io.corewarden.executor.journal.Entry.Suspension;
import io.corewarden.executor.journal.Journal;
import io.corewarden.executor.journal.Ledger;
import io.corewarden.executor.loan.Loans;
import io.corewarden.executor.notice.Courier;
import io.corewarden.executor.scheduler.Listing;
import io.corewarden.executor.scheduler.Scheduler;
import io.corewarden.executor.scheduler.SchedulerException;
import io.corewarden.executor.time.SteadyClock;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Carries out decisions, each once and with one outcome, and ends suspensions and loans on time.
 *
 * <p>Call {@link #apply}, {@link #tick} and {@link #nextDue} from one thread; the rest are safe from any. The first two return the
 * outcomes they produced, which also wait in the {@link #outbox} until {@link #delivered}. Any unchecked exception
 * from the scheduler or the journal passes through, as a crash would; a new executor on the same journal carries on.
 */
public final class Executor {

    private static final Duration FOLLOW_UP = Duration.ofSeconds(5);
    private static final Verdict CUT_SHORT =
            Verdict.failed("The executor stopped while sending it, so it may not have arrived.");

    private final Scheduler scheduler;
    private final Clock clock;
    private final Clock timer;
    private final Ledger ledger;
    private final Rails rails;
    private final Outcomes outcomes;
    private final Suspensions suspensions;
    private final Attempts attempts;
    private final Notices notices;
    private final Loans loans;
    private final Sweeper sweeper;
    private boolean recovered;
    private Instant nextFollowUp = Instant.MIN;

    /** An executor that never refuses to enforce. */
    public Executor(ExecutorSettings settings, Scheduler scheduler, Journal journal, Clock clock, Sleeper sleeper) {
        this(settings, scheduler, journal, clock, sleeper, Optional::empty);
    }

    /** While {@code refusal} gives a reason, every decision that does not undo is skipped with it. */
    public Executor(
            ExecutorSettings settings,
            Scheduler scheduler,
            Journal journal,
            Clock clock,
            Sleeper sleeper,
            Supplier<Optional<String>> refusal) {
        this(settings, scheduler, journal, clock, sleeper, refusal, Courier.NONE);
    }

    /** Notices also go to the {@code courier}, whose routes the caller must serve on other threads. */
    public Executor(
            ExecutorSettings settings,
            Scheduler scheduler,
            Journal journal,
            Clock clock,
            Sleeper sleeper,
            Supplier<Optional<String>> refusal,
            Courier courier) {
        ReadBack readBack = new ReadBack(sleeper);
        this.scheduler = scheduler;
        this.clock = clock;
        this.timer = new SteadyClock(clock);
        this.ledger = new Ledger(journal, clock);
        this.rails = new Rails(settings.allowedActions(), refusal, clock);
        this.outcomes = new Outcomes(ledger);
        this.suspensions = new Suspensions(scheduler, ledger, outcomes, readBack, clock, settings.maxSuspension());
        this.attempts = new Attempts(rails, ledger, suspensions, readBack, clock);
        this.notices = new Notices(courier, scheduler, rails, attempts, clock);
        this.loans = new Loans(scheduler, ledger, outcomes::add, refusal, clock);
        this.sweeper = new Sweeper(scheduler, ledger, suspensions, loans, clock);
    }

    /** A repeat gives no outcome. If the scheduler cannot yet confirm the action, a later tick gives it. */
    public List<Outcome> apply(Decision decision) {
        if (!recovered) {
            followUp();
        }
        if (!ledger.knows(Ledger.keyOf(decision))) {
            rails.stop(decision).or(() -> carryOut(decision)).ifPresent(verdict -> finish(decision, verdict));
        }
        return outcomes.take();
    }

    /** Does what is due. Call it at the start and then about once a second; it is cheap when nothing is. */
    public List<Outcome> tick() {
        try {
            loans.tick();
            if (!timer.instant().isBefore(nextFollowUp)) {
                followUp();
            }
            sweeper.tick();
        } finally {
            // Before the journal is touched again: the admin must hear even if the disk is full.
            notices.raise(alerts());
            suspensions.tick();
        }
        notices.settle(this::finish);
        return outcomes.take();
    }

    /**
     * For a caller whose clock jumps: when a loan next needs a {@link #tick}. Empty if none does before a {@link #poll}
     * shows a change, so ask again after each.
     */
    public Optional<Instant> nextDue() {
        return loans.nextDue();
    }

    /** The scheduler's listing with the open loans. Poll through this: it is also how loans are watched. */
    public Listing poll() throws SchedulerException {
        return loans.poll();
    }

    /** Whether a loan has moved on since this was last asked, so that a poll should follow soon. */
    public boolean takeLoanChange() {
        return loans.takeChange();
    }

    public List<OpenLoan> openLoans() {
        return loans.open();
    }

    /** The outcomes that the bus has not taken, oldest first. */
    public List<Outcome> outbox() {
        return ledger.outbox();
    }

    public void delivered(List<Outcome> taken) {
        taken.forEach(ledger::delivered);
    }

    /** How many decisions are under way or have their outcome in the outbox. */
    public int backlog() {
        return ledger.backlog();
    }

    /** How many jobs are suspended by us, or not yet tidied up after it. */
    public int openSuspensions() {
        return ledger.suspensions().size();
    }

    /** When the oldest suspension or loan that is still open began. */
    public Optional<Instant> suspendingSince() {
        return Stream.concat(
                        ledger.suspensions().stream()
                                .filter(suspension -> suspension.phase() != Suspension.Phase.OVER)
                                .map(Suspension::began),
                        loans.open().stream().map(OpenLoan::opened))
                .min(Comparator.naturalOrder());
    }

    /** A sentence for each job that should have been resumed and could not be, and each loan that is stuck. */
    public List<String> alerts() {
        return Stream.concat(suspensions.alerts().stream(), loans.alerts().stream())
                .toList();
    }

    private Optional<Verdict> carryOut(Decision decision) {
        if (decision.action().onlyTells()) {
            return notices.tell(decision);
        }
        if (loans.take(decision)) {
            return Optional.empty();
        }
        Optional<Step> step = stepFor(decision);
        if (step.isPresent()) {
            return attempts.attempt(decision, step.get());
        }
        String lacking = switch (decision.action()) {
            case DRAIN_NODE -> "node";
            case SET_NODE_CPUS -> "node, or no count of CPUs";
            default -> "job";
        };
        return Optional.of(Verdict.skipped("The decision names no " + lacking + "."));
    }

    private Optional<Step> stepFor(Decision decision) {
        Optional<String> node = Optional.ofNullable(decision.subject().node());
        return switch (decision.action()) {
            case DRAIN_NODE -> node.map(name -> new DrainStep(decision, name, scheduler));
            case SET_NODE_CPUS ->
                node.flatMap(name -> Optional.ofNullable(decision.cpus())
                        .map(cpus -> new ResizeStep(name, cpus, scheduler, loans.open())));
            default ->
                Optional.ofNullable(decision.subject().job())
                        .map(job -> new JobStep(decision, job, scheduler, suspensions, clock));
        };
    }

    private void followUp() {
        // Only straight after a restart is it certain that no later decision has been carried out.
        boolean mayRepeat = !recovered;
        recovered = true;
        try {
            for (Intent intent : ledger.intents()) {
                verdictOn(intent, mayRepeat).ifPresent(verdict -> finish(intent.decision(), verdict));
            }
        } finally {
            nextFollowUp = timer.instant().plus(FOLLOW_UP);
        }
    }

    private Optional<Verdict> verdictOn(Intent intent, boolean mayRepeat) {
        Decision decision = intent.decision();
        if (decision.action().onlyTells()) {
            return notices.isWaiting(decision) ? Optional.empty() : Optional.of(CUT_SHORT);
        }
        return stepFor(decision).flatMap(step -> attempts.followUp(intent, step, mayRepeat));
    }

    private void finish(Decision decision, Verdict verdict) {
        suspensions.learn(decision, verdict);
        Action action = decision.action();
        outcomes.add(Ledger.keyOf(decision), verdict.on(decision.id(), action, decision.subject(), clock.instant()));
        notices.learn(decision, verdict);
        if (action == Action.RESUME && verdict.status() == Outcome.Status.APPLIED) {
            // Tidying up can put back a hold that the resume lifted, and the next decision may be its release.
            suspensions.tick();
        }
        // A mark that outlived our hold would make an admin's later hold look like ours.
        boolean markIsStale = (action == Action.RELEASE && verdict.status() == Outcome.Status.APPLIED)
                || (action == Action.HOLD && verdict.status() == Outcome.Status.FAILED);
        if (markIsStale && decision.subject().job() != null) {
            sweeper.tidy(decision.subject().job());
        }
    }
}
