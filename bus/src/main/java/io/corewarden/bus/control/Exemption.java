package io.corewarden.bus.control;

import com.fasterxml.jackson.annotation.JsonValue;
import io.corewarden.bus.Message;
import io.corewarden.bus.Topic;
import io.corewarden.bus.json.Json;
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
}
