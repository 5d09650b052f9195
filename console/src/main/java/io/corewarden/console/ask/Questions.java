package io.corewarden.console.ask;

import io.corewarden.console.answer.DecisionSummary;
import io.corewarden.console.answer.ExemptionSummary;
import io.corewarden.console.answer.FindingSummary;
import io.corewarden.console.answer.Intervention;
import io.corewarden.console.answer.JobDetail;
import io.corewarden.console.answer.JobSummary;
import io.corewarden.console.answer.LoanSummary;
import io.corewarden.console.answer.NodeDetail;
import io.corewarden.console.answer.NodeSummary;
import io.corewarden.console.answer.Page;
import io.corewarden.console.answer.RunUsage;
import io.corewarden.console.answer.ShareHistory;
import io.corewarden.console.answer.Status;
import io.corewarden.console.answer.UserSummary;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * All that one asker can learn. Every method may block briefly, and may throw {@link RefusedException}.
 *
 * <p>For the role {@code user}, lists hold only what is theirs, another's job or decision does not exist, and the
 * questions marked <i>staff only</i> are forbidden.
 */
public interface Questions {
    Status status();

    /** Open findings, newest first. */
    Page<FindingSummary> findings(Paging paging);

    /** Every node, in the order of their names. Staff only. */
    List<NodeSummary> heatMap();

    /** Staff only. */
    Page<NodeSummary> nodes(NodeQuery query, Paging paging);

    /** With its usage over {@code period}. Staff only. */
    Optional<NodeDetail> node(String name, Period period);

    Page<JobSummary> jobs(JobQuery query, Paging paging);

    /** Also after it has ended. */
    Optional<JobDetail> job(String id);

    /** {@code run} is null for the latest, and {@code paging} goes through its nodes. */
    Optional<RunUsage> usage(String job, @Nullable String run, Period period, Paging paging);

    Page<UserSummary> users(UserQuery query, Paging paging);

    /** Whoever was active in the period, from those who held most. {@code pool} is null for all. */
    Page<ShareHistory> shares(@Nullable String pool, Period period, Paging paging);

    /** Open loans, oldest first. */
    Page<LoanSummary> loans(Paging paging);

    /** Newest first. */
    Page<DecisionSummary> decisions(DecisionQuery query, Paging paging);

    Optional<DecisionSummary> decision(String id);

    /** Those in force, from the one that ends soonest. Staff only. */
    Page<ExemptionSummary> exemptions(Paging paging);

    /** What operators did, newest first. Staff only. */
    Page<Intervention> interventions(Period period, Paging paging);
}
