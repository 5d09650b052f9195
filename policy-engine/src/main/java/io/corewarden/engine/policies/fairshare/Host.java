package io.corewarden.engine.policies.fairshare;

import io.corewarden.api.Needs;
import io.corewarden.api.Node;
import io.corewarden.api.NodeLoad;
import io.corewarden.api.RunLoad;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One node's CPUs and memory for one tick, as if every loan that has been decided had opened. */
final class Host {

    /** So that the limit on idling does not rule out small nodes. */
    private static final int ALWAYS_MAY_IDLE = 2;

    final Node node;
    final Pool pool;

    /** The jobs that are listed as running. */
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

    /** Null until a search needs it, and again once a loan has changed it. */
    @Nullable
    Stock stock;

    // Every search reads these of every host.
    private final int cpus;
    private final boolean available;
    private final long unbookedMemory;
    private final boolean memoryMeasured;
    private final long measuredMemory;
    private final boolean suspensionFails;
    private long heaviest = -1;

    Host(Node node, Pool pool) {
        this.node = node;
        this.pool = pool;
        this.running = node.grantedCpus();
        this.cpus = node.cpus();
        this.available = node.available();
        this.unbookedMemory = node.unbookedMemoryBytes().orElse(Long.MAX_VALUE);
        NodeLoad load = node.load().orElse(null);
        OptionalLong measured = load == null ? OptionalLong.empty() : load.availableMemoryBytes();
        this.memoryMeasured = measured.isPresent();
        this.measuredMemory = measured.orElse(0);
        this.suspensionFails = load != null && Oversight.isAnyBurning(load);
    }

    /** A node that takes no new jobs counts for as much as is still held on it. */
    int capacity() {
        return available ? cpus : Math.min(cpus, running);
    }

    boolean couldRun(int wanted, Needs needs) {
        return offers(wanted, needs) && needs.suits(node);
    }

    /** Whether it has the CPUs, taken or not, and takes jobs. */
    boolean offers(int wanted, Needs needs) {
        return available && (wanted <= cpus || needs.nodes() > 1);
    }

    /** How many CPUs must be freed for a job. Those of suspended jobs are kept for them, so they are not free. */
    int shortfall(int wanted) {
        int free = Math.max(0, cpus - running - suspended);
        return wanted - free + Math.max(0, running - cpus);
    }

    int mayIdle(double fraction) {
        return Math.max(0, Math.max(ALWAYS_MAY_IDLE, (int) (fraction * cpus)) - idled);
    }

    boolean canBook(long memoryBytes) {
        return memoryBytes <= bookableMemory();
    }

    long bookableMemory() {
        return unbookedMemory == Long.MAX_VALUE ? unbookedMemory : unbookedMemory - memoryToBook;
    }

    boolean isMemoryMeasured() {
        return memoryMeasured;
    }

    /** Only if it {@link #isMemoryMeasured}. */
    long freeMemory() {
        return measuredMemory - promisedMemory;
    }

    /** Whether a job here is suspended only on paper. */
    boolean suspensionFails() {
        return suspensionFails;
    }

    boolean hasTenantOf(String user) {
        for (Tenant tenant : tenants) {
            if (tenant.run().user().equals(user)) {
                return true;
            }
        }
        return false;
    }

    boolean hasTenantOf(Set<Account> accounts) {
        for (Tenant tenant : tenants) {
            if (accounts.contains(tenant.account())) {
                return true;
            }
        }
        return false;
    }

    /** The most memory for each CPU that any job here was seen to use. */
    long heaviestMemoryPerCpu() {
        if (heaviest >= 0) {
            return heaviest;
        }
        heaviest = 0;
        for (RunLoad load : node.load().map(NodeLoad::runs).orElse(List.of())) {
            heaviest = Math.max(
                    heaviest, load.memoryBytes() / Math.max(1, load.run().cpusOn(node.name())));
        }
        return heaviest;
    }
}
