package io.corewarden.engine.view;

import io.corewarden.bus.state.Job;
import io.corewarden.bus.state.OpenLoan;
import io.corewarden.bus.state.StateChange;
import io.corewarden.bus.text.Durations;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The scheduler's last complete listing, rebuilt from the cluster-state topic. */
public final class SchedulerState {

    private final Map<String, StateChange.JobListed> jobs = new LinkedHashMap<>();
    private final Map<String, StateChange.NodeListed> nodes = new LinkedHashMap<>();
    private final Map<String, StateChange.LoanListed> loans = new LinkedHashMap<>();
    private final Layout layout;
    private final Backlogs backlogs = new Backlogs();

    /** The generations that the listing may hold records of. */
    private final Set<String> generations = new HashSet<>();

    /** The last change to each key since the last marker, so a poll is seen whole or not at all. */
    private Map<String, StateChange> unmarked = new LinkedHashMap<>();

    private StateChange.@Nullable Polled lastPoll;
    private @Nullable Instant lastGoodPoll;

    public SchedulerState(Suspensions suspensions) {
        this.layout = new Layout(suspensions);
    }

    public void accept(StateChange change) {
        if (!(change instanceof StateChange.Polled poll)) {
            unmarked.put(keyOf(change), change);
            return;
        }
        // Compaction can leave a failed poll's marker as the only one after changes of good polls.
        unmarked.values().forEach(marked -> apply(marked, poll.began()));
        unmarked = new LinkedHashMap<>();
        if (poll.failure() == null) {
            keepOnly(poll.generation());
            if (lastGoodPoll != null && lastGoodPoll.isAfter(poll.began())) {
                backlogs.clockWasSetBackTo(poll.began());
            }
            lastGoodPoll = poll.began();
        }
        lastPoll = poll;
    }

    private static String keyOf(StateChange change) {
        if (change instanceof StateChange.JobListed listed) {
            return StateChange.JOB + listed.job().id();
        } else if (change instanceof StateChange.JobGone gone) {
            return StateChange.JOB + gone.id();
        } else if (change instanceof StateChange.NodeListed listed) {
            return StateChange.NODE + listed.node().name();
        } else if (change instanceof StateChange.NodeGone gone) {
            return StateChange.NODE + gone.name();
        } else if (change instanceof StateChange.LoanListed listed) {
            return StateChange.LOAN + listed.loan().terms().id();
        } else if (change instanceof StateChange.LoanGone gone) {
            return StateChange.LOAN + gone.id();
        }
        return StateChange.POLL;
    }

    private void apply(StateChange change, Instant polled) {
        if (change instanceof StateChange.JobListed listed) {
            generations.add(listed.generation());
            put(listed, polled);
        } else if (change instanceof StateChange.JobGone gone) {
            remove(gone.id());
        } else if (change instanceof StateChange.NodeListed listed) {
            generations.add(listed.generation());
            nodes.put(listed.node().name(), listed);
            layout.put(listed.node());
        } else if (change instanceof StateChange.NodeGone gone) {
            removeNode(gone.name());
        } else if (change instanceof StateChange.LoanListed listed) {
            generations.add(listed.generation());
            loans.put(listed.loan().terms().id(), listed);
        } else if (change instanceof StateChange.LoanGone gone) {
            loans.remove(gone.id());
        }
    }

    private void put(StateChange.JobListed listed, Instant polled) {
        Job job = listed.job();
        StateChange.JobListed before = jobs.get(job.id());
        if (before != null && before.job().equals(job)) {
            // Each generation repeats every job.
            jobs.put(job.id(), new StateChange.JobListed(listed.generation().intern(), before.job()));
            return;
        }
        jobs.put(job.id(), new StateChange.JobListed(listed.generation().intern(), job));
        if (job.run() == null) {
            layout.removeRun(job.id());
            backlogs.put(job, before == null ? arrival(job, polled) : polled);
        } else {
            backlogs.remove(job.id());
            layout.put(job, job.run());
        }
    }

    /** A new job came between two polls, whatever the scheduler's clock says. Of the first poll's, nothing is known. */
    private Instant arrival(Job job, Instant polled) {
        if (lastGoodPoll == null
                || lastGoodPoll.isAfter(polled)
                || job.submitted().isAfter(polled)) {
            return polled;
        }
        return job.submitted().isBefore(lastGoodPoll) ? lastGoodPoll : job.submitted();
    }

    private void remove(String job) {
        jobs.remove(job);
        layout.removeRun(job);
        backlogs.remove(job);
    }

    private void removeNode(String name) {
        nodes.remove(name);
        layout.removeNode(name);
    }

    private void keepOnly(String generation) {
        if (generations.removeIf(other -> !other.equals(generation))) {
            jobs.values().stream()
                    .filter(listed -> !listed.generation().equals(generation))
                    .toList()
                    .forEach(listed -> remove(listed.job().id()));
            nodes.values().stream()
                    .filter(listed -> !listed.generation().equals(generation))
                    .toList()
                    .forEach(listed -> removeNode(listed.node().name()));
            loans.values().removeIf(listed -> !listed.generation().equals(generation));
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

    public Optional<OpenLoan> loan(String id) {
        return Optional.ofNullable(loans.get(id)).map(StateChange.LoanListed::loan);
    }

    public List<OpenLoan> loans() {
        return loans.values().stream().map(StateChange.LoanListed::loan).toList();
    }

    public boolean listsNode(String name) {
        return nodes.containsKey(name);
    }

    /** The nodes on which the executor holds a loan. */
    Set<String> lentNodes() {
        return loans.values().stream()
                .map(listed -> listed.loan().terms().node())
                .collect(Collectors.toSet());
    }

    Set<String> jobIds() {
        return jobs.keySet();
    }

    Layout layout() {
        return layout;
    }

    Backlogs backlogs() {
        return backlogs;
    }
}
