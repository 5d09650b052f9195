package io.corewarden.executor.journal;

import io.corewarden.bus.decision.Loan;
import io.corewarden.bus.decision.Outcome.Status;
import io.corewarden.bus.decision.Subject;
import io.corewarden.executor.time.SteadyClock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A loan that may have left something in the scheduler. It replaces any earlier entry about the loan.
 *
 * @param decision the id of the decision to lend; null if only the scheduler's marks showed the loan
 * @param borrower has a run once it has started
 * @param stopped the jobs that the loan may have suspended, and has yet to see run or end
 * @param setback why it is being undone
 * @param recall the id of the decision that recalled it
 * @param unconfirmed the jobs that the scheduler was asked to suspend, and has not been seen to; null for none
 */
public record Lending(
        Loan terms,
        @Nullable String decision,
        Subject borrower,
        Instant opened,
        Instant startBy,
        Stage stage,
        List<String> stopped,
        @Nullable Setback setback,
        @Nullable String recall,
        @Nullable List<String> unconfirmed)
        implements Entry {

    /** What is being done. Each is journalled before its commands run. */
    public enum Stage {
        FENCING,
        STOPPING,
        ADMITTING,
        WAITING,
        SHUTTING,
        RUNNING,
        RECALLING,
        RECALLED,
        RETURNING,
        CLEARING;

        /** Whether it is still trying to start the borrower. */
        public boolean opens() {
            return compareTo(SHUTTING) < 0;
        }
    }

    /** The outcome that the decision gets unless the borrower starts after all. */
    public record Setback(Status status, String why) {}

    public Lending {
        stopped = List.copyOf(stopped);
        unconfirmed = unconfirmed == null || unconfirmed.isEmpty() ? null : List.copyOf(unconfirmed);
    }

    public boolean doubts(String job) {
        return unconfirmed != null && unconfirmed.contains(job);
    }

    public Lending doubting(String job, boolean inDoubt) {
        List<String> jobs = new ArrayList<>(unconfirmed == null ? List.of() : unconfirmed);
        jobs.remove(job);
        if (inDoubt) {
            jobs.add(job);
        }
        return new Lending(terms, decision, borrower, opened, startBy, stage, stopped, setback, recall, jobs);
    }

    public boolean isTooLateToStart(Instant now) {
        return !now.isBefore(startBy) || SteadyClock.wasSetBack(opened, now);
    }

    public Lending at(Stage next) {
        return new Lending(terms, decision, borrower, opened, startBy, next, stopped, setback, recall, unconfirmed);
    }

    public Lending withStopped(List<String> jobs) {
        return new Lending(terms, decision, borrower, opened, startBy, stage, jobs, setback, recall, unconfirmed);
    }

    public Lending undone(Status status, String why) {
        Setback cause = new Setback(status, why);
        return new Lending(
                terms, decision, borrower, opened, startBy, Stage.SHUTTING, stopped, cause, recall, unconfirmed);
    }

    public Lending startedAs(Subject run) {
        return new Lending(terms, decision, run, opened, startBy, Stage.RUNNING, stopped, null, recall, unconfirmed);
    }

    public Lending recalledBy(@Nullable String id) {
        return new Lending(
                terms, decision, borrower, opened, startBy, Stage.RECALLING, stopped, setback, id, unconfirmed);
    }
}
