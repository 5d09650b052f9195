package io.corewarden.executor.core;

import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Outcome.Status;
import io.corewarden.bus.state.Job;
import io.corewarden.bus.state.JobState;
import io.corewarden.bus.text.Text;
import io.corewarden.executor.journal.Ledger;
import io.corewarden.executor.notice.Courier;
import io.corewarden.executor.notice.Delivery;
import io.corewarden.executor.notice.Note;
import io.corewarden.executor.notice.Receipt;
import io.corewarden.executor.scheduler.JobStatus;
import io.corewarden.executor.scheduler.RefusedException;
import io.corewarden.executor.scheduler.Scheduler;
import io.corewarden.executor.scheduler.SchedulerException;
import io.corewarden.executor.time.SteadyClock;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;

/**
 * Carries out the decisions that only tell. One that waits for mail or a webhook is an open intent in the journal,
 * so that a crash ends it as failed; it is applied only once somebody who counts was reached.
 */
final class Notices {

    private static final Logger LOG = System.getLogger(Executor.class.getName());
    private static final Set<Action> STOPPING = Set.of(Action.SUSPEND, Action.REQUEUE, Action.TERMINATE);

    /** For what no decision waits on. It outlasts the hour by which mail is rationed. */
    private static final Duration NEWS_LIFE = Duration.ofHours(2);

    private static final Duration ALERT_AGAIN = Duration.ofHours(1);
    private static final int MAX_ALERTS = 50;

    /** {@code preface} opens the outcome if the delivery fails. */
    private record Waiting(Decision decision, Delivery delivery, String preface) {

        Optional<Verdict> verdict() {
            return delivery.receipt().map(this::judge);
        }

        private Verdict judge(Receipt receipt) {
            return receipt.reached()
                    ? Verdict.applied(receipt.detail())
                    : Verdict.failed(preface + " " + receipt.detail());
        }
    }

    private final Courier courier;
    private final Scheduler scheduler;
    private final Rails rails;
    private final Attempts attempts;
    private final Clock clock;
    private final Map<String, Waiting> waiting = new LinkedHashMap<>();
    private int alerted;
    private Instant nextAlert = Instant.MIN;

    Notices(Courier courier, Scheduler scheduler, Rails rails, Attempts attempts, Clock clock) {
        this.courier = courier;
        this.scheduler = scheduler;
        this.rails = rails;
        this.attempts = attempts;
        this.clock = clock;
    }

    /** Empty if a later {@link #settle} gives the verdict. */
    Optional<Verdict> tell(Decision decision) {
        String job = decision.subject().job();
        if (job == null) {
            return tellAdmin(decision);
        }
        Optional<Job> found;
        try {
            found = scheduler.findJob(job).map(JobStatus::job);
        } catch (RefusedException e) {
            return Optional.of(Verdict.skipped(e.getMessage()));
        } catch (SchedulerException e) {
            return Optional.of(Verdict.failed("Nothing was done, since checking first failed: " + e.getMessage()));
        }
        if (found.isEmpty()) {
            return Optional.of(Verdict.skipped("The job has ended."));
        }
        return JobStep.mismatch(decision, found.get())
                .map(Verdict::skipped)
                // Asked again, since the check may have taken as long as the decision had to live.
                .or(() -> rails.stop(decision))
                .or(() -> tellOwner(decision, found.get()));
    }

    boolean isWaiting(Decision decision) {
        return waiting.containsKey(Ledger.keyOf(decision));
    }

    /** Hands over the verdicts that have come in. One that {@code finish} cannot journal is handed over again. */
    void settle(BiConsumer<Decision, Verdict> finish) {
        courier.expire();
        for (Waiting notice : List.copyOf(waiting.values())) {
            notice.verdict().ifPresent(verdict -> {
                finish.accept(notice.decision(), verdict);
                waiting.remove(Ledger.keyOf(notice.decision()));
            });
        }
    }

    /** Tells the owner of a job that was stopped for a breach. */
    void learn(Decision decision, Verdict verdict) {
        if (verdict.status() == Status.APPLIED && STOPPING.contains(decision.action()) && decision.loan() == null) {
            courier.toOwner(
                    Note.ofAction(decision, verdict.detail()), clock.instant().plus(NEWS_LIFE));
        }
    }

    /** Tells the admin of the standing alerts, when there are more than before and then every hour. */
    void raise(List<String> alerts) {
        Instant now = clock.instant();
        boolean again = !now.isBefore(nextAlert) || SteadyClock.wasSetBack(nextAlert, now.plus(ALERT_AGAIN));
        if (alerts.size() > alerted || (!alerts.isEmpty() && again)) {
            nextAlert = now.plus(ALERT_AGAIN);
            for (int i = 0; i < Math.min(alerts.size(), MAX_ALERTS); i++) {
                String id = "alert/" + now.toEpochMilli() + "/" + i;
                courier.toAdmin(Note.alert(id, alerts.get(i), now), nextAlert);
            }
        }
        alerted = alerts.size();
    }

    private Optional<Verdict> tellAdmin(Decision decision) {
        attempts.intend(decision);
        Note note = Note.of(decision);
        LOG.log(
                decision.action() == Action.NOTIFY ? Level.WARNING : Level.INFO,
                Notice.line(note) + " (" + Text.printable(decision.subject().describe(), 255) + ")");
        Delivery delivery = courier.toAdmin(note, Objects.requireNonNull(decision.expires()));
        return delivery.hasWay()
                ? await(new Waiting(decision, delivery, "It is in the server's log, but the admin was not reached."))
                : Optional.of(
                        Verdict.applied("Written to the server's log, since there is no job's output to write to."));
    }

    private Optional<Verdict> tellOwner(Decision decision, Job job) {
        if (job.state() == JobState.OTHER) {
            return Optional.of(Verdict.skipped("The job is starting or ending."));
        }
        attempts.intend(decision);
        Note note = Note.of(decision).ownedBy(job.user());
        Optional<String> unwritten = writeToOutput(job, note);
        Delivery delivery = courier.toOwner(note, Objects.requireNonNull(decision.expires()));
        return unwritten.isEmpty()
                ? Optional.of(Verdict.applied("Sent to the job's output."))
                : await(new Waiting(
                        decision,
                        delivery,
                        "The owner was not reached. The job's output: "
                                + unwritten.get().replaceFirst("\\.?$", ".")));
    }

    /** Why not, if it was not written. No scheduler shows a notice, so its word is all there is. */
    private Optional<String> writeToOutput(Job job, Note note) {
        if (!courier.writesJobOutput()) {
            return Optional.of("notices.job-output is off");
        }
        if (job.state() != JobState.RUNNING) {
            return Optional.of("the job is " + job.state().label() + ", and only a running one can be written to");
        }
        try {
            scheduler.tell(job, Notice.line(note));
            return Optional.empty();
        } catch (SchedulerException e) {
            return Optional.of(Text.printable(String.valueOf(e.getMessage()), 300));
        }
    }

    private Optional<Verdict> await(Waiting notice) {
        Optional<Verdict> verdict = notice.verdict();
        if (verdict.isEmpty()) {
            waiting.put(Ledger.keyOf(notice.decision()), notice);
        }
        return verdict;
    }
}
