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

/** A job that has not started. It is made when the job changes, not on every tick. */
final class WaitingView extends JobView implements WaitingJob {

    /** Ties go by the order of listing, since a scheduler starts an array's tasks in that order. */
    static final Comparator<WaitingView> LONGEST_FIRST = Comparator.comparing(WaitingView::waitingSince)
            .thenComparing(WaitingView::submitted)
            .thenComparingLong(view -> view.arrival);

    private record Asked(Request request) implements Needs {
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
                    && (request.onlyNodes().isEmpty() || isAmong(node.name(), request.onlyNodes()))
                    && !isAmong(node.name(), request.exceptNodes());
        }

        private static boolean isAmong(String node, List<String> names) {
            return !names.isEmpty()
                    && names.stream().map(NodeNames::canonical).anyMatch(NodeNames.canonical(node)::equals);
        }
    }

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
