package io.corewarden.engine.policies.capacity;

import java.util.Locale;

/** The likely reason for a difference. Its label is the finding's code. */
enum Cause {
    OFFLINE_CPUS,
    CPUSET,
    TOO_MANY_CPUS,
    CORES_COUNTED,
    TOO_FEW_CPUS,
    /** Only the node's past shows it. */
    CPUS_FELL;

    String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** Whether the scheduler's count is what is wrong, and not the node. */
    boolean liesInTheCount() {
        return this == TOO_MANY_CPUS || this == CORES_COUNTED || this == TOO_FEW_CPUS;
    }
}
