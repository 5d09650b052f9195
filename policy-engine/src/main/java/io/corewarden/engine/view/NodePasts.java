package io.corewarden.engine.view;

import io.corewarden.bus.state.Capacity;
import io.corewarden.bus.state.Node;
import io.corewarden.bus.text.NodeNames;
import io.corewarden.engine.state.Table;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What is remembered of each listed node whose hardware the scheduler describes: two rows at most. */
public record NodePasts(Table<Past> pasts, Table<Mending> mendings) {

    private static final Duration KEEP_MENDING = Duration.ofDays(30);

    /** Catches up with a listing that can be believed. */
    public void follow(SchedulerState scheduler, Measurements measurements, double minCoverage, Instant now) {
        Set<String> lent = scheduler.lentNodes();
        scheduler.nodes().forEach(node -> {
            Capacity capacity = node.capacity();
            // A loan may raise a node's count for a moment.
            if (capacity != null
                    && !(lent.contains(node.name()) && pasts.get(node.name()).isPresent())) {
                pasts.put(node.name(), next(node, capacity, measured(node, measurements, minCoverage), now));
            }
        });
        pasts.removeIf(past -> !scheduler.listsNode(past.node()));
        mendings.removeIf(mending -> !scheduler.listsNode(mending.node())
                || now.isAfter(mending.time().plus(KEEP_MENDING)));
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

    /** A window that policies are not shown counts as silence, or they would take the node for one with no agent. */
    private static Past.@Nullable Measured measured(Node node, Measurements measurements, double minCoverage) {
        return measurements
                .node(NodeNames.canonical(node.name()))
                .filter(usage -> usage.coverage() >= minCoverage)
                .flatMap(usage -> HardwareView.of(usage.hardware()))
                .map(told -> new Past.Measured(told.presentThreads(), told.onlineThreads(), told.allowedThreads()))
                .orElse(null);
    }

    Optional<io.corewarden.api.Capacity> capacityOf(Node node) {
        Capacity capacity = node.capacity();
        return capacity == null
                ? Optional.empty()
                : pasts.get(node.name())
                        .map(past -> new CapacityView(
                                capacity, past, mendings.get(node.name()).orElse(null)));
    }
}
