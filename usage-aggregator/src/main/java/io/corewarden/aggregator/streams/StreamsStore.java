package io.corewarden.aggregator.streams;

import io.corewarden.aggregator.Store;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.processor.api.ProcessingContext;
import org.apache.kafka.streams.state.KeyValueIterator;
import org.apache.kafka.streams.state.KeyValueStore;
import org.apache.kafka.streams.state.StoreBuilder;
import org.apache.kafka.streams.state.Stores;

/** A {@link Store} on a Streams store and its changelog. */
final class StreamsStore<T> implements Store<T> {

    /** Names a store. The name is part of its changelog topic's, so it must never change. */
    record Definition<T>(String name, Serde<T> serde) {

        /** In memory, as the state is a few open windows. No key changes twice in a commit, so a cache would only cost. */
        StoreBuilder<KeyValueStore<String, T>> builder() {
            return Stores.keyValueStoreBuilder(Stores.inMemoryKeyValueStore(name), Serdes.String(), serde)
                    .withLoggingEnabled(CHANGELOG);
        }

        Store<T> open(ProcessingContext context) {
            return new StreamsStore<>(context.<KeyValueStore<String, T>>getStateStore(name));
        }
    }

    /**
     * Each run leaves a tombstone each minute. Kept for Kafka's usual day, a large cluster's would be gigabytes, which
     * every start reads and every compaction rewrites. They need only outlast one reading of the changelog.
     */
    private static final Map<String, String> CHANGELOG = Map.of(
            TopicConfig.DELETE_RETENTION_MS_CONFIG,
            Long.toString(Duration.ofHours(1).toMillis()));

    private final KeyValueStore<String, T> store;

    private StreamsStore(KeyValueStore<String, T> store) {
        this.store = store;
    }

    @Override
    public Optional<T> get(String key) {
        return Optional.ofNullable(store.get(key));
    }

    @Override
    public void put(String key, T value) {
        store.put(key, value);
    }

    @Override
    public void delete(String key) {
        store.put(key, null);
    }

    @Override
    public void forEachBefore(String limit, BiConsumer<String, T> visitor) {
        try (KeyValueIterator<String, T> entries = store.range(null, limit)) {
            entries.forEachRemaining(entry -> {
                if (!entry.key.equals(limit)) {
                    visitor.accept(entry.key, entry.value);
                }
            });
        }
    }
}
