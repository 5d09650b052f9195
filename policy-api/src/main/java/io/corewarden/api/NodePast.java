package io.corewarden.api;

import java.time.Instant;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * What the engine remembers of one machine, also across its own restarts. It starts afresh when the node leaves the
 * listing, or when another machine appears under its name.
 */
public interface NodePast {

    /** A node's figures before it began to advertise fewer CPUs. */
    interface Fall {

        /** When the lower count was first seen. */
        Instant time();

        int cpusBefore();

        /** As {@link Capacity#memoryBytes()} was then. */
        OptionalLong memoryBytesBefore();
    }

    /** A count that {@link Findings#setCpus} asked for, and that the scheduler then showed. */
    interface Repair {

        Instant time();

        int cpus();
    }

    /** Since when it has been in touch, with the CPU count and the hardware that it has now. */
    Instant steadySince();

    /** Since when an agent that used to tell of its hardware has not; empty while it does, or if none ever did. */
    Optional<Instant> agentSilentSince();

    /** Empty unless it advertises fewer CPUs than it did. After a week the lower count is its usual one. */
    Optional<Fall> fall();

    /** The last one, for 30 days. */
    Optional<Repair> repair();
}
