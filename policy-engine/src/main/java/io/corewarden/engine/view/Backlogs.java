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

    private record Alike(NavigableSet<WaitingView> members) implements Backlog {
        @Override
        public WaitingJob first() {
            return members.first();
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
        byKind.computeIfAbsent(Kind.of(job), kind -> new Alike(new TreeSet<>(WaitingView.LONGEST_FIRST)))
                .members()
                .add(view);
    }

    void remove(String id) {
        WaitingView view = byId.remove(id);
        if (view != null) {
            byKind.computeIfPresent(Kind.of(view.listed()), (kind, alike) -> {
                alike.members().remove(view);
                return alike.members().isEmpty() ? null : alike;
            });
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
