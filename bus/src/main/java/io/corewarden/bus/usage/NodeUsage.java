package io.corewarden.bus.usage;

import io.corewarden.bus.Message;
import io.corewarden.bus.Topic;
import io.corewarden.bus.json.Json;
import java.time.Instant;
import java.util.List;

/**
 * One node in one window. Rates are in CPUs, as means over the part of the window that was measured.
 *
 * @param node its canonical name
 * @param coverage the part of the window that was measured, from 0 to 1
 * @param runs each run that had a process here; a run that is missing is unknown, not idle
 * @param pending used by claims too new for the last poll; it is charged once they are confirmed
 * @param unattributed used by anything else, the system's daemons included
 * @param strays the part of {@code unattributed} that is known to be outside every job, by user
 */
public record NodeUsage(
        String node,
        Instant start,
        Instant end,
        double coverage,
        Hardware hardware,
        List<Run> runs,
        double pending,
        double unattributed,
        List<Stray> strays) {

    /**
     * What the agent found. A count is 0 where the node does not tell.
     *
     * @param allowedThreads the online threads that a cpuset or an affinity mask leaves to the scheduler's jobs
     */
    public record Hardware(
            int onlineThreads,
            int presentThreads,
            int cores,
            int sockets,
            long memoryBytes,
            long availableMemoryBytes,
            int allowedThreads) {

        /** A node that does not tell of its cpuset. */
        public Hardware(
                int onlineThreads,
                int presentThreads,
                int cores,
                int sockets,
                long memoryBytes,
                long availableMemoryBytes) {
            this(onlineThreads, presentThreads, cores, sockets, memoryBytes, availableMemoryBytes, 0);
        }
    }

    /**
     * One run on this node.
     *
     * @param granted in hardware threads, unless the site counts cores
     * @param used CPU consumed
     * @param demand used, plus time spent waiting for a CPU
     * @param cpuSeconds charged to the run with this window, including what was pending before
     * @param memoryBytes the peak of its processes' resident memory, summed
     * @param coverage the part of the window in which the run was measured
     */
    public record Run(
            String job,
            String run,
            String user,
            double granted,
            double used,
            double demand,
            double cpuSeconds,
            long memoryBytes,
            double coverage,
            List<Program> topProcesses) {
        public Run {
            topProcesses = List.copyOf(topProcesses);
        }
    }

    /** One user's processes outside every job. */
    public record Stray(String user, long uid, double used, double demand, List<Program> topProcesses) {
        public Stray {
            topProcesses = List.copyOf(topProcesses);
        }
    }

    /**
     * The active processes that share a name, such as an MPI program's ranks.
     *
     * @param pid the busiest of them
     * @param processes the most that were active at once
     * @param threads the most threads that any one of them had
     */
    public record Program(String name, int pid, int processes, int threads, double used, double demand) {}

    public NodeUsage {
        runs = List.copyOf(runs);
        strays = List.copyOf(strays);
    }

    public Message toMessage() {
        return Json.message(Topic.NODE_USAGE, node, this);
    }
}
