package io.corewarden.executor.slurm;

import io.corewarden.bus.state.Job;
import io.corewarden.bus.state.JobState;
import io.corewarden.executor.scheduler.JobStatus.Restraint;
import io.corewarden.executor.scheduler.RefusedException;
import io.corewarden.executor.scheduler.SchedulerException;
import io.corewarden.executor.slurm.Marks.Suspended;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Suspends and resumes so that Slurm's count of CPUs stays right, and knows our suspensions from others'. */
record Suspender(Client client, JobDetails details, Fences fences) {

    /** Each node takes a reservation of its own. */
    static final int MAX_NODES = 64;

    /** How long a fence outlasts the suspension, in case the executor is down at its end. */
    private static final Duration FENCE_MARGIN = Duration.ofMinutes(30);

    private static final Duration FENCE_WHILE_RESUMING = Duration.ofMinutes(5);

    /**
     * How long a job can have run between our mark and our command. A hung controller carries the command out
     * when it wakes, for as long as its credential lasts: 5 minutes by default. A later suspension is not ours.
     */
    private static final long MARK_TO_COMMAND_SECONDS = 900;

    private static final Logger LOG = System.getLogger(SlurmScheduler.class.getName());

    Restraint whose(SlurmJob job) throws SchedulerException {
        if (job.job().state() != JobState.SUSPENDED) {
            return Restraint.NONE;
        }
        Suspended mark = job.marks().suspension();
        if (mark == null || !mark.run().equals(job.runId())) {
            return Restraint.THEIRS;
        }
        long ranSince = job.usedSeconds() - mark.usedSeconds();
        Long at = mark.at();
        boolean ours = at == null
                // Slurm's own preemption leaves the priority alone.
                ? job.stalled() && ranSince <= MARK_TO_COMMAND_SECONDS
                : ranSince == 0 && details.suspendTime(job).orElse(at).equals(at);
        return ours ? Restraint.OURS : Restraint.THEIRS;
    }

    /** The mark comes first, so that whatever a crash leaves behind can be traced to it. */
    void suspend(SlurmJob job, Duration length) throws SchedulerException {
        if (job.nodes().size() > MAX_NODES) {
            throw new RefusedException("A job on more than " + MAX_NODES + " nodes is not suspended.");
        }
        try {
            announce(job);
            fences.raise(job.nodes(), length.plus(FENCE_MARGIN));
            requireStillRunning(job);
        } catch (SchedulerException e) {
            throw new RefusedException(
                    "Not suspended, since marking it and fencing its nodes failed: " + e.getMessage());
        }
        stop(job);
    }

    /** Marks the suspension that is about to come as ours. */
    void announce(SlurmJob job) throws SchedulerException {
        client.mark(job, job.marks().withSuspension(new Suspended(job.runId(), job.usedSeconds(), null, job.held())));
    }

    /** Suspends a job that has been announced, and whose CPUs are fenced. */
    void stop(SlurmJob job) throws SchedulerException {
        client.scontrol("suspend", job.id());
        try {
            stamp(job);
        } catch (SchedulerException e) {
            LOG.log(Level.WARNING, "Could not note when job " + job.id() + " was suspended: " + e.getMessage());
        }
    }

    void resume(SlurmJob job) throws SchedulerException {
        try {
            fences.raise(job.nodes(), FENCE_WHILE_RESUMING);
        } catch (SchedulerException e) {
            LOG.log(Level.WARNING, "Job " + job.id() + " is to be resumed without a fence: " + e.getMessage());
        }
        Optional<SlurmJob> intruder = intruder(job);
        if (intruder.isPresent()) {
            throw new RefusedException(
                    "Job " + intruder.get().id() + " has taken its CPUs, so it waits for that job to end.");
        }
        client.scontrol("resume", job.id());
    }

    /** The job's marks, less those of a suspension or hold that is over. */
    Marks settle(SlurmJob job) throws SchedulerException {
        Marks marks = job.marks();
        boolean held = job.held();
        if (marks.suspension() != null && whose(job) != Restraint.OURS) {
            held = restoreHold(job, marks.suspension());
            marks = marks.withSuspension(null);
        }
        return marks.withHold(marks.hold() && held);
    }

    /**
     * Slurm keeps a hold and a suspension in the same priority of 0. So resuming lifts a hold, and requeueing a
     * suspended job leaves one. This puts both right, and says whether the job is then held.
     */
    private boolean restoreHold(SlurmJob job, Suspended mark) throws SchedulerException {
        if (job.job().state() == JobState.RUNNING && job.hasHoldReason() && !job.stalled()) {
            client.scontrol(job.reason().equals(SlurmJob.HELD_BY_USER) ? "uhold" : "hold", job.id());
            return true;
        }
        boolean leftByRequeue = job.job().state() == JobState.HELD
                && job.reason().equals(SlurmJob.HELD_BY_ADMIN)
                && !mark.whileHeld()
                && !job.marks().hold();
        if (leftByRequeue) {
            client.scontrol("release", job.id());
            return false;
        }
        return job.held();
    }

    /** Fencing takes time, and our command on top of an admin's would leave no trace of theirs. */
    private void requireStillRunning(SlurmJob job) throws SchedulerException {
        SlurmJob now = client.job(job.id()).orElseThrow(() -> new SchedulerException("it has just ended"));
        if (!now.runId().equals(job.runId()) || now.slurmState().equals("SUSPENDED")) {
            client.mark(now, now.marks().withSuspension(null));
            throw new SchedulerException("it has just stopped running");
        }
    }

    private void stamp(SlurmJob before) throws SchedulerException {
        SlurmJob job = client.job(before.id()).orElse(null);
        if (job != null
                && job.job().state() == JobState.SUSPENDED
                && job.runId().equals(before.runId())) {
            Long at = details.suspendTime(job).orElse(null);
            client.mark(job, job.marks().withSuspension(new Suspended(job.runId(), job.usedSeconds(), at, job.held())));
        }
    }

    /** A job that started on the suspended one's CPUs, because the fence ran out or somebody removed it. */
    Optional<SlurmJob> intruder(SlurmJob job) throws SchedulerException {
        Suspended mark = job.marks().suspension();
        long since = mark != null && mark.at() != null
                ? mark.at()
                : details.suspendTime(job).orElse(0L);
        List<Row> neighbours = client.squeue("--nodelist=" + String.join(",", job.nodes()), "--states=RUNNING");
        for (SlurmJob other : Rows.jobs(neighbours, new ArrayList<>())) {
            Job.Run run = other.job().run();
            if (run != null
                    && run.started().getEpochSecond() >= since
                    && !other.id().equals(job.id())
                    && overlap(job, other)) {
                return Optional.of(other);
            }
        }
        return Optional.empty();
    }

    /** Also true when it cannot be ruled out. */
    boolean overlap(SlurmJob one, SlurmJob other) throws SchedulerException {
        Optional<Map<String, Set<String>>> ours = details.cpuIds(one);
        Optional<Map<String, Set<String>>> theirs = details.cpuIds(other);
        return ours.isEmpty()
                || theirs.isEmpty()
                || ours.get().entrySet().stream()
                        .anyMatch(node -> !Collections.disjoint(
                                node.getValue(), theirs.get().getOrDefault(node.getKey(), Set.of())));
    }
}
