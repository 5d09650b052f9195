package io.corewarden.server.cli;

import io.corewarden.executor.command.Commands;
import io.corewarden.executor.gridengine.GridEngineScheduler;
import io.corewarden.executor.pbs.PbsScheduler;
import io.corewarden.executor.scheduler.Scheduler;
import io.corewarden.executor.slurm.SlurmScheduler;
import io.corewarden.server.config.ExecutorSection;
import io.corewarden.server.config.SchedulerKind;
import io.corewarden.server.config.Site;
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
        Commands commands = executor.commands(environment);
        return switch (chosen) {
            case SLURM -> new SlurmScheduler(commands, executor.settings(), environment);
            case PBS -> new PbsScheduler(commands, executor.pbs(), environment);
            case GRIDENGINE -> new GridEngineScheduler(commands, executor.gridEngine(), environment);
        };
    }
}
