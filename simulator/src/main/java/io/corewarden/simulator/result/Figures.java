package io.corewarden.simulator.result;

import java.util.List;

/**
 * One replay in numbers. A wait ends at the job's start, and a turnaround at its end. A mean of no jobs is 0.
 *
 * @param jobsWithinShare those at whose submission the owner's unfinished jobs, this one included, fitted the
 *     owner's guarantee
 * @param utilization the part of the CPUs' time that jobs ran, from the first submission to the last end
 * @param suspendedSeconds how long each suspension lasted
 * @param users by name
 */
public record Figures(
        int jobs,
        int jobsWithinShare,
        double meanWaitWithinShareSeconds,
        double meanWaitSeconds,
        double meanTurnaroundSeconds,
        double utilization,
        int suspensions,
        Spread waitWithinShareSeconds,
        Spread suspendedSeconds,
        List<User> users) {

    /** The same for one user's jobs. */
    public record User(
            String user,
            int jobs,
            int jobsWithinShare,
            double cpuSeconds,
            double meanWaitWithinShareSeconds,
            double meanWaitSeconds,
            double meanTurnaroundSeconds,
            int suspensions) {}
}
