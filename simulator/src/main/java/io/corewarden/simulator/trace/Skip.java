package io.corewarden.simulator.trace;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** Why a row of a history is not replayed. */
public enum Skip {
    NOT_A_JOB("a job step, a parallel task or an event, and not a job"),
    NEVER_RAN("the job never started, or ran for no time"),
    UNFINISHED("the job had not ended"),
    REPEATED("the same job as an earlier row"),
    TOO_WIDE("the job needs more CPUs than the simulated cluster has"),
    UNREADABLE("unreadable");

    private final String meaning;

    Skip(String meaning) {
        this.meaning = meaning;
    }

    public String meaning() {
        return meaning;
    }

    @JsonValue
    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
