package io.corewarden.console.answer;

import io.corewarden.bus.decision.Mode;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Is all well?
 *
 * @param loading whether the topics are still being read, so that answers may be incomplete
 * @param health the worst of the stages'
 * @param mode enforce if any policy enforces; null until an engine has reported
 * @param standingDown why the engine does not trust what it sees, and so decides nothing
 * @param stages in the order that data flows
 */
public record Status(
        String cluster,
        Instant asOf,
        boolean loading,
        Health health,
        @Nullable Mode mode,
        List<PolicyMode> policies,
        @Nullable Paused paused,
        @Nullable String standingDown,
        List<Stage> stages,
        NodeCounts nodes,
        JobCounts jobs,
        CpuTotals cpus,
        int openFindings,
        int openLoans,
        int exemptions) {

    /** Whether the console cannot read the bus. Its totals are then old, and every node seems silent. */
    public boolean cutOff() {
        return stages.stream().anyMatch(stage -> stage.name().equals(Stage.BUS) && stage.health() == Health.DOWN);
    }

    /** A policy. {@code ladder} is its steps for a person, and {@code problem} why it is not working. */
    public record PolicyMode(
            String name,
            Mode mode,
            String ladder,
            int openFindings,
            @Nullable String problem) {}

    /** A pause. One that is {@code configured} is in the configuration file, and only an edit there ends it. */
    public record Paused(String by, @Nullable Instant since, String reason, boolean configured) {}

    /**
     * One link of the chain.
     *
     * @param name {@code bus}, {@code agents}, {@code aggregator}, {@code engine}, {@code executor} or {@code scheduler}
     * @param detail a sentence, with the cure if something is wrong
     */
    public record Stage(
            String name, Health health, @Nullable Instant lastHeard, String detail) {

        public static final String BUS = "bus";
    }

    /**
     * The nodes.
     *
     * @param silent available and not measured lately
     * @param unavailable down, drained or offline
     */
    public record NodeCounts(int total, int reporting, int silent, int unavailable) {}

    /** The jobs. Those {@code waiting} are queued or held. */
    public record JobCounts(int running, int suspended, int waiting) {}

    /**
     * The CPUs.
     *
     * @param capacity advertised by the available nodes
     * @param granted to running jobs, as the scheduler counts CPUs
     * @param used by jobs on the nodes that report; null if none does, as are the next two
     */
    public record CpuTotals(
            long capacity,
            long granted,
            @Nullable Double used,
            @Nullable Double demand,
            @Nullable Double unattributed) {}
}
