package io.corewarden.console.live;

import io.corewarden.bus.Message;
import io.corewarden.bus.UnreadableRecordException;
import io.corewarden.bus.control.Exemption;
import io.corewarden.bus.control.Pause;
import io.corewarden.bus.control.Recall;
import io.corewarden.bus.json.Json;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The orders on the control topic. */
public final class Controls {
    private final Bounded<Exemption> exemptions;
    private final Bounded<Recall> recalls;
    private @Nullable Pause pause;

    Controls(Limits limits) {
        exemptions = new Bounded<>(limits.others());
        recalls = new Bounded<>(limits.others());
    }

    void accept(Message message, Instant appended) throws UnreadableRecordException {
        boolean lifted = message.value() == null;
        if (message.key().equals(Pause.KEY)) {
            // The engine obeys a pause that it cannot read, so that must show, and be possible to end.
            pause = lifted ? null : new Pause("a record that cannot be read", appended, "");
            if (!lifted) {
                pause = Json.read(message, Pause.class);
            }
        } else if (message.key().startsWith(Exemption.KEY_PREFIX)) {
            if (exemptions.isFull()) {
                exemptions.removeIf(exemption -> exemption.until().isBefore(appended));
            }
            exemptions.set(message.key(), lifted ? null : Json.read(message, Exemption.class));
        } else if (message.key().startsWith(Recall.KEY_PREFIX)) {
            recalls.removeIf(recall -> recall.time().isBefore(appended.minus(Recall.LASTS)));
            recalls.set(message.key(), lifted ? null : Json.read(message, Recall.class));
        }
    }

    public Optional<Pause> pause() {
        return Optional.ofNullable(pause);
    }

    public List<Exemption> exemptions(Instant now) {
        return exemptions.values().stream()
                .filter(exemption -> exemption.until().isAfter(now))
                .toList();
    }

    public boolean isRecallAsked(String loan, Instant now) {
        Recall recall = recalls.get(Recall.KEY_PREFIX + loan);
        return recall != null && recall.time().isAfter(now.minus(Recall.LASTS));
    }
}
