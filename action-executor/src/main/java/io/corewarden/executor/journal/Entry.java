package io.corewarden.executor.journal;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Outcome;
import io.corewarden.bus.decision.Subject;
import java.time.Instant;

/** One fact in the journal. A {@code key} tells decisions apart: see {@link Ledger#keyOf}. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "entry")
@JsonSubTypes({
    @JsonSubTypes.Type(value = Entry.Intent.class, name = "intent"),
    @JsonSubTypes.Type(value = Entry.Finished.class, name = "finished"),
    @JsonSubTypes.Type(value = Entry.Delivered.class, name = "delivered"),
    @JsonSubTypes.Type(value = Entry.Suspension.class, name = "suspension"),
    @JsonSubTypes.Type(value = Entry.SuspensionClosed.class, name = "suspension-closed"),
    @JsonSubTypes.Type(value = Lending.class, name = "loan"),
    @JsonSubTypes.Type(value = Entry.LendingClosed.class, name = "loan-closed")
})
public sealed interface Entry
        permits Entry.Intent,
                Entry.Finished,
                Entry.Delivered,
                Entry.Suspension,
                Entry.SuspensionClosed,
                Lending,
                Entry.LendingClosed {

    /** The scheduler is about to be asked. */
    record Intent(Decision decision, Instant began) implements Entry {}

    /** A decision has its one outcome, which waits for the bus. */
    record Finished(String key, Outcome outcome) implements Entry {}

    /** The bus has taken the outcome of a decision that finished at {@code time}. */
    record Delivered(String key, Instant time) implements Entry {}

    /** A job that we may have suspended, and must not forget. It replaces any earlier entry about the job. */
    record Suspension(String job, String decision, Subject subject, Instant began, Instant until, Phase phase)
            implements Entry {

        /** How far it has come. */
        public enum Phase {
            /** Not confirmed, but the command may yet take effect. */
            ASKED,
            IN_FORCE,
            /** Refused, or ended by another decision; only marks and fences are left. */
            OVER
        }

        public Suspension in(Phase next) {
            return new Suspension(job, decision, subject, began, until, next);
        }

        public Suspension endingAt(Instant end) {
            return new Suspension(job, decision, subject, began, end, phase);
        }
    }

    /** Nothing of the job's suspension is left in the scheduler. */
    record SuspensionClosed(String job) implements Entry {}

    /** Nothing of the loan is left in the scheduler. */
    record LendingClosed(String loan) implements Entry {}
}
