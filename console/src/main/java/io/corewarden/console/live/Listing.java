package io.corewarden.console.live;

import io.corewarden.bus.state.Job;
import io.corewarden.bus.state.JobState;
import io.corewarden.bus.state.Node;
import io.corewarden.bus.state.OpenLoan;
import io.corewarden.bus.state.StateChange;
import io.corewarden.bus.text.NodeNames;
import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What the scheduler lists. The engine takes a poll whole or not at all; nothing is decided here, so each change shows
 * at once and no second copy waits for the marker.
 */
public final class Listing {
    /** What running jobs hold on one node. */
    public record Booked(int jobs, int cpus) {
        private static final Booked NOTHING = new Booked(0, 0);
    }

    private final Bounded<ListedJob> jobs;
    private final Bounded<StateChange.NodeListed> nodes;
    private final Bounded<StateChange.LoanListed> loans;
    private final Map<String, Booked> booked = new HashMap<>();
    private final Map<String, JobSet> byUser = new HashMap<>();
    private final JobTotals totals = new JobTotals();
    private final ListingLog log;
    private StateChange.@Nullable Polled lastPoll;
    private Instant lastPollHeard = Instant.EPOCH;

    /** The one generation that everything here is of; empty if there may be several. */
    private String onlyGeneration = "";

    Listing(Limits limits, ListingLog log) {
        this.jobs = new Bounded<>(limits.jobs());
        this.nodes = new Bounded<>(limits.nodes());
        this.loans = new Bounded<>(limits.others());
        this.log = log;
    }

    void accept(StateChange change, Instant appended) {
        if (change instanceof StateChange.JobListed listed) {
            put(listed.job(), seen(listed.generation()), appended);
        } else if (change instanceof StateChange.JobGone gone) {
            job(gone.id()).ifPresent(job -> end(job, appended));
        } else if (change instanceof StateChange.NodeListed listed) {
            seen(listed.generation());
            String name = NodeNames.canonical(listed.node().name());
            if (nodes.set(name, listed)) {
                log.advertised(name, listed.node().cpus(), appended);
            }
        } else if (change instanceof StateChange.NodeGone gone) {
            nodes.set(NodeNames.canonical(gone.name()), null);
        } else if (change instanceof StateChange.LoanListed listed) {
            seen(listed.generation());
            loans.set(listed.loan().terms().id(), listed);
        } else if (change instanceof StateChange.LoanGone gone) {
            loans.set(gone.id(), null);
        } else if (change instanceof StateChange.Polled poll) {
            if (poll.failure() == null) {
                keepOnly(poll.generation(), appended);
            }
            lastPoll = poll;
            lastPollHeard = appended;
        }
    }

    private String seen(String generation) {
        if (!generation.equals(onlyGeneration)) {
            onlyGeneration = "";
        }
        return generation.intern();
    }

    private void put(Job job, String generation, Instant time) {
        ListedJob before = jobs.get(job.id());
        if (before != null && before.job().equals(job)) {
            before.generation = generation;
            return;
        }
        ListedJob listed = new ListedJob(job, generation, before);
        if (jobs.set(job.id(), listed)) {
            if (before != null) {
                forget(before);
            }
            byUser.computeIfAbsent(listed.job().user(), first -> new JobSet()).add(listed);
            book(job, 1);
            if (job.run() != null) {
                log.started(job, time);
            }
        }
    }

    private void end(ListedJob listed, Instant time) {
        log.ended(listed.job(), time);
        jobs.set(listed.job().id(), null);
        forget(listed);
    }

    private void forget(ListedJob listed) {
        byUser.computeIfPresent(listed.job().user(), (user, own) -> {
            own.remove(listed);
            return own.jobs().isEmpty() ? null : own;
        });
        book(listed.job(), -1);
    }

    private void book(Job job, int sign) {
        totals.count(job, sign);
        Job.Run run = job.run();
        if (run != null && job.state() == JobState.RUNNING) {
            for (Job.Placement on : run.placements()) {
                booked.merge(NodeNames.canonical(on.node()), new Booked(sign, sign * on.cpus()), (held, more) -> {
                    Booked sum = new Booked(held.jobs() + more.jobs(), held.cpus() + more.cpus());
                    return sum.jobs() == 0 ? null : sum;
                });
            }
        }
    }

    private void keepOnly(String generation, Instant time) {
        if (!generation.equals(onlyGeneration)) {
            jobs.values().stream()
                    .filter(job -> !job.generation.equals(generation))
                    .toList()
                    .forEach(job -> end(job, time));
            nodes.removeIf(node -> !node.generation().equals(generation));
            loans.removeIf(loan -> !loan.generation().equals(generation));
            onlyGeneration = generation;
        }
    }

    public Optional<ListedJob> job(String id) {
        return Optional.ofNullable(jobs.get(id));
    }

    public Collection<ListedJob> jobs() {
        return jobs.values();
    }

    public JobTotals totals() {
        return totals;
    }

    public Collection<String> users() {
        return Collections.unmodifiableSet(byUser.keySet());
    }

    public JobSet jobsOf(String user) {
        return byUser.getOrDefault(user, JobSet.NONE);
    }

    public Optional<Node> node(String canonicalName) {
        return Optional.ofNullable(nodes.get(canonicalName)).map(StateChange.NodeListed::node);
    }

    public Collection<String> nodeNames() {
        return nodes.keys();
    }

    public Booked bookedOn(String canonicalName) {
        return booked.getOrDefault(canonicalName, Booked.NOTHING);
    }

    public List<OpenLoan> loans() {
        return loans.values().stream().map(StateChange.LoanListed::loan).toList();
    }

    public Optional<StateChange.Polled> lastPoll() {
        return Optional.ofNullable(lastPoll);
    }

    /** By the broker's clock. */
    public Instant lastPollHeard() {
        return lastPollHeard;
    }

    boolean isFull() {
        return jobs.isFull() || nodes.isFull() || loans.isFull();
    }
}
