package io.corewarden.bus.proposal;

import io.corewarden.bus.Message;
import io.corewarden.bus.Topic;
import io.corewarden.bus.UnreadableRecordException;
import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Outcome;
import io.corewarden.bus.decision.Subject;
import io.corewarden.bus.json.Json;
import io.corewarden.bus.text.Text;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An outside policy's word that a subject is in breach now. It names no action: the site's ladder does. It is plain
 * JSON, and needs no key and no headers.
 *
 * @param id the proposer's own, by which it knows the answer
 * @param subject a job, a node, a user, or a user on a node. A job's user and node are taken from the scheduler
 * @param expires until when it holds, unless repeated; {@link #DEFAULT_LIFE} after its arrival if absent
 */
public record Proposal(
        String id,
        String policy,
        Subject subject,
        String code,
        String reason,
        @Nullable Map<String, Object> evidence,
        @Nullable String advice,
        @Nullable Boolean harming,
        @Nullable Instant expires) {

    public static final int MAX_BYTES = 16 * 1024;
    public static final Duration DEFAULT_LIFE = Duration.ofMinutes(2);
    public static final Duration MAX_LIFE = Duration.ofHours(1);

    /** With the id after it, the {@code decision} of the outcome that refuses a proposal. No decision's id has it. */
    public static final String ANSWER_PREFIX = "proposal/";

    private static final Pattern ID = Pattern.compile("[A-Za-z0-9._:-]{1,128}");
    private static final Pattern NAME = Pattern.compile("[a-z][a-z0-9-]{0,63}");
    private static final Pattern PART = Pattern.compile("[^\\p{C}\\p{Z}]{1,255}");

    public static Proposal read(Message message) throws UnreadableRecordException {
        byte[] value = message.value();
        if (value != null && value.length > MAX_BYTES) {
            throw new UnreadableRecordException(
                    "oversized: it has " + value.length + " bytes, and a proposal may have " + MAX_BYTES);
        }
        Proposal proposal = Json.read(message, Proposal.class);
        Subject subject = proposal.subject;
        require(ID.matcher(proposal.id).matches(), "id: write 1 to 128 letters, digits and . _ : -");
        require(NAME.matcher(proposal.policy).matches(), "policy: write up to 64 lower-case letters, digits and -");
        require(NAME.matcher(proposal.code).matches(), "code: write up to 64 lower-case letters, digits and -");
        require(subject.nodeGroup() == null, "subject: propose each node by itself, not as a nodeGroup");
        require(!proposal.reason.isBlank(), "reason: write a sentence for the owner");
        require(
                subject.job() != null || (subject.run() == null && (subject.node() != null || subject.user() != null)),
                "subject: name a job, a node or a user, and a run only with its job");
        require(
                Stream.of(subject.job(), subject.run(), subject.user(), subject.node())
                        .allMatch(part -> part == null || PART.matcher(part).matches()),
                "subject: each part is 1 to 255 characters, with no blanks");
        return proposal;
    }

    private static void require(boolean holds, String cure) throws UnreadableRecordException {
        if (!holds) {
            throw new UnreadableRecordException("not a valid Proposal: " + cure);
        }
    }

    public Message toMessage() {
        return Json.message(Topic.PROPOSALS, policy, this);
    }

    /** The answer on outcomes to one that is refused. {@code why} is a clause. */
    public Message refusal(String cluster, Subject about, String why, Instant time) {
        String detail = "The proposal of " + policy + " was refused: " + Text.printable(why, 1000) + ".";
        Message outcome = new Outcome(ANSWER_PREFIX + id, time, Action.NOTIFY, about, Outcome.Status.SKIPPED, detail)
                .toMessage(cluster);
        Map<String, String> headers = new HashMap<>(outcome.headers());
        headers.put("ce_source", "/corewarden/" + cluster + "/engine");
        return new Message(outcome.topic(), outcome.key(), Objects.requireNonNull(outcome.value()), headers);
    }
}
