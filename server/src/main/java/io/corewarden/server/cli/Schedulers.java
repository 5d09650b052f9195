package io.corewarden.server.cli;

import io.corewarden.executor.gridengine.GridEngineScheduler;
import io.corewarden.executor.pbs.PbsScheduler;
import io.corewarden.executor.scheduler.Scheduler;
import io.corewarden.executor.slurm.SlurmScheduler;
import io.corewarden.server.config.ExecutorSection;
import io.corewarden.server.config.SchedulerKind;
import io.corewarden.server.config.Site;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;

/** The adapter for a site's scheduler. */
final class Schedulers {

    private Schedulers() {}

    static Scheduler of(Site site, Optional<SchedulerKind> kind, Map<String, String> environment) {
        SchedulerKind chosen = kind.orElseThrow(() -> new UsageException(
                "cannot tell which scheduler this is from the commands on the PATH. Add 'scheduler: slurm',"
                        + " 'scheduler: pbs' or 'scheduler: gridengine' to "
                        + Site.FILE_NAME + ". To look around without a scheduler, run: corewarden demo"));
        ExecutorSection executor = site.executor();
        Duration deadline = executor.settings().commandDeadline();
        return switch (chosen) {
            case SLURM -> new SlurmScheduler(executor.settings());
            case PBS -> new PbsScheduler(executor.pbs(), deadline, environment);
            case GRIDENGINE -> new GridEngineScheduler(executor.gridEngine(), deadline, environment);
        };
    }
}
