package io.corewarden.bus.engine;

import io.corewarden.bus.Message;
import io.corewarden.bus.UnreadableRecordException;
import io.corewarden.bus.json.Json;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One record of the engine-state topic, of the kinds that others may read. Read it {@code read_committed}. */
public sealed interface EngineState {

    /** The engine's latest word on itself. */
    record Reported(EngineStatus status) implements EngineState {}

    /** The refusal under this key is new or, if null, forgotten. */
    record Refused(String key, @Nullable Refusal refusal) implements EngineState {}

    /** The finding under this key has opened or moved on or, if null, closed. */
    record Found(String key, @Nullable OpenFinding finding) implements EngineState {}

    /** Empty for the records that the engine keeps for itself. */
    static Optional<EngineState> read(Message message) throws UnreadableRecordException {
        String key = message.key();
        boolean gone = message.value() == null;
        if (key.startsWith(Refusal.TABLE + "/")) {
            return Optional.of(new Refused(key, gone ? null : Json.read(message, Refusal.class)));
        }
        if (key.startsWith(OpenFinding.TABLE + "/")) {
            return Optional.of(new Found(key, gone ? null : Json.read(message, OpenFinding.class)));
        }
        return key.equals(EngineStatus.KEY) && !gone
                ? Optional.of(new Reported(Json.read(message, EngineStatus.class)))
                : Optional.empty();
    }
}
