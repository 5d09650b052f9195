package io.corewarden.console.answer;

import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Mode;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What was done in a period, or in observe mode would have been. Each list of examples holds the newest {@value
 * #MAX_EXAMPLES}, oldest first.
 *
 * @param usageSince the start of the oldest usage in the period, which may not reach back to {@code since}
 * @param stops examples of the decisions to suspend, requeue, terminate or hold a job
 * @param others examples of notices about no job, the latest for each subject: nodes, strays and policies
 * @param failures examples of the decisions that failed or expired
 * @param users from the one with most flagged jobs, and then by use
 */
public record Report(
        String cluster,
        Instant since,
        Instant until,
        @Nullable Instant usageSince,
        Totals totals,
        List<Count> decisions,
        List<DecisionSummary> stops,
        List<DecisionSummary> others,
        List<DecisionSummary> failures,
        List<User> users,
        List<Intervention> interventions) {
    public static final int MAX_EXAMPLES = 20;

    /**
     * Jobs are counted once, however many decisions were about them.
     *
     * @param flaggedJobs those that a policy found fault with
     * @param stoppedJobs those that were suspended, requeued, terminated or held, loans aside
     * @param borrowers the jobs that started on a loan
     */
    public record Totals(
            long decisions,
            long flaggedJobs,
            long stoppedJobs,
            long wouldStopJobs,
            long borrowers,
            long wouldBeBorrowers,
            double grantedCpuHours,
            double usedCpuHours) {}

    /** How many like decisions there were, and how many of them were carried out. */
    public record Count(String policy, Mode mode, Action action, long decisions, long applied) {}

    /** One user. What would have happened counts like what did. */
    public record User(
            String user,
            long flaggedJobs,
            long stoppedJobs,
            long borrowingJobs,
            long lendingJobs,
            double grantedCpuHours,
            double usedCpuHours,
            double demandCpuHours) {}
}
