package io.corewarden.executor;

import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Mode;
import io.corewarden.bus.decision.Subject;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;

/** Makes decisions that expire in two minutes, each with an id of its own. */
public final class Decisions {

    private final Clock clock;
    private int count;

    public Decisions(Clock clock) {
        this.clock = clock;
    }

    public Decision to(Action action, Subject subject) {
        return make(
                action,
                subject,
                "It uses 4 CPUs and was granted 1.",
                clock.instant().plus(Duration.ofMinutes(10)));
    }

    public Decision toSuspend(Subject subject, Duration length) {
        return make(
                Action.SUSPEND,
                subject,
                "It is greedy.",
                length == null ? null : clock.instant().plus(length));
    }

    public Decision saying(Action action, Subject subject, String reason) {
        return make(action, subject, reason, null);
    }

    public static Decision observed(Decision d) {
        return new Decision(
                d.id(),
                d.time(),
                d.expires(),
                d.policy(),
                d.action(),
                Mode.OBSERVE,
                d.subject(),
                d.code(),
                d.reason(),
                d.evidence(),
                d.advice(),
                d.next(),
                d.until());
    }

    private Decision make(Action action, Subject subject, String reason, Instant until) {
        Instant now = clock.instant();
        return new Decision(
                "d" + ++count,
                now,
                action.undoes() ? null : now.plusSeconds(120),
                "overuse",
                action,
                Mode.ENFORCE,
                subject,
                "uses-more",
                reason,
                Map.of("used", 4),
                "Set OMP_NUM_THREADS=1",
                action == Action.NOTIFY ? new Decision.Next(Action.TERMINATE, 540) : null,
                until);
    }
}
