package io.corewarden.engine.view;

import io.corewarden.bus.state.Job;
import io.corewarden.bus.state.Node;
import io.corewarden.bus.state.StateChange;
import io.corewarden.bus.text.Durations;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The scheduler's last complete listing, rebuilt from the cluster-state topic. */
public final class SchedulerState {

    private final Map<String, StateChange.JobListed> jobs = new LinkedHashMap<>();
    private final Map<String, StateChange.NodeListed> nodes = new LinkedHashMap<>();

    /** The last change to each key since the last marker, so a poll is seen whole or not at all. */
    private final Map<String, StateChange> unmarked = new HashMap<>();

    private StateChange.@Nullable Polled lastPoll;

    public void accept(String key, StateChange change) {
        if (!(change instanceof StateChange.Polled poll)) {
            unmarked.put(key, change);
            return;
        }
        // Compaction can leave a failed poll's marker as the only one after changes of good polls.
        unmarked.values().forEach(this::apply);
        unmarked.clear();
        if (poll.failure() == null) {
            jobs.values().removeIf(listed -> !listed.generation().equals(poll.generation()));
            nodes.values().removeIf(listed -> !listed.generation().equals(poll.generation()));
        }
        lastPoll = poll;
    }

    private void apply(StateChange change) {
        if (change instanceof StateChange.JobListed listed) {
            jobs.put(listed.job().id(), listed);
        } else if (change instanceof StateChange.JobGone gone) {
            jobs.remove(gone.id());
        } else if (change instanceof StateChange.NodeListed listed) {
            nodes.put(listed.node().name(), listed);
        } else if (change instanceof StateChange.NodeGone gone) {
            nodes.remove(gone.name());
        }
    }

    /** Why the listing must not be acted on, if there is a reason. */
    public Optional<String> doubt(Instant now, Duration staleAfter) {
        StateChange.Polled poll = lastPoll;
        if (poll == null) {
            return Optional.of("no poll of the scheduler has arrived yet");
        }
        if (now.isAfter(poll.due().plus(staleAfter))) {
            return Optional.of(
                    "no poll of the scheduler has arrived since " + poll.began() + "; is the executor running?");
        }
        if (poll.began().isAfter(now.plus(staleAfter))) {
            return Optional.of(
                    "the executor's clock is more than " + Durations.format(staleAfter) + " ahead of the engine's");
        }
        if (poll.failure() != null) {
            return Optional.of("the last poll of the scheduler failed: " + poll.failure());
        }
        if (poll.jobs() != jobs.size() || poll.nodes() != nodes.size()) {
            return Optional.of(
                    "part of the scheduler's listing was lost; the executor repeats it within the hour, or when restarted");
        }
        return Optional.empty();
    }

    /** Whether the listing shows what happened up to {@code time}, by the executor's clock. */
    public boolean polledAfter(Instant time) {
        return lastPoll != null
                && lastPoll.failure() == null
                && lastPoll.began().isAfter(time);
    }

    public Optional<Job> job(String id) {
        return Optional.ofNullable(jobs.get(id)).map(StateChange.JobListed::job);
    }

    Stream<Job> jobs() {
        return jobs.values().stream().map(StateChange.JobListed::job);
    }

    Stream<Node> nodes() {
        return nodes.values().stream().map(StateChange.NodeListed::node);
    }
}
