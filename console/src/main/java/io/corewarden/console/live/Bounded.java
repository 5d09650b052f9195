package io.corewarden.console.live;

import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A map that takes no new keys once it is full. */
final class Bounded<V> {
    /** In the order that they lie in memory, which is far quicker to go through. */
    private final Map<String, V> entries = new LinkedHashMap<>();

    private final int capacity;

    Bounded(int capacity) {
        this.capacity = capacity;
    }

    @Nullable
    V get(String key) {
        return entries.get(key);
    }

    /** A null value removes the key. Returns false if there was no room. */
    boolean set(String key, @Nullable V value) {
        if (value == null) {
            entries.remove(key);
        } else if (!isFull() || entries.containsKey(key)) {
            entries.put(key, value);
        } else {
            return false;
        }
        return true;
    }

    void removeIf(Predicate<V> unwanted) {
        entries.values().removeIf(unwanted);
    }

    Collection<V> values() {
        return Collections.unmodifiableCollection(entries.values());
    }

    Collection<String> keys() {
        return Collections.unmodifiableSet(entries.keySet());
    }

    boolean isFull() {
        return entries.size() >= capacity;
    }
}
