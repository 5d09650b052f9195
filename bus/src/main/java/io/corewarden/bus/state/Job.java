package io.corewarden.bus.state;

import java.time.Instant;
import java.util.EnumSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A job as the scheduler lists it. Nothing here ticks, so an unchanged job is not published again.
 *
 * @param id what the scheduler's commands take, and which names this job alone: {@code 5_1} for an array task
 * @param name the owner's text
 * @param uid the account that its processes run as, where the scheduler tells; otherwise they are matched by name
 * @param queue its queue or partition
 * @param cpus granted in all or, until it starts, asked for; as the scheduler counts them
 * @param run its present start; null while it has none
 * @param request what it needs in order to start; null unless it is queued, and where that is not known
 * @param hazards what suspending it would risk
 */
public record Job(
        String id,
        String name,
        String user,
        @Nullable Long uid,
        @Nullable String group,
        @Nullable String account,
        String queue,
        JobState state,
        int cpus,
        Instant submitted,
        @Nullable Run run,
        @Nullable Request request,
        List<Hazard> hazards) {

    public Job {
        hazards = List.copyOf(hazards.size() < 2 ? hazards : EnumSet.copyOf(hazards));
    }

    /** A job of which nothing is known that matters to a loan, so that it is neither lent to nor stopped for one. */
    public Job(
            String id,
            String name,
            String user,
            @Nullable Long uid,
            @Nullable String group,
            @Nullable String account,
            String queue,
            JobState state,
            int cpus,
            Instant submitted,
            @Nullable Run run) {
        this(
                id,
                name,
                user,
                uid,
                group,
                account,
                queue,
                state,
                cpus,
                submitted,
                run,
                null,
                List.of(Hazard.UNSTOPPABLE));
    }

    public Job with(@Nullable Request needs, List<Hazard> risks) {
        return new Job(id, name, user, uid, group, account, queue, state, cpus, submitted, run, needs, risks);
    }

    /**
     * One start of a job. A requeued job gets a new one.
     *
     * @param id differs from that of every other start of a job with this id
     * @param localId what the nodes call the job, in cgroups and the environment
     */
    public record Run(String id, String localId, Instant started, List<Placement> placements) {
        public Run {
            placements = List.copyOf(placements);
        }
    }

    /** The CPUs that a run was granted on one node, which is named as the scheduler spells it. */
    public record Placement(String node, int cpus) {}
}
