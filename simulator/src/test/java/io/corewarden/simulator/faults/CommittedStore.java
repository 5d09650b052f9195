package io.corewarden.simulator.faults;

import io.corewarden.aggregator.Store;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.apache.kafka.common.serialization.Serde;

/** A store of which a crash leaves only what was committed, as it reads back from its bytes. */
final class CommittedStore<T> implements Store<T> {

    private final Serde<T> serde;
    private final Store<T> rows = Store.inMemory();
    private final Map<String, Optional<T>> atLastCommit = new HashMap<>();

    CommittedStore(Serde<T> serde) {
        this.serde = serde;
    }

    void commit() {
        atLastCommit.clear();
    }

    void rollBack() {
        atLastCommit.forEach((key, row) -> row.ifPresentOrElse(old -> rows.put(key, old), () -> rows.delete(key)));
        atLastCommit.clear();
        rows.forEach((key, row) -> rows.put(
                key, serde.deserializer().deserialize("", serde.serializer().serialize("", row))));
    }

    @Override
    public Optional<T> get(String key) {
        return rows.get(key);
    }

    @Override
    public void put(String key, T value) {
        atLastCommit.computeIfAbsent(key, rows::get);
        rows.put(key, value);
    }

    @Override
    public void delete(String key) {
        atLastCommit.computeIfAbsent(key, rows::get);
        rows.delete(key);
    }

    @Override
    public void forEachBefore(String limit, BiConsumer<String, T> visitor) {
        rows.forEachBefore(limit, visitor);
    }
}
