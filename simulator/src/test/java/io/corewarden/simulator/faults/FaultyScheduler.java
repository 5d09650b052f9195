package io.corewarden.simulator.faults;

import io.corewarden.bus.decision.Action;
import io.corewarden.bus.state.Job;
import io.corewarden.bus.state.Node;
import io.corewarden.executor.scheduler.JobStatus;
import io.corewarden.executor.scheduler.JobStatus.Restraint;
import io.corewarden.executor.scheduler.Lender;
import io.corewarden.executor.scheduler.Listing;
import io.corewarden.executor.scheduler.RefusedException;
import io.corewarden.executor.scheduler.Scheduler;
import io.corewarden.executor.scheduler.SchedulerException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** The adapter of one {@link Life}. It shields the executor from no mistake: the audit sees each command as it is given. */
record FaultyScheduler(World world, Life life) implements Scheduler {

    @Override
    public Listing poll() throws SchedulerException {
        world.controller.query(life, "in a poll");
        return world.cluster.listing();
    }

    @Override
    public Optional<JobStatus> findJob(String id) throws SchedulerException {
        world.controller.query(life, "asking about a job");
        return Optional.of(world.cluster.everyJob.get(id))
                .filter(job -> !job.gone)
                .map(TrueJob::status);
    }

    @Override
    public Optional<Node> findNode(String name) throws SchedulerException {
        world.controller.query(life, "asking about a node");
        return Optional.of(world.cluster.hosts.get(name))
                .filter(host -> !host.vanished)
                .map(Host::listed);
    }

    /** It never lies, since no scheduler shows a notice afterwards. */
    @Override
    public void tell(Job listed, String text) throws SchedulerException {
        TrueJob job = truthOf(listed);
        Order notice = world.executor.inHand();
        world.commands.beforeTelling(notice, job);
        if (world.weather.has(Fault.NOTICES_ARE_REFUSED) || world.weather.strikes(Fault.COMMAND_FAILS, "tell")) {
            throw new SchedulerException("not permitted to write to the job's output");
        }
        world.decisions.delivered(notice, job);
        life.mayEnd(Fault.EXECUTOR_CRASHES_IN_A_COMMAND, "after a notice");
        if (world.weather.strikes(Fault.COMMAND_FALSELY_FAILS, "tell")) {
            throw new SchedulerException("exit code 1");
        }
    }

    @Override
    public void suspend(Job listed, Duration length) throws SchedulerException {
        TrueJob job = truthOf(listed);
        long longest = world.commands.before(Action.SUSPEND, job);
        Host host = job.run.host;
        if (!host.loans.isEmpty()) {
            throw new RefusedException(host.name + " has an open loan.");
        }
        Runnable marks = () -> {
            job.suspensionMark = true;
            host.fenced = true;
        };
        world.controller.command(life, "suspend " + job, "job " + job.id, marks, inThisRun(job, () -> {
            if (job.isRunning()) {
                job.suspendedFor = null;
                job.suspendedUntil = world.now() + longest;
                world.cluster.suspend(job, Restraint.OURS);
            }
        }));
    }

    @Override
    public void resume(Job listed) throws SchedulerException {
        TrueJob job = truthOf(listed);
        world.commands.beforeLifting(job.suspension, job);
        if (!world.cluster.hasRoomFor(job)) {
            throw new RefusedException("Another job has taken its CPUs.");
        }
        command("resume", job, inThisRun(job, () -> {
            if (job.suspension == Restraint.OURS) {
                world.cluster.resume(job);
            }
        }));
    }

    @Override
    public void requeue(Job listed) throws SchedulerException {
        TrueJob job = truthOf(listed);
        world.commands.before(Action.REQUEUE, job);
        command("requeue", job, inThisRun(job, () -> world.cluster.requeue(job)));
    }

    @Override
    public void terminate(Job listed) throws SchedulerException {
        TrueJob job = truthOf(listed);
        world.commands.before(Action.TERMINATE, job);
        command("terminate", job, inThisRun(job, () -> world.cluster.cancel(job)));
    }

    @Override
    public void hold(Job listed) throws SchedulerException {
        TrueJob job = truthOf(listed);
        world.commands.before(Action.HOLD, job);
        world.controller.command(life, "hold " + job, "job " + job.id, () -> job.holdMark = true, () -> {
            if (job.hold == Restraint.NONE) {
                job.hold = job.holdMark ? Restraint.OURS : Restraint.THEIRS;
                job.lastHeldByUs = world.now();
            }
        });
    }

    @Override
    public void release(Job listed) throws SchedulerException {
        TrueJob job = truthOf(listed);
        world.commands.beforeLifting(job.hold, job);
        command("release", job, () -> job.hold = job.hold == Restraint.OURS ? Restraint.NONE : job.hold);
    }

    @Override
    public void drain(Node node, String reason) throws SchedulerException {
        Host host = world.cluster.hosts.get(node.name());
        world.commands.before(Action.DRAIN_NODE, host);
        world.controller.command(life, "drain " + host.name, host.name, () -> host.drained = true);
    }

    @Override
    public void setCpus(Node node, int cpus) throws SchedulerException {
        Host host = world.cluster.hosts.get(node.name());
        world.commands.before(Action.SET_NODE_CPUS, host);
        world.controller.command(life, "resize " + host.name, host.name, () -> host.advertised = cpus);
    }

    @Override
    public Optional<Lender> lender() {
        return Optional.of(new FaultyLender(world, life));
    }

    @Override
    public List<String> marked() throws SchedulerException {
        world.controller.query(life, "asking for marks");
        return world.cluster.jobs(job -> job.suspensionMark || job.holdMark).stream()
                .map(job -> job.id)
                .toList();
    }

    @Override
    public void unmark(String id) throws SchedulerException {
        TrueJob job = world.cluster.everyJob.get(id);
        world.controller.query(life, "asking about a mark");
        if (!job.gone && (job.suspensionMark || job.holdMark)) {
            world.note("executor", "unmark " + job);
            job.suspensionMark &= job.suspension == Restraint.OURS;
            job.holdMark &= job.hold == Restraint.OURS;
        }
    }

    @Override
    public void unfence() throws SchedulerException {
        world.controller.query(life, "asking about fences");
        for (Host host : List.copyOf(world.cluster.hosts.values())) {
            if (host.fenced && !needsFence(host)) {
                world.controller.command(
                        life, "unfence " + host.name, host.name, () -> host.fenced &= needsFence(host));
            }
        }
    }

    private boolean needsFence(Host host) {
        return world.cluster.cpusOn(host, job -> job.suspensionMark) > 0;
    }

    private TrueJob truthOf(Job listed) {
        life.mayEnd("before a command");
        return world.cluster.everyJob.get(listed.id());
    }

    private void command(String verb, TrueJob job, Runnable effect) throws SchedulerException {
        world.controller.command(life, verb + " " + job, "job " + job.id, effect);
    }

    /** A command that the scheduler already has cannot be called back, so the executor is not blamed for where it lands. */
    static Runnable inThisRun(TrueJob job, Runnable effect) {
        TrueJob.Run run = job.run;
        return () -> {
            if (run != null && !run.over && !job.ending) {
                effect.run();
            }
        };
    }
}
