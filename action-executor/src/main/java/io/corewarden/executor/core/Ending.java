package io.corewarden.executor.core;

import io.corewarden.bus.decision.Outcome.Status;
import io.corewarden.bus.state.JobState;
import io.corewarden.executor.core.Step.Progress;
import io.corewarden.executor.journal.Entry.Suspension;
import io.corewarden.executor.journal.Entry.Suspension.Phase;
import io.corewarden.executor.scheduler.JobStatus;
import io.corewarden.executor.scheduler.JobStatus.Restraint;
import io.corewarden.executor.scheduler.Scheduler;
import io.corewarden.executor.scheduler.SchedulerException;
import io.corewarden.executor.time.Doubt;
import java.time.Clock;
import java.util.Optional;

/** One look at a suspension: finds that it has ended, or ends it if it is due and still ours. */
record Ending(Scheduler scheduler, ReadBack readBack, Clock timer) {

    private static final Verdict RUN_ENDED = Verdict.skipped("The run ended while it was suspended.");

    /** How it ended; empty while it goes on, or may yet begin. A resume that shows no effect is an exception. */
    Optional<Verdict> of(Suspension suspension, boolean due, boolean triedBefore, Doubt doubt)
            throws SchedulerException {
        JobStatus status = findRun(suspension).orElse(null);
        if (status == null) {
            return Optional.of(RUN_ENDED);
        }
        if (status.suspension() == Restraint.THEIRS) {
            return Optional.of(Verdict.skipped("Somebody else has suspended the job since, so it stays suspended."));
        }
        if (status.suspension() == Restraint.NONE) {
            boolean mayYetBegin = suspension.phase() == Phase.ASKED && doubt.outlastsLook(timer.instant());
            Status how = triedBefore && suspension.phase() == Phase.IN_FORCE ? Status.APPLIED : Status.SKIPPED;
            return mayYetBegin ? Optional.empty() : Optional.of(new Verdict(how, "The job is running again."));
        }
        if (!due) {
            return Optional.empty();
        }
        scheduler.resume(status.job());
        return switch (readBack.await(() -> resumed(suspension))) {
            case DONE -> Optional.of(Verdict.applied("The suspension is over, and the job is running again."));
            case OVERTAKEN -> Optional.of(RUN_ENDED);
            case NOT_DONE, UNDER_WAY ->
                throw new SchedulerException("the scheduler accepted the command, but shows no effect");
        };
    }

    private Progress resumed(Suspension suspension) throws SchedulerException {
        return findRun(suspension)
                .map(status -> status.job().state() == JobState.RUNNING ? Progress.DONE : Progress.NOT_DONE)
                .orElse(Progress.OVERTAKEN);
    }

    private Optional<JobStatus> findRun(Suspension suspension) throws SchedulerException {
        return scheduler.findJob(suspension.job()).filter(status -> status.job().run() != null);
    }
}
