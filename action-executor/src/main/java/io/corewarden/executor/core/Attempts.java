package io.corewarden.executor.core;

import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.text.Text;
import io.corewarden.executor.core.Step.Command;
import io.corewarden.executor.core.Step.Plan;
import io.corewarden.executor.core.Step.Progress;
import io.corewarden.executor.core.Step.Skip;
import io.corewarden.executor.journal.Entry.Intent;
import io.corewarden.executor.journal.Ledger;
import io.corewarden.executor.scheduler.RefusedException;
import io.corewarden.executor.scheduler.SchedulerException;
import io.corewarden.executor.time.SteadyClock;
import java.time.Clock;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;

/**
 * Takes a step through check, intent, command and read-back. Where the scheduler cannot yet say what came of it,
 * there is no verdict, and the intent stays in the journal for {@link #followUp}.
 */
record Attempts(Rails rails, Ledger ledger, Suspensions suspensions, ReadBack readBack, Clock clock) {

    /** How long an action may stay unconfirmed before it counts as failed. */
    static final Duration PATIENCE = Duration.ofMinutes(5);

    private static final Verdict OVERTAKEN = Verdict.skipped("It ended by itself first.");

    Optional<Verdict> attempt(Decision decision, Step step) {
        if (decision.action().undoes()) {
            // Owed even if the scheduler cannot be reached now.
            intend(decision);
        }
        Plan plan;
        try {
            plan = step.plan();
        } catch (RefusedException e) {
            return Optional.of(Verdict.skipped(e.getMessage()));
        } catch (SchedulerException e) {
            return decision.action().undoes()
                    ? Optional.empty()
                    : Optional.of(Verdict.failed("Nothing was done, since checking first failed: " + e.getMessage()));
        }
        if (plan instanceof Skip skip) {
            return Optional.of(Verdict.skipped(skip.why()));
        }
        intend(decision);
        // Asked again, since the check may have taken as long as the decision had to live.
        return rails.stop(decision).or(() -> issue(decision, step, (Command) plan));
    }

    /**
     * Settles an open intent.
     *
     * @param mayRepeat whether to issue the command if it shows no effect; not if later decisions may have come between
     */
    Optional<Verdict> followUp(Intent intent, Step step, boolean mayRepeat) {
        Decision decision = intent.decision();
        String doubt;
        try {
            Progress progress = step.progress();
            if (progress == Progress.NOT_DONE && (mayRepeat || decision.action().undoes())) {
                return rails.stop(decision).or(() -> attempt(decision, step));
            }
            if (progress != Progress.UNDER_WAY) {
                return judge(step, progress, "The scheduler shows no effect of the command.");
            }
            doubt = "the job is still between two states.";
        } catch (RefusedException e) {
            return Optional.of(Verdict.skipped(e.getMessage()));
        } catch (SchedulerException e) {
            doubt = e.getMessage();
        }
        boolean patient = decision.action().undoes()
                || (clock.instant().isBefore(intent.began().plus(PATIENCE))
                        && !SteadyClock.wasSetBack(intent.began(), clock.instant()));
        return patient ? Optional.empty() : Optional.of(Verdict.failed("It could not be confirmed: " + doubt));
    }

    private Optional<Verdict> issue(Decision decision, Step step, Command command) {
        String trouble = null;
        try {
            command.issue();
        } catch (RefusedException e) {
            if (decision.action() == Action.SUSPEND) {
                suspensions.refused(decision);
            }
            return Optional.of(Verdict.failed(e.getMessage()));
        } catch (SchedulerException e) {
            trouble = e.getMessage();
        }
        try {
            return judge(
                    step,
                    readBack.await(step::progress),
                    trouble == null ? "The scheduler accepted the command, but shows no effect." : trouble);
        } catch (SchedulerException e) {
            return Optional.empty();
        }
    }

    private static Optional<Verdict> judge(Step step, Progress progress, String failure) {
        return switch (progress) {
            case DONE -> Optional.of(Verdict.applied(step.success()));
            case NOT_DONE -> Optional.of(Verdict.failed(failure));
            case OVERTAKEN -> Optional.of(OVERTAKEN);
            case UNDER_WAY -> Optional.empty();
        };
    }

    void intend(Decision d) {
        if (!ledger.knows(Ledger.keyOf(d))) {
            // Without what only explains, which can be large.
            Decision brief = new Decision(
                    d.id(),
                    d.time(),
                    d.expires(),
                    "",
                    d.action(),
                    d.mode(),
                    d.subject(),
                    "",
                    Text.printable(d.reason(), 500),
                    Map.of(),
                    null,
                    null,
                    d.until(),
                    null,
                    d.cpus());
            ledger.write(new Intent(brief, clock.instant()));
        }
    }
}
