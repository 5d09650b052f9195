package io.corewarden.executor.core;

import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Outcome;
import io.corewarden.bus.decision.Outcome.Status;
import io.corewarden.bus.decision.Subject;
import io.corewarden.bus.text.Text;
import java.time.Instant;

/** The part of an outcome that is not copied from its decision. */
record Verdict(Status status, String detail) {

    private static final int MAX_DETAIL_LENGTH = 1_000;

    static Verdict applied(String detail) {
        return new Verdict(Status.APPLIED, detail);
    }

    static Verdict skipped(String detail) {
        return new Verdict(Status.SKIPPED, detail);
    }

    static Verdict failed(String detail) {
        return new Verdict(Status.FAILED, detail);
    }

    Outcome on(String decision, Action action, Subject subject, Instant time) {
        return new Outcome(decision, time, action, subject, status, Text.printable(detail, MAX_DETAIL_LENGTH));
    }
}
