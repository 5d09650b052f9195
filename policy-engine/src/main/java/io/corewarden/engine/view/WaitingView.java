package io.corewarden.engine.view;

import io.corewarden.api.Needs;
import io.corewarden.api.WaitingJob;
import io.corewarden.bus.state.Job;
import io.corewarden.bus.state.Request;
import io.corewarden.bus.text.NodeNames;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A job that has not started. It is made when the job changes, not on every tick. */
final class WaitingView extends JobView implements WaitingJob {

    /** Ties go by the order of listing, since a scheduler starts an array's tasks in that order. */
    static final Comparator<WaitingView> LONGEST_FIRST = Comparator.comparing(WaitingView::waitingSince)
            .thenComparing(WaitingView::submitted)
            .thenComparingLong(view -> view.arrival);

    /** Two are equal if their requests are. */
    private static final class Asked implements Needs {

        private final Request request;
        private final int hash;
        private volatile @Nullable Names names;
        private volatile @Nullable Asked withoutMemory;

        Asked(Request request) {
            this.request = request;
            this.hash = request.hashCode();
        }

        @Override
        public int nodes() {
            return request.nodes();
        }

        @Override
        public OptionalLong memoryBytes() {
            return request.memoryBytes() == null ? OptionalLong.empty() : OptionalLong.of(request.memoryBytes());
        }

        @Override
        public Optional<String> obstacle() {
            return Optional.ofNullable(request.obstacle());
        }

        @Override
        public boolean suits(io.corewarden.api.Node node) {
            return (request.queues().isEmpty() || !Collections.disjoint(request.queues(), node.queues()))
                    && node.features().containsAll(request.features())
                    && allows(node);
        }

        @Override
        public Needs withoutMemory() {
            Asked known = request.memoryBytes() == null ? this : withoutMemory;
            if (known == null) {
                known = new Asked(new Request(
                        request.queues(),
                        request.nodes(),
                        null,
                        request.features(),
                        request.onlyNodes(),
                        request.exceptNodes(),
                        request.obstacle()));
                withoutMemory = known;
            }
            return known;
        }

        private boolean allows(io.corewarden.api.Node node) {
            if (request.onlyNodes().isEmpty() && request.exceptNodes().isEmpty()) {
                return true;
            }
            Names known = names;
            if (known == null) {
                known = new Names(canonical(request.onlyNodes()), canonical(request.exceptNodes()));
                names = known;
            }
            String name = NodeNames.canonical(node.name());
            return (known.only().isEmpty() || known.only().contains(name))
                    && !known.except().contains(name);
        }

        private static Set<String> canonical(List<String> nodes) {
            return nodes.stream().map(NodeNames::canonical).collect(Collectors.toSet());
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Asked asked && request.equals(asked.request);
        }

        @Override
        public int hashCode() {
            return hash;
        }
    }

    /** A request may name thousands of nodes. Only the first job of a backlog is asked, so these are made late. */
    private record Names(Set<String> only, Set<String> except) {}

    final long arrival;
    private final Instant since;
    private final Optional<Needs> needs;

    WaitingView(Job job, Instant since, long arrival) {
        super(job);
        this.since = since;
        this.arrival = arrival;
        this.needs = Optional.ofNullable(job.request()).map(Asked::new);
    }

    @Override
    public Optional<Needs> needs() {
        return needs;
    }

    @Override
    public Instant waitingSince() {
        return since;
    }
}
