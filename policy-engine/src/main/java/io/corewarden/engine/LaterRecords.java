package io.corewarden.engine;

import io.corewarden.bus.Format;
import io.corewarden.bus.Message;
import io.corewarden.bus.Topic;
import io.corewarden.bus.text.Text;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/**
 * The orders and the state that stand in a later release's format. To go on without them would be to stop a job that is
 * exempt, or to overwrite a ladder. So while there are any, the engine writes nothing at all.
 */
final class LaterRecords {

    /** The format of each, by its topic and key. */
    private final Map<String, String> formats = new LinkedHashMap<>();

    void watch(Message message) {
        if (message.topic() != Topic.CONTROL && message.topic() != Topic.ENGINE_STATE) {
            return;
        }
        boolean later = message.value() != null && Format.isLater(message);
        if (later || !formats.isEmpty()) {
            String name = message.topic().shortName() + " record " + message.key();
            formats.compute(name, (key, before) -> later ? message.headers().get(Format.HEADER) : null);
        }
    }

    /** Why the engine must not decide, if that is so. */
    Optional<String> objection() {
        return formats.entrySet().stream()
                .findFirst()
                .map(first -> "the %s %s. Run that release's engine"
                        .formatted(
                                Text.printable(first.getKey(), 200),
                                Format.later(first.getValue(), Format.OF_RECORDS)));
    }
}
