package io.corewarden.executor.core;

import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Subject;
import io.corewarden.bus.state.Job;
import io.corewarden.bus.state.JobState;
import io.corewarden.bus.text.Durations;
import io.corewarden.executor.scheduler.JobStatus;
import io.corewarden.executor.scheduler.JobStatus.Restraint;
import io.corewarden.executor.scheduler.Scheduler;
import io.corewarden.executor.scheduler.SchedulerException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Objects;
import java.util.Optional;

/** An action on the job {@code id}. */
record JobStep(Decision decision, String id, Scheduler scheduler, Suspensions suspensions, Clock clock)
        implements Step {

    @Override
    public Plan plan() throws SchedulerException {
        Optional<JobStatus> found = scheduler.findJob(id);
        if (found.isEmpty()) {
            return new Skip("The job has ended.");
        }
        JobStatus status = found.get();
        Job job = status.job();
        Optional<String> mismatch = mismatch(decision, job);
        if (mismatch.isPresent()) {
            return new Skip(mismatch.get());
        }
        return switch (decision.action()) {
            case SUSPEND -> stopping(status, suspending(job));
            case REQUEUE ->
                stopping(
                        status,
                        job.run() == null ? new Skip("The job is not running.") : go(() -> scheduler.requeue(job)));
            case TERMINATE -> stopping(status, go(() -> scheduler.terminate(job)));
            case HOLD ->
                status.hold() == Restraint.NONE ? go(() -> scheduler.hold(job)) : new Skip("The job is already held.");
            case RESUME -> lifting(status.suspension(), "suspended", () -> scheduler.resume(job));
            case RELEASE -> lifting(status.hold(), "held", () -> scheduler.release(job));
            default -> throw notAboutAJob();
        };
    }

    /** Why the job that was found is not the one that the decision is about, if it is not. */
    static Optional<String> mismatch(Decision decision, Job job) {
        Subject subject = decision.subject();
        if (subject.user() != null && !subject.user().equals(job.user())) {
            return Optional.of("The job with that id belongs to another user.");
        }
        // A hold outlives the run in which it was placed.
        if (subject.run() != null && !isSameRun(decision, job) && decision.action() != Action.RELEASE) {
            return Optional.of("The run that the decision is about has ended.");
        }
        return Optional.empty();
    }

    @Override
    public Progress progress() throws SchedulerException {
        Optional<JobStatus> found = scheduler.findJob(id);
        if (found.isEmpty()) {
            return decision.action() == Action.TERMINATE ? Progress.DONE : Progress.OVERTAKEN;
        }
        JobStatus status = found.get();
        Job job = status.job();
        boolean between = job.state() == JobState.OTHER;
        return switch (decision.action()) {
            case SUSPEND -> isSameRun(job) ? doneIf(status.suspension() == Restraint.OURS) : Progress.OVERTAKEN;
            case RESUME -> job.run() == null ? Progress.OVERTAKEN : doneIf(job.state() == JobState.RUNNING);
            case REQUEUE -> between ? Progress.UNDER_WAY : doneIf(!isSameRun(job));
            case TERMINATE -> between ? Progress.UNDER_WAY : Progress.NOT_DONE;
            case HOLD -> doneIf(status.hold() == Restraint.OURS);
            case RELEASE -> doneIf(status.hold() == Restraint.NONE);
            default -> throw notAboutAJob();
        };
    }

    @Override
    public String success() {
        return switch (decision.action()) {
            case SUSPEND ->
                suspensions
                        .endOf(id)
                        .map(end -> "The job is suspended until " + end.truncatedTo(ChronoUnit.SECONDS)
                                + (end.equals(decision.until())
                                        ? "."
                                        : ", since the executor allows " + Durations.format(suspensions.longest())
                                                + " at most."))
                        .orElse("The job is suspended.");
            case RESUME -> "The job is running again.";
            case REQUEUE -> "The job was requeued.";
            case TERMINATE -> "The job was terminated.";
            case HOLD -> "The job is held.";
            case RELEASE -> "The job is released.";
            default -> throw notAboutAJob();
        };
    }

    private Plan suspending(Job job) {
        Instant until = decision.until();
        if (until == null) {
            return new Skip("A suspension must say when it ends.");
        }
        if (!until.isAfter(clock.instant())) {
            return new Skip("The suspension would already be over.");
        }
        if (job.state() != JobState.RUNNING) {
            return new Skip("The job is " + job.state().label() + ", not running.");
        }
        return go(() -> {
            Instant end = suspensions.begin(decision, id, until);
            scheduler.suspend(job, Duration.between(clock.instant(), end));
        });
    }

    /** What stands in the way of every action that stops a job's work. */
    private Plan stopping(JobStatus status, Plan otherwise) {
        if (status.job().state() == JobState.OTHER) {
            return new Skip("The job is starting or ending.");
        }
        if (!isSameRun(status.job())) {
            return new Skip("The job is running, and the decision does not name its run.");
        }
        return status.suspension() == Restraint.THEIRS ? new Skip("Somebody else has suspended the job.") : otherwise;
    }

    private static Plan lifting(Restraint restraint, String state, Command lift) {
        return switch (restraint) {
            case OURS -> lift;
            case NONE -> new Skip("The job is not " + state + ".");
            case THEIRS -> new Skip("Somebody else has " + state + " the job.");
        };
    }

    private boolean isSameRun(Job job) {
        return isSameRun(decision, job);
    }

    private static boolean isSameRun(Decision decision, Job job) {
        return Objects.equals(
                decision.subject().run(), job.run() == null ? null : job.run().id());
    }

    private static Plan go(Command command) {
        return command;
    }

    private static Progress doneIf(boolean done) {
        return done ? Progress.DONE : Progress.NOT_DONE;
    }

    private IllegalStateException notAboutAJob() {
        return new IllegalStateException(decision.action().label() + " has no such step");
    }
}
