package io.corewarden.bus.control;

import io.corewarden.bus.Message;
import io.corewarden.bus.Topic;
import io.corewarden.bus.json.Json;
import java.time.Duration;
import java.time.Instant;

/**
 * An operator's order to suspend a loan's borrower and let its victims go on. The engine makes one decision of it,
 * as soon as the borrower runs. To ask again, write another with a later time. A tombstone withdraws it.
 *
 * @param loan the loan's id
 * @param reason may be empty
 */
public record Recall(String loan, String by, Instant time, String reason) {

    public static final String KEY_PREFIX = "recall/";

    /** The {@code policy} of the decisions and refusals that come of it. No policy can have this name. */
    public static final String POLICY = "operator";

    /** An order that could not be carried out for this long is dropped. */
    public static final Duration LASTS = Duration.ofMinutes(10);

    public String key() {
        return KEY_PREFIX + loan;
    }

    public Message toMessage() {
        return Json.message(Topic.CONTROL, key(), this);
    }
}
