package io.corewarden.server.history;

import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Mode;
import io.corewarden.bus.decision.Outcome;
import io.corewarden.bus.decision.Subject;
import java.time.Instant;
import java.util.Map;

/** Decisions and outcomes for tests. The decision about job 7 has the id d7. */
public final class Records {

    public static final Instant TIME = Instant.parse("2026-01-05T10:00:00Z");

    private Records() {}

    public static Decision decision(int job, String user, String reason) {
        return new Decision(
                "d" + job,
                TIME,
                TIME.plusSeconds(120),
                "overuse",
                Action.NOTIFY,
                Mode.ENFORCE,
                new Subject(String.valueOf(job), "r1", user, "node01"),
                "wants-more",
                reason,
                Map.of("demand", 4.0),
                null,
                null,
                null);
    }

    public static Outcome outcome(String decision, Outcome.Status status) {
        return new Outcome(decision, TIME, Action.NOTIFY, Subject.NONE, status, "A detail.");
    }
}
