package io.corewarden.simulator.replay;

import io.corewarden.bus.state.JobState;
import io.corewarden.simulator.trace.TraceJob;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The model's scheduler. Free CPUs go to the waiting user who has used least lately, and to their oldest job that
 * fits. Nothing is reserved for a job that does not fit, since without time limits nothing could be backfilled.
 */
final class UsageQueue {

    static final long NEVER = Long.MAX_VALUE;

    final Hosts hosts;
    private final Shares shares;
    private final long halfLifeSeconds;
    private final Tally tally;
    private final Agenda agenda;
    private final Map<String, Owner> owners = new LinkedHashMap<>();
    private final Set<Owner> active = new LinkedHashSet<>();
    private final Set<Owner> waiting = new LinkedHashSet<>();
    private final Map<String, ModelJob> unfinished = new LinkedHashMap<>();
    private final NavigableSet<ModelJob> running =
            new TreeSet<>(Comparator.<ModelJob>comparingLong(job -> job.endsAt).thenComparingInt(job -> job.number));
    private Set<ModelJob> changed = new LinkedHashSet<>();
    private int submissions;
    private long now;

    UsageQueue(Scenario scenario, Tally tally, Agenda agenda) {
        this.hosts = new Hosts(scenario.hosts(), scenario.cpusPerHost());
        this.shares = new Shares(scenario);
        this.halfLifeSeconds = scenario.halfLife().toSeconds();
        this.tally = tally;
        this.agenda = agenda;
    }

    long now() {
        return now;
    }

    long nextEnd() {
        return running.isEmpty() ? NEVER : running.first().endsAt;
    }

    /** Ends the jobs that are done by then, which must not be later than {@link #nextEnd}. */
    void advanceTo(long time) {
        now = time;
        while (nextEnd() <= now) {
            end(running.first());
        }
    }

    /** Ends a running job now, whether or not it is done. */
    void end(ModelJob job) {
        halt(job);
        job.ended = true;
        if (--job.owner.unfinishedJobs == 0) {
            active.remove(job.owner);
        }
        if (!job.polled) {
            changed.remove(job);
        }
        shares.remove(job.source);
        hosts.release(job);
        unfinished.remove(job.id);
        tally.ended(job, now);
        agenda.ended(job, now);
    }

    void submit(TraceJob source) {
        Owner owner = owners.computeIfAbsent(source.user(), name -> new Owner(name, halfLifeSeconds));
        ModelJob job = new ModelJob(++submissions, source, owner, (source.cpus() - 1) / hosts.cpusEach + 1);
        owner.unfinishedJobs++;
        active.add(owner);
        job.withinShare = shares.add(source);
        owner.enqueue(job);
        waiting.add(owner);
        unfinished.put(job.id, job);
        changed.add(job);
        agenda.submitted(now);
    }

    /** Starts all that can start. */
    void dispatch() {
        if (waiting.isEmpty() || hosts.mostFreeOnOne() == 0) {
            return;
        }
        List<Owner> leastUsedFirst = new ArrayList<>(waiting);
        leastUsedFirst.sort(Comparator.comparingDouble(owner -> owner.usage(now)));
        for (Owner owner : leastUsedFirst) {
            for (ModelJob job = nextOf(owner); job != null; job = nextOf(owner)) {
                hosts.place(job);
                start(job);
            }
        }
    }

    private @Nullable ModelJob nextOf(Owner owner) {
        return owner.waits() ? owner.oldestThatFits(hosts.cpusEach, hosts.mostFreeOnOne(), hosts.free()) : null;
    }

    /** The job must have been given its place. */
    void start(ModelJob job) {
        job.owner.dequeue(job);
        if (!job.owner.waits()) {
            waiting.remove(job.owner);
        }
        job.started = now;
        job.endsAt = now + job.source.runSeconds();
        run(job);
        agenda.started(now);
    }

    void suspend(ModelJob job) {
        halt(job);
        job.state = JobState.SUSPENDED;
        job.suspendedAt = now;
    }

    void resume(ModelJob job) {
        job.endsAt += now - job.suspendedAt;
        tally.resumed(job, now);
        run(job);
    }

    Optional<ModelJob> job(String id) {
        return Optional.ofNullable(unfinished.get(id));
    }

    Collection<ModelJob> unfinished() {
        return unfinished.values();
    }

    Collection<Owner> activeOwners() {
        return active;
    }

    boolean anyWaitsForOneHostSince(long time) {
        for (Owner owner : waiting) {
            ModelJob oldest = owner.oldestThatFits(hosts.cpusEach, hosts.cpusEach, hosts.cpusEach);
            if (oldest != null && oldest.source.submitted() <= time) {
                return true;
            }
        }
        return false;
    }

    /** What a poll finds changed since the one before, in the order of each job's last change. */
    List<ModelJob> takeChanged() {
        List<ModelJob> jobs = List.copyOf(changed);
        jobs.forEach(job -> job.polled = true);
        changed = new LinkedHashSet<>();
        return jobs;
    }

    private void run(ModelJob job) {
        job.state = JobState.RUNNING;
        running.add(job);
        changeRunningCpus(job, job.cpus());
    }

    private void halt(ModelJob job) {
        running.remove(job);
        changeRunningCpus(job, -job.cpus());
    }

    private void changeRunningCpus(ModelJob job, int by) {
        job.owner.changeRunningCpus(by, now);
        changed.remove(job);
        changed.add(job);
    }
}
