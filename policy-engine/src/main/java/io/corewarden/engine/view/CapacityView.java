package io.corewarden.engine.view;

import io.corewarden.api.Capacity;
import io.corewarden.api.NodePast;
import io.corewarden.engine.state.Table;
import java.time.Instant;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;

/** A listed node's hardware, joined to its past. */
final class CapacityView implements Capacity, NodePast {

    private record Fell(Instant time, int cpusBefore, OptionalLong memoryBytesBefore) implements NodePast.Fall {}

    private record Repaired(Instant time, int cpus) implements NodePast.Repair {}

    private final io.corewarden.bus.state.Capacity listed;
    private final Past past;
    private final Table<Mending> mendings;

    CapacityView(io.corewarden.bus.state.Capacity listed, Past past, Table<Mending> mendings) {
        this.listed = listed;
        this.past = past;
        this.mendings = mendings;
    }

    @Override
    public String scheduler() {
        return listed.scheduler();
    }

    @Override
    public OptionalInt threads() {
        return count(listed.threads());
    }

    @Override
    public OptionalInt cores() {
        return count(listed.cores());
    }

    @Override
    public OptionalLong memoryBytes() {
        return bytes(listed.memoryBytes());
    }

    @Override
    public boolean shows(Capacity.Sign sign) {
        return !listed.signs().isEmpty() && listed.shows(io.corewarden.bus.state.Capacity.Sign.valueOf(sign.name()));
    }

    @Override
    public NodePast past() {
        return this;
    }

    @Override
    public Instant steadySince() {
        return past.steadySince();
    }

    @Override
    public Optional<Instant> agentSilentSince() {
        return Optional.ofNullable(past.silentSince());
    }

    @Override
    public Optional<NodePast.Fall> fall() {
        Past.Listed usual = past.usual();
        Instant fell = past.fell();
        return usual == null || fell == null
                ? Optional.empty()
                : Optional.of(new Fell(fell, usual.cpus(), bytes(usual.memoryBytes())));
    }

    @Override
    public Optional<NodePast.Repair> repair() {
        return mendings.get(past.node())
                .filter(mending -> mending.state() == Mending.State.APPLIED)
                .map(mending -> new Repaired(mending.time(), mending.cpus().to()));
    }

    private static OptionalInt count(int told) {
        return told > 0 ? OptionalInt.of(told) : OptionalInt.empty();
    }

    private static OptionalLong bytes(long told) {
        return told > 0 ? OptionalLong.of(told) : OptionalLong.empty();
    }
}
