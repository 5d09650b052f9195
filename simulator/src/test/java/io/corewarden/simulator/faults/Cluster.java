package io.corewarden.simulator.faults;

import io.corewarden.bus.state.JobState;
import io.corewarden.executor.scheduler.JobStatus.Restraint;
import io.corewarden.executor.scheduler.Listing;
import io.corewarden.simulator.Workload;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** The ground truth: every node and job, and a queue that starts each job on the first node that takes it. */
final class Cluster {

    final Map<String, Host> hosts = new LinkedHashMap<>();
    final List<Agent> agents = new ArrayList<>();

    /** Also those that have gone. */
    final Map<String, TrueJob> everyJob = new LinkedHashMap<>();

    final List<TrueJob> jobs = new ArrayList<>();

    private final World world;

    Cluster(World world) {
        this.world = world;
    }

    Host addHost(String name) {
        Host host = new Host(name);
        hosts.put(name, host);
        agents.add(new Agent(world, host));
        return host;
    }

    TrueJob submit(String user, int cpus, Workload workload, int seconds) {
        TrueJob job = new TrueJob(String.valueOf(everyJob.size() + 1), user, cpus, world.schedulerClock.instant());
        job.workload = workload;
        job.workLeft = seconds * 1000L;
        everyJob.put(job.id, job);
        jobs.add(job);
        return job;
    }

    List<TrueJob> jobs(Predicate<TrueJob> wanted) {
        List<TrueJob> found = new ArrayList<>(jobs);
        found.removeIf(wanted.negate());
        return found;
    }

    void step(long elapsed) {
        for (TrueJob job : jobs(job -> job.isRunning() || job.ending)) {
            job.workLeft -= elapsed;
            if (job.workLeft <= 0) {
                end(job);
            }
        }
        if (!world.weather.has(Fault.CONTROLLER_IS_DOWN)) {
            dispatch();
        }
    }

    void dispatch() {
        for (TrueJob job : jobs(job -> job.state() == JobState.QUEUED)) {
            hosts.values().stream().filter(host -> takes(host, job)).findFirst().ifPresent(host -> {
                job.run = new TrueJob.Run(String.valueOf(job.runs.size() + 1), host, world.schedulerClock.instant());
                job.runs.add(job.run);
                world.note(
                        "cluster",
                        job + " of " + job.user + " starts, wanting " + job.workload.cpus() + " of " + job.cpus);
            });
        }
    }

    private boolean takes(Host host, TrueJob job) {
        return cpusOn(host, other -> other.suspension != Restraint.OURS) + job.cpus <= host.advertised
                && !host.vanished
                && !host.drained
                && (job.onlyNode == null ? !host.name.equals(Recovery.SPARE) : job.onlyNode.equals(host.name))
                && (!host.isFenced() || host.admits(job));
    }

    boolean hasRoomFor(TrueJob suspended) {
        return cpusOn(suspended.run.host, other -> other.suspension == Restraint.NONE) + suspended.cpus <= Host.CPUS;
    }

    int cpusOn(Host host, Predicate<TrueJob> counted) {
        int cpus = 0;
        for (TrueJob job : jobs) {
            cpus += job.isOn(host) && counted.test(job) ? job.cpus : 0;
        }
        return cpus;
    }

    void suspend(TrueJob job, Restraint whose) {
        job.suspension = whose;
        job.woken = false;
        if (whose == Restraint.OURS) {
            job.run.lastSuspendedByUs = world.now();
        }
        world.note("cluster", job + " is suspended");
    }

    void resume(TrueJob job) {
        job.suspension = Restraint.NONE;
        world.note("cluster", job + " goes on");
    }

    void requeue(TrueJob job) {
        world.note("cluster", job + " is requeued");
        endRun(job);
    }

    /** Its processes may take a while to go. */
    void cancel(TrueJob job) {
        if (job.isRunning() && world.chance(0.3)) {
            job.ending = true;
            job.workLeft = world.between(1, 12_000);
        } else {
            end(job);
        }
    }

    void end(TrueJob job) {
        world.note("cluster", job + " ends");
        endRun(job);
        job.gone = true;
        jobs.remove(job);
    }

    private static void endRun(TrueJob job) {
        if (job.run != null) {
            job.run.over = true;
        }
        job.run = null;
        job.suspension = Restraint.NONE;
    }

    /** Its jobs go with it. */
    void lose(Host host) {
        for (TrueJob job : jobs(job -> job.isOn(host))) {
            if (job.ending || world.chance(0.3)) {
                end(job);
            } else {
                requeue(job);
            }
        }
    }

    Listing listing() {
        return new Listing(
                jobs.stream().map(TrueJob::listed).toList(),
                hosts.values().stream()
                        .filter(host -> !host.vanished)
                        .map(Host::listed)
                        .toList(),
                List.of());
    }
}
