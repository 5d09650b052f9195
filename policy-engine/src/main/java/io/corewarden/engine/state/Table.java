package io.corewarden.engine.state;

import io.corewarden.bus.Message;
import io.corewarden.bus.Topic;
import io.corewarden.bus.UnreadableRecordException;
import io.corewarden.bus.json.Json;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** A map that lives on the engine-state topic under one key prefix, and knows what it has yet to write. */
public final class Table<T> {

    private final String prefix;
    private final Class<T> type;
    private final Map<String, T> rows = new LinkedHashMap<>();
    private final Set<String> changed = new LinkedHashSet<>();

    public Table(String name, Class<T> type) {
        this.prefix = name + "/";
        this.type = type;
    }

    /** Takes back a row written earlier. Other tables' rows are passed over. */
    public void restore(Message message) throws UnreadableRecordException {
        if (!message.key().startsWith(prefix)) {
            return;
        }
        String key = message.key().substring(prefix.length());
        // First, so that an unreadable row does not leave an older one standing for it.
        rows.remove(key);
        if (message.value() != null) {
            rows.put(key, Json.read(message, type));
        }
    }

    public Optional<T> get(String key) {
        return Optional.ofNullable(rows.get(key));
    }

    /** A copy, so the caller may change the table as it goes. */
    public List<T> rows() {
        return List.copyOf(rows.values());
    }

    public int size() {
        return rows.size();
    }

    public void put(String key, T row) {
        if (!row.equals(rows.put(key, row))) {
            changed.add(key);
        }
    }

    public void remove(String key) {
        if (rows.remove(key) != null) {
            changed.add(key);
        }
    }

    public void removeIf(Predicate<T> unwanted) {
        rows.entrySet().stream()
                .filter(row -> unwanted.test(row.getValue()))
                .map(Map.Entry::getKey)
                .toList()
                .forEach(this::remove);
    }

    /** For an engine whose state nobody keeps. */
    public void discardChanges() {
        changed.clear();
    }

    /** Adds what changed since the last call to {@code out}. */
    public void drainTo(List<Message> out) {
        for (String key : changed) {
            T row = rows.get(key);
            out.add(
                    row == null
                            ? Message.tombstone(Topic.ENGINE_STATE, prefix + key)
                            : Json.message(Topic.ENGINE_STATE, prefix + key, row));
        }
        changed.clear();
    }
}
