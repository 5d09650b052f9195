package io.corewarden.executor.pbs;

import io.corewarden.bus.state.Hazard;
import io.corewarden.bus.state.Job;
import io.corewarden.bus.state.Request;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Puts PBS's jobs into the words that all schedulers share. */
final class Jobs {
    private static final Set<String> MEMORY = Set.of("mem", "vmem", "hpmem", "hbmem", "cgswap");

    private Jobs() {}

    static Job of(PbsJob job, Hosts hosts, @Nullable String group, @Nullable Request request) {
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
                job.state(),
                job.cpus(),
                job.submitted(),
                start == null ? null : new Job.Run(start.run(), job.id(), start.time(), placements),
                request,
                hazards(job, placements.size()));
    }

    /** PBS stops the wall clock of a suspended job, but not that of its reservation. */
    static List<Hazard> hazards(PbsJob job, int nodes) {
        List<Hazard> hazards = new ArrayList<>();
        if (nodes > 1) {
            hazards.add(Hazard.MULTI_NODE);
        }
        if (job.interactive()) {
            hazards.add(Hazard.INTERACTIVE);
        }
        if (job.reserved()) {
            // Its CPUs are the reservation's, and no job from outside may have them.
            hazards.addAll(List.of(Hazard.WALL_CLOCK, Hazard.UNSTOPPABLE));
        }
        if (job.start() != null && !job.holds().isEmpty() && !job.holds().equals("u")) {
            hazards.add(Hazard.UNSTOPPABLE);
        }
        job.wants().jobWide().forEach((resource, value) -> {
            String name = resource.toLowerCase(Locale.ROOT);
            if (Values.isZero(value) || MEMORY.contains(name)) {
                return;
            }
            if (Values.isAmount(value) && (name.contains("gpu") || name.contains("accelerator"))) {
                hazards.add(Hazard.GPU);
            } else if (name.equals("software")
                    || (value.matches("\\d+") && !job.wants().isInChunks(resource))) {
                // A count that belongs to no node is how sites book licences.
                hazards.add(Hazard.LICENCE);
            }
        });
        return hazards;
    }
}
