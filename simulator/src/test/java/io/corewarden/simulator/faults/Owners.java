package io.corewarden.simulator.faults;

import io.corewarden.bus.state.Hazard;
import io.corewarden.executor.scheduler.JobStatus.Restraint;
import io.corewarden.simulator.Workload;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Alice fills the cluster, and her colleagues now and then want their share. Some of anybody's jobs are greedy. */
final class Owners {

    private static final long WORST_MOMENT_MILLIS = 45_000;

    private final World world;
    private boolean submitting = true;

    Owners(World world) {
        this.world = world;
    }

    void step() {
        Cluster cluster = world.cluster;
        if (submitting) {
            while (cluster.jobs(job -> job.user.equals("alice") && job.run == null && job.hold == Restraint.NONE)
                    .isEmpty()) {
                submit("alice", world.chance(0.3) ? 2 : 1, world.between(150, 700));
                if (world.now() < 2_000) {
                    cluster.dispatch();
                }
            }
            if (world.chance(0.09)) {
                submit(world.oneOf(List.of("bob", "carol")), world.between(1, 2), world.between(20, 150));
            }
        }
        meddle(Fault.OWNER_CANCELS, job -> !job.ending, cluster::cancel);
        meddle(Fault.OWNER_REQUEUES, job -> job.run != null && !job.ending, job -> {
            cluster.requeue(job);
            job.workload = world.chance(0.4) ? honest(job.cpus) : job.workload;
        });
        meddle(Fault.OWNER_RESUMES, job -> job.suspension == Restraint.OURS, cluster::resume);
        meddle(Fault.OWNER_WAKES, job -> job.suspension == Restraint.OURS, job -> job.woken = true);
        meddle(
                Fault.OWNER_CHANGES_WORK,
                TrueJob::isRunning,
                job -> job.workload = job.isGreedy() ? honest(job.cpus) : greedy(job.cpus));
        meddle(
                Fault.STRAY_CROWDS_A_NODE,
                TrueJob::isRunning,
                job -> agentOf(job).runStray("", 4));
        meddle(Fault.STRAY_CLAIMS_A_JOB, TrueJob::isRunning, job -> agentOf(job).runStray(job.id, 4));
        if (world.weather.strikes(Fault.EVERYBODY_OVERUSES, "")) {
            cluster.jobs.forEach(
                    job -> job.workload = job.cpus == 1 && world.chance(0.7) ? Workload.ranks(8) : Workload.ranks(0));
        }
    }

    /** Does it to one job that it can be done to, if the fault strikes. */
    void meddle(Fault fault, Predicate<TrueJob> possible, Consumer<TrueJob> deed) {
        if (!world.weather.threatens(fault)) {
            return;
        }
        List<TrueJob> all = world.cluster.jobs(possible);
        List<TrueJob> delicate = all.stream()
                .filter(job -> world.now() - job.lastDecidedAbout < WORST_MOMENT_MILLIS)
                .toList();
        if (!all.isEmpty()) {
            TrueJob job = world.oneOf(delicate.isEmpty() || world.chance(0.2) ? all : delicate);
            world.weather.struck(fault, job.toString());
            deed.accept(job);
        }
    }

    /** They cancel what waits, and the rest behaves and soon ends. So only what stays suspended is left. */
    void calmDown() {
        submitting = false;
        world.cluster.jobs(job -> job.run == null).forEach(world.cluster::end);
        for (TrueJob job : world.cluster.jobs) {
            job.workload = job.isGreedy() ? Workload.ranks(job.cpus) : job.workload;
            job.workLeft = Math.min(job.workLeft, world.between(1, 30_000));
        }
    }

    private void submit(String user, int cpus, int seconds) {
        TrueJob job = world.cluster.submit(user, cpus, world.chance(0.22) ? greedy(cpus) : honest(cpus), seconds);
        if (world.chance(0.15)) {
            job.hazards = List.of(world.oneOf(List.of(Hazard.values())));
        }
    }

    /** Many light threads need little, but seem to want a great deal when they are crowded. */
    private Workload honest(int cpus) {
        return world.chance(0.3) ? Workload.threads(16, 0.64 * cpus) : Workload.ranks(cpus);
    }

    private Workload greedy(int cpus) {
        Workload ranks = Workload.ranks(2 * cpus + 3);
        return world.chance(0.3) ? ranks.confinedToItsGrant() : ranks;
    }

    private Agent agentOf(TrueJob job) {
        return world.cluster.agents.get(
                List.copyOf(world.cluster.hosts.values()).indexOf(job.run.host));
    }
}
