package io.corewarden.api;

import java.util.OptionalInt;
import java.util.OptionalLong;

/** What the scheduler knows of a node's hardware, and of where its CPU count comes from. */
public interface Capacity {

    /** Something that the listing shows about a node's figures. Later releases may add signs. */
    enum Sign {
        /** A program on the node, such as PBS's cgroups hook, writes the CPU count whenever the daemon starts. */
        SET_BY_NODE,
        /** An admin typed in the threads and cores. They were not measured. */
        TYPED_IN,
        /** The scheduler has found fewer CPUs on the node than it is configured with. */
        TOO_FEW_CPUS,
        /** The node is down, powered off, starting or was never heard from, so its figures may be stale. */
        OUT_OF_TOUCH,
        /** {@link Findings#setCpus} cannot work: the count is in a file, or is made of several settings. */
        NOT_SETTABLE
    }

    /** As the configuration spells it: {@code pbs}, {@code slurm} or {@code gridengine}. Expect others. */
    String scheduler();

    /** The host's hardware threads; empty where the scheduler does not tell. */
    OptionalInt threads();

    /** The host's cores; empty where the scheduler does not tell. */
    OptionalInt cores();

    /** What the node offers to jobs in all; empty where the scheduler does not tell. */
    OptionalLong memoryBytes();

    boolean shows(Sign sign);

    /** What the engine remembers of these figures. */
    NodePast past();
}
