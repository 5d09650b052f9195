package io.corewarden.api;

import java.time.Instant;
import java.util.List;

/** The cluster at one moment: the scheduler's last complete listing, and the latest measurements. */
public interface ClusterView {

    Instant asOf();

    /** Every job that the scheduler lists, in any state. */
    List<Job> jobs();

    /** The present run of each running job. */
    List<JobRun> runningJobs();

    /** Every node that the scheduler lists. */
    List<Node> nodes();

    /** The CPU-seconds that a user's jobs have used, with older use counting less. */
    double recentCpuSeconds(String user);
}
