package io.corewarden.server.cli;

import io.corewarden.server.config.SchedulerKind;
import io.corewarden.server.config.Site;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** {@code --scheduler}, for every command that can be told which one is meant. */
final class SchedulerOption {

    @Option(
            names = "--scheduler",
            paramLabel = "NAME",
            description = "slurm, pbs or gridengine. Default: the configuration's, or the one on the PATH.")
    @Nullable
    SchedulerKind given;

    Optional<SchedulerKind> find(Site site) {
        return Optional.ofNullable(given).or(site::scheduler);
    }

    SchedulerKind require(Site site) {
        return find(site)
                .orElseThrow(() -> new UsageException("cannot tell which scheduler this is from the commands on the"
                        + " PATH. Add --scheduler slurm, --scheduler pbs or --scheduler gridengine."
                        + " If sudo has shortened the PATH, use sudo -i."));
    }
}
