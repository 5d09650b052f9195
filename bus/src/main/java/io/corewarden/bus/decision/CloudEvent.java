package io.corewarden.bus.decision;

import io.corewarden.bus.Message;
import io.corewarden.bus.Topic;
import io.corewarden.bus.UnreadableRecordException;
import io.corewarden.bus.json.Json;
import io.corewarden.bus.text.Text;
import java.time.Instant;
import java.util.Map;

/** CloudEvents 1.0 in binary mode: the attributes are headers, so the value is plain JSON for {@code jq}. */
record CloudEvent(String type, String id, Instant time, Subject subject) {

    Message carrying(Object data, Topic topic, String cluster, String role) {
        return new Message(
                topic,
                id,
                Json.bytes(data),
                Map.of(
                        "ce_specversion",
                        "1.0",
                        "ce_type",
                        type,
                        "ce_id",
                        id,
                        "ce_source",
                        "/corewarden/" + cluster + "/" + role,
                        "ce_time",
                        time.toString(),
                        "ce_subject",
                        Text.printable(subject.describe(), 255),
                        "content-type",
                        "application/json"));
    }

    /** Headers and data must agree: a dry run can then never pass for the real thing. */
    static void require(Message message, String type, String id) throws UnreadableRecordException {
        if (!type.equals(message.headers().get("ce_type"))) {
            throw new UnreadableRecordException("its ce_type header is not " + type);
        }
        if (!id.equals(message.headers().get("ce_id"))) {
            throw new UnreadableRecordException("its ce_id header is not the id in its data");
        }
    }
}
