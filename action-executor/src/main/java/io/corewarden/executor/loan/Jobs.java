package io.corewarden.executor.loan;

import io.corewarden.bus.decision.Subject;
import io.corewarden.bus.state.Job;
import io.corewarden.bus.state.JobState;
import io.corewarden.bus.text.NodeNames;
import io.corewarden.executor.scheduler.JobStatus;
import io.corewarden.executor.scheduler.JobStatus.Restraint;
import io.corewarden.executor.scheduler.Scheduler;
import io.corewarden.executor.scheduler.SchedulerException;
import java.util.Objects;
import java.util.Optional;

/** Fresh looks at a loan's jobs. */
record Jobs(Scheduler scheduler) {

    /** What has become of one run. */
    enum Standing {
        RUNNING,
        STOPPED_BY_US,
        STOPPED_BY_OTHERS,
        /** Starting or ending, so it is too early to say. */
        IN_BETWEEN,
        /** It ended, or the job was requeued. */
        OVER
    }

    Optional<JobStatus> find(Subject subject) throws SchedulerException {
        return scheduler.findJob(id(subject));
    }

    Standing standing(Subject run) throws SchedulerException {
        return find(run).map(status -> standing(run, status)).orElse(Standing.OVER);
    }

    static Standing standing(Subject subject, JobStatus status) {
        Job.Run run = status.job().run();
        if (run == null || !run.id().equals(subject.run())) {
            return Standing.OVER;
        }
        if (status.suspension() != Restraint.NONE) {
            return status.suspension() == Restraint.OURS ? Standing.STOPPED_BY_US : Standing.STOPPED_BY_OTHERS;
        }
        return status.job().state() == JobState.RUNNING ? Standing.RUNNING : Standing.IN_BETWEEN;
    }

    /** Whether it has a run with CPUs on the node of this canonical name. */
    static boolean isOn(Job job, String node) {
        Job.Run run = job.run();
        return run != null
                && run.placements().stream()
                        .anyMatch(placement ->
                                NodeNames.canonical(placement.node()).equals(node));
    }

    static String id(Subject subject) {
        return Objects.requireNonNull(subject.job());
    }
}
