package io.corewarden.executor.pbs;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Finds a borrower's chunks their vnodes. {@code qrun -H} checks no capacity, and books only what it is told. */
final class Seating {
    private static final int MAX_CHUNKS = 1_024;

    private final Map<String, Room> free = new LinkedHashMap<>();

    private Seating(Host host, Function<Vnode, Room> room) {
        host.withCpus().forEach(vnode -> free.put(vnode.name(), room.apply(vnode)));
    }

    /** The argument of {@code qrun -H}; empty if they do not fit. */
    static Optional<String> of(List<Chunk> chunks, Host host, Function<Vnode, Room> room) {
        if (chunks.isEmpty() || chunks.stream().mapToLong(Chunk::count).sum() > MAX_CHUNKS) {
            return Optional.empty();
        }
        Seating seating = new Seating(host, room);
        List<String> seats = new ArrayList<>();
        for (Chunk chunk : chunks) {
            for (int i = 0; i < chunk.count(); i++) {
                Optional<String> seat = seating.seat(chunk);
                if (seat.isEmpty()) {
                    return Optional.empty();
                }
                seats.add("(" + seat.get() + ")");
            }
        }
        return Optional.of(String.join("+", seats));
    }

    /** On one vnode if it can be, and otherwise across several. */
    private Optional<String> seat(Chunk chunk) {
        Room missing = new Room(chunk.cpus(), chunk.memoryBytes());
        String only = chunk.resources().get("vnode");
        List<String> vnodes = free.keySet().stream()
                .filter(name -> only == null || name.equals(only))
                .toList();
        for (String vnode : vnodes) {
            if (roomOn(vnode).holds(missing)) {
                return Optional.of(take(vnode, missing));
            }
        }
        List<String> parts = new ArrayList<>();
        for (String vnode : vnodes) {
            Room there = roomOn(vnode);
            Room part = new Room(
                    Math.min(missing.cpus(), Math.max(0, there.cpus())),
                    Math.min(missing.memoryBytes(), Math.max(0, there.memoryBytes())));
            if (part.cpus() > 0 || part.memoryBytes() > 0) {
                parts.add(take(vnode, part));
                missing = missing.less(part);
            }
        }
        return missing.equals(new Room(0, 0)) && !parts.isEmpty()
                ? Optional.of(String.join("+", parts))
                : Optional.empty();
    }

    private String take(String vnode, Room part) {
        free.put(vnode, roomOn(vnode).less(part));
        long kilobytes = (part.memoryBytes() + 1_023) / 1_024;
        return vnode + ":ncpus=" + part.cpus() + (kilobytes == 0 ? "" : ":mem=" + kilobytes + "kb");
    }

    private Room roomOn(String vnode) {
        return free.getOrDefault(vnode, new Room(0, 0));
    }
}
