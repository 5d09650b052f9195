package io.corewarden.api;

import java.time.Instant;
import java.util.List;
import java.util.OptionalLong;

/**
 * The cluster at one moment: the scheduler's last complete listing, and the latest measurements. It is valid during one
 * call of {@link Policy#evaluate}, on that call's thread. Only the engine implements it. Within that call a job or a
 * node is equal to itself however it was reached, so it can be the key of a map.
 */
public interface ClusterView {

    /** The time of this tick, and a policy's only clock. */
    Instant asOf();

    /** Every job that the scheduler lists, in any state. */
    List<Job> jobs();

    /** The present run of each running job. */
    List<JobRun> runningJobs();

    /** Every node that the scheduler lists. */
    List<Node> nodes();

    /** The CPU-seconds that a user's jobs have used, with older use counting less. */
    double recentCpuSeconds(String user);

    /** The most memory that one run of a user's has held on a node in the last week or two; empty if none was seen. */
    OptionalLong recentMemoryPeakBytes(String user);

    /** The present run of each suspended job, whoever suspended it. */
    List<JobRun> suspendedJobs();

    /** The jobs that have not started, held ones included, grouped by kind. */
    List<Backlog> backlogs();

    /** Every loan from the tick after it was decided until it is over. */
    List<Loan> loans();

    /** The loans that failed in the last day. The engine backs off by itself; a policy may try another node. */
    List<FailedLoan> failedLoans();

    /** Whether the engine would refuse to touch this job for this policy, so that the policy can choose another. */
    boolean isExempt(Job job);

    /** Whether the engine would refuse this policy's findings about the node, so that it can be left out of a group. */
    boolean isExempt(Node node);
}
