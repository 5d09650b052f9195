package io.corewarden.server.config;

import io.corewarden.api.Settings;
import io.corewarden.bus.decision.Action;
import io.corewarden.executor.ExecutorSettings;
import io.corewarden.executor.command.ChildProcesses;
import io.corewarden.executor.command.Commands;
import io.corewarden.executor.command.PrefixedCommands;
import io.corewarden.executor.gridengine.GridEngineSettings;
import io.corewarden.executor.pbs.PbsSettings;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The {@code executor} section.
 *
 * @param commandPrefix what the scheduler's commands are run through; empty to run them here
 * @param trustsUnauthenticatedBus whether it enforces although anybody could have written the decisions
 */
public record ExecutorSection(
        ExecutorSettings settings,
        GridEngineSettings gridEngine,
        PbsSettings pbs,
        List<String> commandPrefix,
        boolean trustsUnauthenticatedBus) {

    private static final String PREFIX = "command-prefix";
    private static final int MAX_PREFIX_WORDS = 64;

    /** The way to the scheduler's commands. */
    public Commands commands(Map<String, String> environment) {
        ChildProcesses local = new ChildProcesses(settings.commandDeadline());
        return commandPrefix.isEmpty() ? local : new PrefixedCommands(local, commandPrefix, environment);
    }

    static ExecutorSection read(Settings executor, Path base) {
        ExecutorSettings usual = ExecutorSettings.defaults();
        List<Action> actions = usual.allowedActions().stream().sorted().toList();
        Settings slurm = executor.section("slurm");
        Settings pbs = executor.section("pbs");
        return new ExecutorSection(
                new ExecutorSettings(
                        executor.duration(
                                "poll-interval", usual.pollInterval(), Duration.ofSeconds(1), Duration.ofMinutes(5)),
                        executor.duration(
                                "command-deadline",
                                usual.commandDeadline(),
                                Duration.ofSeconds(1),
                                Duration.ofMinutes(2)),
                        Set.copyOf(executor.choices("allowed-actions", actions, actions)),
                        executor.duration(
                                "max-suspension", usual.maxSuspension(), Duration.ofSeconds(1), Duration.ofDays(30)),
                        path(slurm, "bin-dir", base),
                        path(slurm, "conf", base)),
                gridEngine(executor.section("gridengine"), base),
                new PbsSettings(path(pbs, "bin-dir", base), path(pbs, "conf", base)),
                commandPrefix(executor),
                executor.flag("trust-unauthenticated-bus", false));
    }

    private static List<String> commandPrefix(Settings executor) {
        List<String> words = executor.texts(PREFIX, List.of());
        if (words.size() > MAX_PREFIX_WORDS) {
            throw executor.invalid(PREFIX, "this has over " + MAX_PREFIX_WORDS + " words. Put them in a script.");
        }
        if (!words.isEmpty() && !words.get(0).matches("/.+|\\S+")) {
            throw executor.invalid(PREFIX, "no shell splits this. List its words, like [ssh, corewarden@head].");
        }
        return words;
    }

    private static GridEngineSettings gridEngine(Settings section, Path base) {
        String cell = section.text("cell").orElse(null);
        if (cell != null && !cell.matches("[\\w.-]{1,255}")) {
            throw section.invalid("cell", "give the name of the cell's directory under SGE_ROOT, such as default.");
        }
        return new GridEngineSettings(path(section, "bin-dir", base), path(section, "root", base), cell);
    }

    private static @Nullable Path path(Settings section, String key, Path base) {
        try {
            return section.text(key).map(base::resolve).orElse(null);
        } catch (InvalidPathException e) {
            throw section.invalid(key, "this is not a path (" + e.getReason() + "). Give a path.");
        }
    }
}
