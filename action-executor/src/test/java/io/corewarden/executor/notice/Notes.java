package io.corewarden.executor.notice;

import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Mode;
import io.corewarden.bus.decision.Subject;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** Notes as the overuse policy would cause them. */
public final class Notes {

    public static final Instant TIME = Instant.parse("2026-03-02T09:00:00Z");
    public static final Decision.Next TERMINATE = new Decision.Next(Action.TERMINATE, 540);

    private Notes() {}

    public static Note warning(String job, String user) {
        return saying(job, user, "Job " + job + " was granted 1 CPU on node01 but is using 3.9.");
    }

    public static Note saying(String job, String user, String reason) {
        return Note.of(decision(Action.NOTIFY, job, user, reason, TERMINATE));
    }

    public static Decision decision(Action action, String job, String user, String reason, Decision.Next next) {
        return new Decision(
                "d-" + job,
                TIME,
                TIME.plusSeconds(120),
                "overuse",
                action,
                Mode.ENFORCE,
                new Subject(job, job == null ? null : "r1", user, "node01"),
                "uses-more",
                reason,
                Map.of(
                        "granted", 1,
                        "used", 3.9,
                        "demand", 4.0,
                        "limit", 1.6,
                        "topProcesses", List.of(Map.of("name", "md", "processes", 1, "threads", 4, "used", 3.9))),
                "Set OMP_NUM_THREADS=1, or ask for more CPUs.",
                next,
                null);
    }
}
