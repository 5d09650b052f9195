package io.corewarden.engine.loan;

import static java.util.Objects.requireNonNull;

import io.corewarden.api.FailedLoan;
import io.corewarden.bus.decision.Mode;
import io.corewarden.bus.decision.Outcome;
import io.corewarden.bus.decision.Subject;
import io.corewarden.bus.engine.Refusal;
import io.corewarden.bus.state.OpenLoan;
import io.corewarden.engine.rails.Refusals;
import io.corewarden.engine.settings.EngineSettings;
import io.corewarden.engine.state.Table;
import io.corewarden.engine.state.Times;
import io.corewarden.engine.view.History;
import io.corewarden.engine.view.SchedulerState;
import io.corewarden.engine.view.Suspensions;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Every loan from its decision to its end, and the failures that later ones must back off from. */
public final class LoanBook {

    /** The executor answers every decision, so one unanswered this long after its time was lost. */
    private static final Duration LOST_AFTER = Duration.ofMinutes(10);

    private static final Duration FIRST_RETRY = Duration.ofMinutes(1);
    private static final Duration KEEP_SETBACKS = Duration.ofDays(1);
    private static final int USER_DOUBLINGS = 4;
    private static final int JOB_DOUBLINGS = 8;
    private static final int ERRAND_DOUBLINGS = 6;

    private final Table<Booking> bookings = new Table<>("loan", Booking.class);
    private final Table<Setback> setbacks = new Table<>("setback", Setback.class);
    private final Table<Errand> errands = new Table<>("errand", Errand.class);
    private final SchedulerState scheduler;
    private final Suspensions suspensions;
    private final Function<String, Optional<Outcome>> outcomes;

    public LoanBook(SchedulerState scheduler, Suspensions suspensions, Function<String, Optional<Outcome>> outcomes) {
        this.scheduler = scheduler;
        this.suspensions = suspensions;
        this.outcomes = outcomes;
    }

    public List<Table<?>> tables() {
        return List.of(bookings, setbacks, errands);
    }

    /** Catches up with outcomes, and with a listing that can be believed. */
    public void followUp(EngineSettings settings, Refusals refusals, Instant now) {
        for (Booking booking : bookings.rows()) {
            String id = booking.terms().id();
            if (booking.mode() == Mode.OBSERVE) {
                if (!isWaiting(booking.borrower()) || !isObserving(settings, booking.policy())) {
                    bookings.remove(id);
                }
            } else if (!booking.settled()) {
                settle(booking, refusals, now);
            } else if (scheduler.loan(id).isEmpty()) {
                bookings.remove(id);
            }
        }
        setbacks.removeIf(setback ->
                setback.time().plus(KEEP_SETBACKS).isBefore(now) || Times.isFromTheFuture(setback.time(), now));
        errands.removeIf(errand -> scheduler.loan(errand.loan()).isEmpty());
    }

    private void settle(Booking booking, Refusals refusals, Instant now) {
        Outcome outcome = outcomes.apply(booking.decision()).orElse(null);
        if (outcome == null) {
            awaitOutcome(booking, refusals, now);
        } else if (scheduler.polledAfter(outcome.time())) {
            if (outcome.status() == Outcome.Status.APPLIED) {
                succeed(booking, now);
            } else {
                fail(booking, outcome.status().label() + ": " + outcome.detail(), refusals, now);
            }
        }
    }

    /** The outcome follows the undoing, which can take hours if other jobs got in. The back-off cannot wait for it. */
    private void awaitOutcome(Booking booking, Refusals refusals, Instant now) {
        OpenLoan open = scheduler.loan(booking.terms().id()).orElse(null);
        if (open == null) {
            if (now.isAfter(booking.until().plus(LOST_AFTER)) || Times.isFromTheFuture(booking.decided(), now)) {
                fail(booking, "was never answered", refusals, now);
            }
        } else if (open.phase() == OpenLoan.Phase.RETURNING
                && isWaiting(booking.borrower())
                && setbacks.get(booking.terms().id()).isEmpty()) {
            setBack(booking, "is being undone", refusals, now);
        }
    }

    private void succeed(Booking booking, Instant now) {
        for (Subject victim : booking.terms().victims()) {
            suspensions.happened(requireNonNull(victim.job()), requireNonNull(victim.run()), booking.decided(), now);
        }
        if (scheduler.loan(booking.terms().id()).isPresent()) {
            bookings.put(booking.terms().id(), booking.asSettled());
        } else {
            bookings.remove(booking.terms().id());
        }
    }

    private void fail(Booking booking, String how, Refusals refusals, Instant now) {
        bookings.remove(booking.terms().id());
        setBack(booking, how, refusals, now);
    }

