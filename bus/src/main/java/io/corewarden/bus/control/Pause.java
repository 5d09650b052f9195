package io.corewarden.bus.control;

import io.corewarden.bus.Message;
import io.corewarden.bus.Topic;
import io.corewarden.bus.json.Json;
import java.time.Instant;

/** While this is on the control topic the engine decides nothing, except to undo. A tombstone ends it. */
public record Pause(String by, Instant since, String reason) {

    public static final String KEY = "pause";

    public Message toMessage() {
        return Json.message(Topic.CONTROL, KEY, this);
    }
}
