package io.corewarden.executor.scheduler;

import io.corewarden.bus.state.Job;

/**
 * One job, with who is restraining it. The executor lifts only its own restraints.
 *
 * @param hold a running job can be held too, which keeps it from starting again
 */
public record JobStatus(Job job, Restraint suspension, Restraint hold) {

    /** Whether a suspension or a hold is in force, and whose it is. */
    public enum Restraint {
        NONE,
        OURS,
        /** An admin's, the owner's or the scheduler's own. */
        THEIRS
    }
}