    private void setBack(Booking booking, String how, Refusals refusals, Instant now) {
        Subject borrower = booking.borrower();
        refusals.note(now, booking.policy(), borrower, Refusal.Rail.NOT_APPLIED, "lend " + how);
        setbacks.put(
                booking.terms().id(),
                new Setback(
                        requireNonNull(borrower.job()),
                        requireNonNull(borrower.user()),
                        booking.terms().node(),
                        now));
    }

    private boolean isWaiting(Subject borrower) {
        return Optional.ofNullable(borrower.job())
                .flatMap(scheduler::job)
                .filter(job -> job.run() == null)
                .isPresent();
    }

    private static boolean isObserving(EngineSettings settings, String name) {
        return settings.policies().stream()
                .anyMatch(policy -> policy.name().equals(name) && policy.mode() == Mode.OBSERVE);
    }

    /** The executor's loans, and those decided that it does not show. */
    public List<History.Lent> loans() {
        List<History.Lent> loans = new ArrayList<>();
        for (OpenLoan open : scheduler.loans()) {
            loans.add(new History.Lent(
                    open,
                    bookings.get(open.terms().id()).map(Booking::memoryBytes).orElse(0L)));
        }
        for (Booking booking : bookings.rows()) {
            if (scheduler.loan(booking.terms().id()).isEmpty()) {
                OpenLoan planned =
                        new OpenLoan(booking.terms(), booking.borrower(), booking.decided(), OpenLoan.Phase.OPENING);
                loans.add(new History.Lent(planned, booking.memoryBytes()));
            }
        }
        return loans;
    }

    public List<FailedLoan> failedLoans() {
        return List.copyOf(setbacks.rows());
    }

    void add(Booking booking) {
        bookings.put(booking.terms().id(), booking);
    }

    /** The ids of other policies' dry runs. They change nothing, so they must not stand in this one's way. */
    public Set<String> hiddenFrom(String policy) {
        return bookings.rows().stream()
                .filter(booking ->
                        booking.mode() == Mode.OBSERVE && !booking.policy().equals(policy))
                .map(booking -> booking.terms().id())
                .collect(Collectors.toSet());
    }

    /** Whether any of these jobs is the borrower or a victim of a loan that the policy must heed. */
    boolean involvesAny(Set<String> jobs, String policy) {
        Set<String> hidden = hiddenFrom(policy);
        for (History.Lent lent : loans()) {
            if (hidden.contains(lent.loan().terms().id())) {
                continue;
            }
            if (jobs.contains(lent.loan().borrower().job())
                    || lent.loan().terms().victims().stream().anyMatch(victim -> jobs.contains(victim.job()))) {
                return true;
            }
        }
        return false;
    }

    /** The owner rests too, or their next job would fail the same way at once; but less, since it may well not. */
    Instant nextTry(Subject borrower) {
        Instant job = restEnds(setback -> setback.job().equals(borrower.job()), JOB_DOUBLINGS);
        Instant user = restEnds(setback -> setback.user().equals(borrower.user()), USER_DOUBLINGS);
        return job.isAfter(user) ? job : user;
    }

    private Instant restEnds(Predicate<Setback> counted, int maxDoublings) {
        List<Instant> times =
                setbacks.rows().stream().filter(counted).map(Setback::time).toList();
        return times.isEmpty() ? Instant.MIN : Collections.max(times).plus(backOff(times.size(), maxDoublings));
    }

    /** Which try at an errand is due now, counting from 1; empty if none is. */
    OptionalInt dueTry(String errand, boolean onlyOnce, Instant now) {
        Errand last = errands.get(errand).orElse(null);
        if (last == null) {
            return OptionalInt.of(1);
        }
        Instant rested = Times.isFromTheFuture(last.time(), now)
                ? Instant.MIN
                : last.time().plus(backOff(last.tries(), ERRAND_DOUBLINGS));
        boolean due = outcomes.apply(last.decision())
                .map(outcome -> scheduler.polledAfter(outcome.time()) && (!onlyOnce || miscarried(outcome)))
                .orElseGet(() -> !onlyOnce && now.isAfter(rested.plus(LOST_AFTER)));
        return due && !now.isBefore(rested) ? OptionalInt.of(last.tries() + 1) : OptionalInt.empty();
    }

    void tried(String key, Errand errand) {
        errands.put(key, errand);
    }

    private static boolean miscarried(Outcome outcome) {
        return outcome.status() == Outcome.Status.FAILED || outcome.status() == Outcome.Status.EXPIRED;
    }

    private static Duration backOff(int failures, int maxDoublings) {
        return FIRST_RETRY.multipliedBy(1L << Math.min(failures - 1, maxDoublings));
    }
}
