package io.corewarden.engine.view;

import io.corewarden.api.Backlog;
import io.corewarden.api.WaitingJob;
import io.corewarden.bus.state.Job;
import io.corewarden.bus.state.JobState;
import io.corewarden.bus.state.Request;
import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The jobs that have not started, sorted into their kinds as they come and go, so that a tick need not. */
final class Backlogs {

    private record Kind(
            String user,
            @Nullable String group,
            @Nullable String account,
            JobState state,
            int cpus,
            @Nullable Request request) {
        static Kind of(Job job) {
            return new Kind(job.user(), job.group(), job.account(), job.state(), job.cpus(), job.request());
        }
    }

    private static final class Alike implements Backlog {
        private final NavigableSet<WaitingView> members = new TreeSet<>(WaitingView.LONGEST_FIRST);

        /** Every tick asks for it. */
        private WaitingView first;

        Alike(WaitingView only) {
            members.add(only);
            first = only;
        }

        Alike with(WaitingView view) {
            members.add(view);
            first = members.first();
            return this;
        }

        @Nullable
        Alike without(WaitingView view) {
            members.remove(view);
            if (members.isEmpty()) {
                return null;
            }
            first = members.first();
            return this;
        }

        @Override
        public WaitingJob first() {
            return first;
        }

        @Override
        public Collection<WaitingJob> jobs() {
            return Collections.unmodifiableCollection(members);
        }
    }

    private final Map<String, WaitingView> byId = new HashMap<>();
    private final Map<Kind, Alike> byKind = new LinkedHashMap<>();
    private long arrivals;

    /** Adds or replaces a job. Its wait goes on unless it has become ready or unready; then it starts at {@code since}. */
    void put(Job job, Instant since) {
        WaitingView before = byId.get(job.id());
        remove(job.id());
        WaitingView view = before != null && isReady(before.listed()) == isReady(job)
                ? new WaitingView(job, before.waitingSince(), before.arrival)
                : new WaitingView(job, since, arrivals++);
        byId.put(job.id(), view);
        byKind.compute(Kind.of(job), (kind, alike) -> alike == null ? new Alike(view) : alike.with(view));
    }

    /** A wait that seems to begin in the future begins anew, or its job would get no loan for hours. */
    void clockWasSetBackTo(Instant now) {
        List<WaitingView> ahead = byId.values().stream()
                .filter(view -> view.waitingSince().isAfter(now))
                .sorted(WaitingView.LONGEST_FIRST)
                .toList();
        for (WaitingView view : ahead) {
            remove(view.listed().id());
            put(view.listed(), now);
        }
    }

    void remove(String id) {
        WaitingView view = byId.remove(id);
        if (view != null) {
            byKind.computeIfPresent(Kind.of(view.listed()), (kind, alike) -> alike.without(view));
        }
    }

    Optional<WaitingView> job(String id) {
        return Optional.ofNullable(byId.get(id));
    }

    List<Backlog> all() {
        return List.copyOf(byKind.values());
    }

    private static boolean isReady(Job job) {
        return job.state() == JobState.QUEUED
                && job.request() != null
                && job.request().obstacle() == null;
    }
}
