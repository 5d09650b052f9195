package io.corewarden.executor.pbs;

import io.corewarden.bus.state.Hazard;
import io.corewarden.bus.state.Job;
import io.corewarden.bus.state.JobState;
import io.corewarden.bus.state.Request;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Puts PBS's jobs into the words that all schedulers share. */
final class Jobs {
    private Jobs() {}

    static Job of(PbsJob job, JobState state, Hosts hosts, @Nullable String group, @Nullable Request request) {
        PbsJob.Start start = job.start();
        List<Job.Placement> placements = start == null ? List.of() : hosts.placements(job);
        return new Job(
                job.id(),
                job.name(),
                job.user(),
                null,
                group,
                job.account(),
                job.queue(),
                state,
                job.cpus(),
                job.submitted(),
                start == null
                        ? null
                        : new Job.Run(start.run(), Names.withoutServer(job.id()), start.time(), placements),
                request,
                hazards(job, placements.size()));
    }

    /** PBS stops the wall clock of a suspended job, but not that of its reservation. */
    private static List<Hazard> hazards(PbsJob job, int nodes) {
        List<Hazard> hazards = new ArrayList<>();
        if (nodes > 1) {
            // A loan keeps CPUs on one node only, so the job could starve on the others.
            hazards.addAll(List.of(Hazard.MULTI_NODE, Hazard.UNSTOPPABLE));
        }
        if (job.interactive()) {
            hazards.add(Hazard.INTERACTIVE);
        }
        if (job.reserved()) {
            // Its CPUs are the reservation's, and no job from outside may have them.
            hazards.addAll(List.of(Hazard.WALL_CLOCK, Hazard.UNSTOPPABLE));
        }
        // The executor would refuse a victim that somebody holds, or that would not get its CPUs back.
        if (job.start() != null && (!job.holds().isEmpty() || job.behindItsArray())) {
            hazards.add(Hazard.UNSTOPPABLE);
        }
        if (job.wants().hasGpus()) {
            hazards.add(Hazard.GPU);
        }
        if (!job.wants().licences().isEmpty()) {
            hazards.add(Hazard.LICENCE);
        }
        return hazards;
    }
}
