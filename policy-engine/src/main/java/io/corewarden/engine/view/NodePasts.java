package io.corewarden.engine.view;

import io.corewarden.api.Hardware;
import io.corewarden.bus.state.Capacity;
import io.corewarden.bus.state.Node;
import io.corewarden.engine.state.Table;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What is remembered of each listed node whose hardware the scheduler describes: two rows at most. */
public record NodePasts(Table<Past> pasts, Table<Mending> mendings) {

    private static final Duration KEEP_MENDING = Duration.ofDays(30);

    void keepOnly(Set<String> listed) {
        pasts.removeIf(past -> !listed.contains(past.node()));
        mendings.removeIf(mending -> !listed.contains(mending.node()));
    }

    void forgetOld(Instant now) {
        mendings.removeIf(mending -> now.isAfter(mending.time().plus(KEEP_MENDING)));
    }

    /** Catches up with one node of a listing that can be believed. */
    Optional<io.corewarden.api.Capacity> follow(Node node, Optional<Hardware> told, boolean lent, Instant now) {
        Capacity capacity = node.capacity();
        if (capacity == null) {
            return Optional.empty();
        }
        // A loan may raise a node's count for a moment.
        Past past = pasts.get(node.name())
                .filter(before -> lent)
                .orElseGet(
                        () -> next(node, capacity, told.map(NodePasts::measured).orElse(null), now));
        pasts.put(node.name(), past);
        return Optional.of(new CapacityView(capacity, past, mendings));
    }

    private Past next(Node node, Capacity capacity, Past.@Nullable Measured measured, Instant now) {
        Past past = pasts.get(node.name()).orElseGet(() -> Past.begin(node, capacity, now));
        if (capacity.shows(Capacity.Sign.OUT_OF_TOUCH)) {
            return past.away(node.elastic());
        }
        if (past.isReplacedBy(node, capacity, measured)) {
            mendings.remove(node.name());
            past = Past.begin(node, capacity, now);
        }
        return past.seen(node, capacity, measured, now);
    }

    private static Past.Measured measured(Hardware told) {
        return new Past.Measured(told.presentThreads(), told.onlineThreads(), told.allowedThreads());
    }
}
