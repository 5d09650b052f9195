package io.corewarden.simulator.queue;

import io.corewarden.bus.state.Job;
import io.corewarden.executor.scheduler.SchedulerException;

/** Hears what the {@link SmallQueue} does to jobs, and makes it so. */
@FunctionalInterface
public interface Runner {

    /** What can happen to a job. */
    enum Change {
        STARTED,
        SUSPENDED,
        RESUMED,
        REQUEUED,
        TERMINATED,
        HELD,
        RELEASED
    }

    /** If this throws, the change is not made. A job that is suspended already may be suspended again. */
    void change(Job job, Change change) throws SchedulerException;

    /** Writes a line in the job's output. */
    default void tell(Job job, String text) throws SchedulerException {}
}
