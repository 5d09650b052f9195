package io.corewarden.engine.rails;

import io.corewarden.bus.Message;
import io.corewarden.bus.UnreadableRecordException;
import io.corewarden.bus.control.Exemption;
import io.corewarden.bus.control.Pause;
import io.corewarden.bus.control.Recall;
import io.corewarden.bus.json.Json;
import io.corewarden.engine.settings.EngineSettings;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The pause switch, the exemptions and the recalls, from the control topic and from the configuration. */
public final class Controls {

    private final Map<String, Exemption> exemptions = new HashMap<>();
    private final Map<String, Recall> recalls = new LinkedHashMap<>();
    private @Nullable String pause;

    public void accept(Message message) throws UnreadableRecordException {
        boolean lifted = message.value() == null;
        if (message.key().equals(Pause.KEY)) {
            // Whoever wrote an unreadable pause still meant to pause.
            pause = lifted ? null : "paused by a record that cannot be read";
            if (!lifted) {
                Pause order = Json.read(message, Pause.class);
                pause = "paused by " + order.by() + (order.reason().isEmpty() ? "" : ": " + order.reason());
            }
        } else if (lifted) {
            exemptions.remove(message.key());
            recalls.remove(message.key());
        } else if (message.key().startsWith(Recall.KEY_PREFIX)) {
            recalls.put(message.key(), Json.read(message, Recall.class));
        } else if (message.key().startsWith(Exemption.KEY_PREFIX)) {
            exemptions.put(message.key(), Json.read(message, Exemption.class));
        }
    }

    /** Who paused the engine, if anybody. */
    public Optional<String> pause(EngineSettings settings) {
        return settings.rails().paused() ? Optional.of("paused by the configuration") : Optional.ofNullable(pause);
    }

    public Exemptions exemptions(EngineSettings settings, Instant now) {
        return new Exemptions(Stream.concat(settings.exemptions().stream(), exemptions.values().stream())
                .filter(exemption -> exemption.until().isAfter(now))
                .toList());
    }

    /** The orders to recall a loan that have not lapsed, whether carried out or not. */
    public List<Recall> recalls(Instant now) {
        recalls.values()
                .removeIf(order -> Duration.between(order.time(), now).abs().compareTo(Recall.LASTS) >= 0);
        return List.copyOf(recalls.values());
    }
}
