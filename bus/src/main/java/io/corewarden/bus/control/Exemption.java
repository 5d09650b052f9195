package io.corewarden.bus.control;

import com.fasterxml.jackson.annotation.JsonValue;
import io.corewarden.bus.Message;
import io.corewarden.bus.Topic;
import io.corewarden.bus.decision.Subject;
import io.corewarden.bus.json.Json;
import io.corewarden.bus.state.Job;
import io.corewarden.bus.text.NodeNames;
import java.time.Instant;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Leaves something alone until a set time. A tombstone ends it sooner.
 *
 * @param policy the one policy it applies to; null for all
 */
public record Exemption(Scope scope, String name, @Nullable String policy, Instant until, String by, String reason) {

    public static final String KEY_PREFIX = "exemption/";

    /** What the schedulers put between an array's id and a task's, or a job's id and its server's name. */
    private static final String ID_SEPARATORS = "_+.[";

    /** What {@code name} names. */
    public enum Scope {
        USER,
        GROUP,
        ACCOUNT,
        QUEUE,
        NODE,
        JOB;

        @JsonValue
        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public String key() {
        return KEY_PREFIX + (policy == null ? "*" : policy) + "/" + scope.label() + "/" + name;
    }

    public Message toMessage() {
        return Json.message(Topic.CONTROL, key(), this);
    }

    /** Whatever the policy and the time. {@code job} is the subject's, where it has one. */
    public boolean covers(Subject subject, @Nullable Job job) {
        return switch (scope) {
            case USER -> name.equals(subject.user()) || isNameless(subject, job);
            case GROUP -> job != null && (name.equals(job.group()) || isNameless(subject, job));
            case ACCOUNT -> job != null && name.equals(job.account());
            case QUEUE -> job != null && name.equals(job.queue());
            case NODE -> isNode(name, subject.node()) || (job != null && runsOn(name, job));
            case JOB -> subject.job() != null && isJobOrItsArray(name, subject.job());
        };
    }

    /** While the directory is down an owner is only a number, and could be anybody who is exempt. */
    private static boolean isNameless(Subject subject, @Nullable Job job) {
        return job != null && job.uid() != null && job.uid().toString().equals(subject.user());
    }

    /** Stopping a job stops it everywhere, so one exempt node protects all of it. */
    private static boolean runsOn(String node, Job job) {
        return job.run() != null && job.run().placements().stream().anyMatch(on -> isNode(node, on.node()));
    }

    private static boolean isNode(String name, @Nullable String node) {
        return node != null && NodeNames.canonical(name).equals(NodeNames.canonical(node));
    }

    private static boolean isJobOrItsArray(String name, String id) {
        return id.startsWith(name)
                && (id.length() == name.length() || ID_SEPARATORS.indexOf(id.charAt(name.length())) >= 0);
    }
}
