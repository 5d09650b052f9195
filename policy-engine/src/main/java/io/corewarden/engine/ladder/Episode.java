package io.corewarden.engine.ladder;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Mode;
import io.corewarden.bus.decision.Subject;
import io.corewarden.engine.finding.Report;
import io.corewarden.engine.finding.Span;
import io.corewarden.engine.settings.PolicySettings;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One subject's stay on one policy's ladder, from its first finding until it behaves, ends or is excused.
 *
 * @param terms the mode and ladder that it began under
 * @param charge what it was last found doing
 * @param marks what must be undone when it closes
 */
public record Episode(
        String policy,
        Mode mode,
        String terms,
        Instant began,
        Charge charge,
        BreachClock clock,
        Progress progress,
        Marks marks) {

    /** The last finding. If {@code measured}, it rests on the windows of the subject's node, not on the listing. */
    public record Charge(Subject subject, String code, boolean measured) {
        static Charge of(Report report) {
            // A group outlives the one node that it may have now.
            String group = report.subject().nodeGroup();
            Subject subject = group == null ? report.subject() : Subject.ofNodeGroup(group);
            return new Charge(subject, report.code(), report.window() != null);
        }
    }

    /** Noted when asked for, not when confirmed: a command that timed out may still have been carried out. */
    public record Marks(boolean held, @Nullable Instant suspendedUntil) {
        Marks plus(Action action, @Nullable Instant until) {
            return new Marks(held || action == Action.HOLD, action == Action.SUSPEND ? until : suspendedUntil);
        }
    }

    static Episode begin(PolicySettings policy, Report report, Span seen, Instant now) {
        return new Episode(
                policy.name(),
                policy.mode(),
                policy.terms(),
                now,
                Charge.of(report),
                BreachClock.startingAt(seen.start()),
                Progress.START,
                new Marks(false, null));
    }

    public static String key(String policy, Subject subject) {
        return policy + "/" + Report.key(subject);
    }

    String key() {
        return key(policy, subject());
    }

    public Subject subject() {
        return charge.subject();
    }

    String decisionId(String step) {
        return UUID.nameUUIDFromBytes(
                        String.join("\n", key(), began.toString(), step).getBytes(UTF_8))
                .toString();
    }

    Episode breached(Report report, Span seen) {
        return new Episode(policy, mode, terms, began, Charge.of(report), clock.breached(seen), progress, marks);
    }

    Episode with(BreachClock changed) {
        return new Episode(policy, mode, terms, began, charge, changed, progress, marks);
    }

    Episode with(Progress changed) {
        return new Episode(policy, mode, terms, began, charge, clock, changed, marks);
    }

    Episode with(Marks changed) {
        return new Episode(policy, mode, terms, began, charge, clock, progress, changed);
    }
}
