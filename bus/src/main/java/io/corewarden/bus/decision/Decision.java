package io.corewarden.bus.decision;

import io.corewarden.bus.Message;
import io.corewarden.bus.Topic;
import io.corewarden.bus.UnreadableRecordException;
import io.corewarden.bus.json.Json;
import java.time.Instant;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One thing that the engine wants done, or in observe mode would have wanted.
 *
 * @param id derived from policy, subject, episode and step, so a repeat has the same one
 * @param expires after this it must not be carried out; null only for an action that undoes
 * @param code stable, for programs
 * @param reason a sentence for a person
 * @param evidence the figures and limits behind it: numbers, text, flags, and lists or maps of them
 * @param advice what the owner can change
 * @param next for a notice: the step that follows if nothing changes
 * @param until for a suspension: when the executor ends it; for a loan: when it is undone if the
 *     borrower has not started
 * @param loan the loan that it opens, recalls or is about
 * @param cpus for {@code set-node-cpus}: the change
 */
public record Decision(
        String id,
        Instant time,
        @Nullable Instant expires,
        String policy,
        Action action,
        Mode mode,
        Subject subject,
        String code,
        String reason,
        Map<String, Object> evidence,
        @Nullable String advice,
        @Nullable Next next,
        @Nullable Instant until,
        @Nullable Loan loan,
        @Nullable Cpus cpus) {

    public static final String TYPE = "io.corewarden.decision.v1";
    public static final String DRY_RUN_TYPE = "io.corewarden.decision.dry-run.v1";

    /** A promise: {@code action} comes no sooner than {@code afterSeconds} after this notice is delivered. */
    public record Next(Action action, long afterSeconds) {}

    /** A node's new CPU count. It is set only while the node still advertises {@code from}. */
    public record Cpus(int from, int to) {}

    public Decision {
        evidence = Collections.unmodifiableMap(new LinkedHashMap<>(evidence));
    }

    /** A decision that sets no CPU count. */
    public Decision(
            String id,
            Instant time,
            @Nullable Instant expires,
            String policy,
            Action action,
            Mode mode,
            Subject subject,
            String code,
            String reason,
            Map<String, Object> evidence,
            @Nullable String advice,
            @Nullable Next next,
            @Nullable Instant until,
            @Nullable Loan loan) {
        this(id, time, expires, policy, action, mode, subject, code, reason, evidence, advice, next, until, loan, null);
    }

    /** A decision that has nothing to do with a loan. */
    public Decision(
            String id,
            Instant time,
            @Nullable Instant expires,
            String policy,
            Action action,
            Mode mode,
            Subject subject,
            String code,
            String reason,
            Map<String, Object> evidence,
            @Nullable String advice,
            @Nullable Next next,
            @Nullable Instant until) {
        this(id, time, expires, policy, action, mode, subject, code, reason, evidence, advice, next, until, null);
    }

    public Message toMessage(String cluster) {
        return new CloudEvent(type(), id, time, subject).carrying(this, Topic.DECISIONS, cluster, "engine");
    }

    public static Decision read(Message message) throws UnreadableRecordException {
        Decision decision = Json.read(message, Decision.class);
        CloudEvent.require(message, decision.type(), decision.id());
        if (decision.expires() == null && !decision.action().undoes()) {
            throw new UnreadableRecordException(
                    "a decision to " + decision.action().label() + " must expire");
        }
        return decision;
    }

    private String type() {
        return mode == Mode.ENFORCE ? TYPE : DRY_RUN_TYPE;
    }
}
