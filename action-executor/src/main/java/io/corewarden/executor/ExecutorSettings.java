package io.corewarden.executor;

import io.corewarden.bus.decision.Action;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a site can set.
 *
 * @param pollInterval the shortest regular pause between polls; it grows when polls are slow
 * @param commandDeadline after this a scheduler command is killed
 * @param allowedActions whatever the policies say; undoing needs no leave
 * @param maxSuspension a longer one is cut to this
 * @param slurmBinDirectory where squeue and the others are; null to search the PATH
 * @param slurmConf given to Slurm's commands as SLURM_CONF; null to pass on the server's own, if it has one
 */
public record ExecutorSettings(
        Duration pollInterval,
        Duration commandDeadline,
        Set<Action> allowedActions,
        Duration maxSuspension,
        @Nullable Path slurmBinDirectory,
        @Nullable Path slurmConf) {

    /** Refuses values out of range with an {@link IllegalArgumentException} that gives the range. */
    public ExecutorSettings {
        require("the poll interval", pollInterval, Duration.ofMillis(100), Duration.ofMinutes(5), "100ms and 5m");
        require("the command deadline", commandDeadline, Duration.ofSeconds(1), Duration.ofMinutes(2), "1s and 2m");
        require("the longest suspension", maxSuspension, Duration.ofSeconds(1), Duration.ofDays(30), "1s and 30d");
        allowedActions = Set.copyOf(allowedActions);
    }

    public static ExecutorSettings defaults() {
        return new ExecutorSettings(
                Duration.ofSeconds(10),
                Duration.ofSeconds(20),
                Set.of(
                        Action.NOTIFY,
                        Action.ALL_CLEAR,
                        Action.SUSPEND,
                        Action.REQUEUE,
                        Action.TERMINATE,
                        Action.HOLD,
                        Action.LEND,
                        Action.RECALL,
                        Action.DRAIN_NODE,
                        Action.SET_NODE_CPUS),
                Duration.ofHours(24),
                null,
                null);
    }

    public ExecutorSettings withPollInterval(Duration interval) {
        return new ExecutorSettings(
                interval, commandDeadline, allowedActions, maxSuspension, slurmBinDirectory, slurmConf);
    }

    public ExecutorSettings withCommandDeadline(Duration deadline) {
        return new ExecutorSettings(
                pollInterval, deadline, allowedActions, maxSuspension, slurmBinDirectory, slurmConf);
    }

    public ExecutorSettings withAllowedActions(Set<Action> actions) {
        return new ExecutorSettings(
                pollInterval, commandDeadline, actions, maxSuspension, slurmBinDirectory, slurmConf);
    }

    public ExecutorSettings withMaxSuspension(Duration longest) {
        return new ExecutorSettings(
                pollInterval, commandDeadline, allowedActions, longest, slurmBinDirectory, slurmConf);
    }

    public ExecutorSettings withSlurm(@Nullable Path binDirectory, @Nullable Path conf) {
        return new ExecutorSettings(pollInterval, commandDeadline, allowedActions, maxSuspension, binDirectory, conf);
    }

    private static void require(String what, Duration value, Duration least, Duration most, String range) {
        if (value.compareTo(least) < 0 || value.compareTo(most) > 0) {
            throw new IllegalArgumentException(what + " must be between " + range);
        }
    }
}
