package org.example;

import io.corewarden.api.*;
import java.util.*;

/** Keeps the debug queue for short trials: a user may run only so many jobs there at once. */
public final class DebugQueue implements PolicyFactory {
    @Override
    public String name() {
        return "debug-queue";
    }

    @Override
    public Policy create(Settings settings) {
        String queue = settings.text("queue").orElse("debug");
        int allowed = settings.integer("jobs-per-user", 1, 1, 100);
        return (view, findings) -> {
            Map<String, Integer> counts = new HashMap<>();
            List<JobRun> oldestFirst = view.runningJobs().stream().filter(run -> run.queue().equals(queue))
                    .sorted(Comparator.comparing(JobRun::started).thenComparing(JobRun::id)).toList();
            for (JobRun run : oldestFirst) {
                if (counts.merge(run.user(), 1, Integer::sum) > allowed) {
                    findings.about(run, "too-many-jobs").evidence("allowed", allowed)
                            .because("Job %s is over your limit of %d in '%s'.", run.id(), allowed, queue).report();
                }
            }
        };
    }
}
