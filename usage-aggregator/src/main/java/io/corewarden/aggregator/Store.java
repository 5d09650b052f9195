package io.corewarden.aggregator;

import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;

/** State by key. Under Kafka Streams it is committed together with the records that it led to. */
public interface Store<T> {

    Optional<T> get(String key);

    void put(String key, T value);

    void delete(String key);

    /** Visits the entries whose keys sort before {@code limit}, in order. The visitor may change the store. */
    void forEachBefore(String limit, BiConsumer<String, T> visitor);

    default void forEach(BiConsumer<String, T> visitor) {
        forEachBefore(Character.toString(Character.MAX_CODE_POINT), visitor);
    }

    static <T> Store<T> inMemory() {
        SortedMap<String, T> entries = new TreeMap<>();
        return new Store<>() {
            @Override
            public Optional<T> get(String key) {
                return Optional.ofNullable(entries.get(key));
            }

            @Override
            public void put(String key, T value) {
                entries.put(key, value);
            }

            @Override
            public void delete(String key) {
                entries.remove(key);
            }

            @Override
            public void forEachBefore(String limit, BiConsumer<String, T> visitor) {
                new TreeMap<>(entries.headMap(limit)).forEach(visitor);
            }
        };
    }
}
