package io.corewarden.simulator.faults;

import io.corewarden.bus.Message;
import io.corewarden.bus.Topic;
import io.corewarden.bus.control.Exemption;
import io.corewarden.bus.control.Pause;
import io.corewarden.bus.control.Recall;
import io.corewarden.executor.scheduler.JobStatus.Restraint;
import io.corewarden.simulator.Workload;
import java.util.List;

/** Admins who intervene, in the scheduler and in Corewarden. */
final class Admins {

    private final World world;
    private Site site;
    private boolean paused;

    Admins(World world) {
        this.world = world;
        configure(Site.drawnIn(world));
    }

    Site site() {
        return site;
    }

    void step() {
        inTheScheduler();
        if (world.weather.has(Fault.ADMIN_PAUSES) != paused) {
            paused = !paused;
            Pause pause = new Pause("root", HostClock.right(world.now()), "");
            world.broker.write(paused ? pause.toMessage() : Message.tombstone(Topic.CONTROL, Pause.KEY), paused);
        }
        world.owners.meddle(Fault.ADMIN_EXEMPTS, job -> job.run != null, job -> {
            switch (world.between(1, 3)) {
                case 1 -> exempt(Exemption.Scope.USER, job.user, world.between(20, 120));
                case 2 -> exempt(Exemption.Scope.NODE, job.run.host.name, world.between(20, 120));
                default -> exempt(Exemption.Scope.JOB, job.id, world.between(20, 300));
            }
        });
        world.owners.meddle(
                Fault.ADMIN_RECALLS,
                job -> job.suspension == Restraint.OURS && job.suspendedFor != null,
                job -> world.broker.write(
                        new Recall(job.suspendedFor.loan().id(), "root", HostClock.right(world.now()), "")
                                .toMessage()));
        if (world.weather.strikes(Fault.ADMIN_RECONFIGURES, "")) {
            configure(site.changedIn(world));
        }
        if (site.extra() == Site.Extra.PLUGIN && world.weather.strikes(Fault.PLUGIN_THROWS, "")) {
            world.cluster.submit("bob", 1, Workload.ranks(1), 20).name = RecklessPlugin.POISON;
        }
    }

    void exempt(Exemption.Scope scope, String name, int seconds) {
        Exemption exemption =
                new Exemption(scope, name, null, HostClock.right(world.now() + seconds * 1000L), "root", "");
        world.note("admin", "exempts " + scope.label() + " " + name + " for " + seconds + " s");
        world.broker.write(exemption.toMessage(), exemption);
    }

    /** They lift their own suspensions, and leave ours to us. */
    void calmDown() {
        world.cluster.jobs(job -> job.suspension == Restraint.THEIRS).forEach(world.cluster::resume);
        configure(site.enforcing());
    }

    private void configure(Site next) {
        site = next;
        world.note("admin", "configures " + site);
    }

    private void inTheScheduler() {
        Cluster cluster = world.cluster;
        Owners people = world.owners;
        people.meddle(
                Fault.ADMIN_SUSPENDS,
                job -> job.run != null && !job.ending,
                job -> cluster.suspend(job, Restraint.THEIRS));
        people.meddle(Fault.ADMIN_RESUMES, job -> job.suspension != Restraint.NONE, cluster::resume);
        people.meddle(Fault.ADMIN_HOLDS, job -> true, job -> job.hold = Restraint.THEIRS);
        people.meddle(Fault.ADMIN_RELEASES, job -> job.hold != Restraint.NONE, job -> job.hold = Restraint.NONE);
        people.meddle(Fault.ADMIN_DRAINS, TrueJob::isRunning, job -> job.run.host.drained = true);
        people.meddle(Fault.ADMIN_LIFTS_A_FENCE, job -> job.run != null && job.run.host.isFenced(), job -> {
            job.run.host.fenced = false;
            job.run.host.loans.values().forEach(loan -> loan.fenced = false);
        });
        if (world.chance(0.1)) {
            world.oneOf(List.copyOf(cluster.hosts.values())).drained = false;
        }
    }
}
