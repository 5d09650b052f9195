package io.corewarden.server.cli;

import io.corewarden.executor.gridengine.GridEngineScheduler;
import io.corewarden.executor.scheduler.Scheduler;
import io.corewarden.executor.slurm.SlurmScheduler;
import io.corewarden.server.config.ExecutorSection;
import io.corewarden.server.config.SchedulerKind;
import io.corewarden.server.config.Site;
import java.util.Optional;

/** The adapter for a site's scheduler. */
final class Schedulers {

    private Schedulers() {}

    static Scheduler of(Site site, Optional<SchedulerKind> kind) {
        SchedulerKind chosen = kind.orElseThrow(() -> new UsageException(
                "cannot tell which scheduler this is from the commands on the PATH. Add 'scheduler: slurm' or"
                        + " 'scheduler: gridengine' to "
                        + Site.FILE_NAME + ". To look around without a scheduler, run: corewarden demo"));
        requireSupported(chosen);
        ExecutorSection executor = site.executor();
        return chosen == SchedulerKind.SLURM
                ? new SlurmScheduler(executor.settings())
                : new GridEngineScheduler(
                        executor.gridEngine(), executor.settings().commandDeadline(), System.getenv());
    }

    static void requireSupported(SchedulerKind kind) {
        if (kind == SchedulerKind.PBS) {
            throw new UsageException(
                    "this release has no adapter for " + kind.label() + ". It works with Slurm and Grid Engine.");
        }
    }
}
