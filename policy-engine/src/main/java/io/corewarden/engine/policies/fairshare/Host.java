package io.corewarden.engine.policies.fairshare;

import io.corewarden.api.Needs;
import io.corewarden.api.Node;
import io.corewarden.api.NodeLoad;
import io.corewarden.api.RunLoad;
import io.corewarden.api.WaitingJob;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;

/** One node's CPUs and memory for one tick, as if every loan that has been decided had opened. */
final class Host {

    /** So that the limit on idling does not rule out small nodes. */
    private static final int ALWAYS_MAY_IDLE = 2;

    final Node node;
    final Pool pool;

    /** The running jobs that have no part in a loan. */
    final List<Tenant> tenants = new ArrayList<>();

    /** Jobs that are starting or ending count as running. */
    int running;

    int suspended;

    /** CPUs that victims gave up and their borrowers do not use. */
    int idled;

    /** What borrowers here are expected to use and have not been seen to. */
    long promisedMemory;

    /** What borrowers here have asked for and the scheduler has yet to book. */
    long memoryToBook;

    boolean failedLately;

    Host(Node node, Pool pool) {
        this.node = node;
        this.pool = pool;
        this.running = node.grantedCpus();
    }

    /** A node that takes no new jobs counts for as much as is still held on it. */
    int capacity() {
        return node.available() ? node.cpus() : Math.min(node.cpus(), running);
    }

    boolean couldRun(WaitingJob job, Needs needs) {
        return node.available() && (needs.nodes() > 1 || job.cpus() <= node.cpus()) && needs.suits(node);
    }

    /** How many CPUs must be freed for a job. Those of suspended jobs are kept for them, so they are not free. */
    int shortfall(int cpus) {
        int free = Math.max(0, node.cpus() - running - suspended);
        return cpus - free + Math.max(0, running - node.cpus());
    }

    int mayIdle(double fraction) {
        return Math.max(0, Math.max(ALWAYS_MAY_IDLE, (int) (fraction * node.cpus())) - idled);
    }

    boolean canBook(Needs needs) {
        OptionalLong unbooked = node.unbookedMemoryBytes();
        return unbooked.isEmpty() || needs.memoryBytes().orElse(0) <= unbooked.getAsLong() - memoryToBook;
    }

    OptionalLong freeMemory() {
        OptionalLong measured = node.load().map(NodeLoad::availableMemoryBytes).orElse(OptionalLong.empty());
        return measured.isPresent() ? OptionalLong.of(measured.getAsLong() - promisedMemory) : measured;
    }

    /** The most memory for each CPU that any job here was seen to use. */
    long heaviestMemoryPerCpu() {
        long heaviest = 0;
        for (RunLoad load : node.load().map(NodeLoad::runs).orElse(List.of())) {
            heaviest = Math.max(
                    heaviest, load.memoryBytes() / Math.max(1, load.run().cpusOn(node.name())));
        }
        return heaviest;
    }
}
