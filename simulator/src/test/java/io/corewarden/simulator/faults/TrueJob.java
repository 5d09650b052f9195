package io.corewarden.simulator.faults;

import io.corewarden.bus.state.Hazard;
import io.corewarden.bus.state.Job;
import io.corewarden.bus.state.JobState;
import io.corewarden.bus.state.Request;
import io.corewarden.executor.scheduler.JobStatus;
import io.corewarden.executor.scheduler.JobStatus.Restraint;
import io.corewarden.executor.scheduler.Lender.Deal;
import io.corewarden.simulator.Workload;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** A job as it truly is. The scheduler shows less: only a mark makes a restraint of ours look like ours. */
final class TrueJob {

    static final long NEVER = Long.MIN_VALUE / 2;

    static final class Run {
        final String id;
        final Host host;
        final Instant shownStart;
        long lastGreedy = NEVER;
        long lastSuspendedByUs = NEVER;
        boolean over;

        Run(String id, Host host, Instant shownStart) {
            this.id = id;
            this.host = host;
            this.shownStart = shownStart;
        }
    }

    final String id;
    final String user;
    final int cpus;
    final Instant shownSubmission;
    final List<Run> runs = new ArrayList<>();
    String name = "job";
    List<Hazard> hazards = List.of();
    String onlyNode;
    Workload workload;
    long workLeft;

    /** Null while it waits, and once it has gone. */
    Run run;

    boolean ending;
    boolean gone;
    boolean woken;
    Restraint suspension = Restraint.NONE;
    Restraint hold = Restraint.NONE;
    long lastHeldByUs = NEVER;

    /** What our suspension is for: a loan, or else until a time. */
    Deal suspendedFor;

    long suspendedUntil;

    boolean suspensionMark;
    boolean holdMark;
    String loanMark;

    /** People meddle mostly with the jobs that were decided about lately, since that is the worst moment. */
    long lastDecidedAbout = NEVER;

    TrueJob(String id, String user, int cpus, Instant shownSubmission) {
        this.id = id;
        this.user = user;
        this.cpus = cpus;
        this.shownSubmission = shownSubmission;
    }

    boolean isRunning() {
        return state() == JobState.RUNNING;
    }

    boolean isOn(Host host) {
        return run != null && run.host.equals(host);
    }

    boolean isIn(String runId) {
        return run != null && run.id.equals(runId);
    }

    boolean isGreedy() {
        return workload.cpus() > cpus;
    }

    /** Null if it never had that run. */
    Run run(String runId) {
        return runs.stream().filter(each -> each.id.equals(runId)).findFirst().orElse(null);
    }

    JobState state() {
        if (run == null) {
            return hold == Restraint.NONE ? JobState.QUEUED : JobState.HELD;
        }
        if (ending) {
            return JobState.OTHER;
        }
        return suspension == Restraint.NONE ? JobState.RUNNING : JobState.SUSPENDED;
    }

    Restraint shownSuspension() {
        return suspension == Restraint.OURS && !suspensionMark && loanMark == null ? Restraint.THEIRS : suspension;
    }

    JobStatus status() {
        return new JobStatus(listed(), shownSuspension(), hold);
    }

    Job listed() {
        Job.Run shown = run == null
                ? null
                : new Job.Run(run.id, id, run.shownStart, List.of(new Job.Placement(run.host.name, cpus)));
        Request request = onlyNode == null
                ? Request.ANY_NODE
                : new Request(List.of(), 1, null, List.of(), List.of(onlyNode), List.of(), null);
        JobState state = state();
        return new Job(
                id,
                name,
                user,
                null,
                null,
                null,
                "batch",
                state,
                cpus,
                shownSubmission,
                shown,
                state == JobState.QUEUED ? request : null,
                hazards);
    }

    @Override
    public String toString() {
        return "job " + id + (run == null ? "" : "/" + run.id + " on " + run.host.name);
    }
}
