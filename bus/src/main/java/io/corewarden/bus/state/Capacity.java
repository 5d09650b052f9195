package io.corewarden.bus.state;

import com.fasterxml.jackson.annotation.JsonEnumDefaultValue;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.List;
import java.util.Locale;

/**
 * What the scheduler knows of a node's hardware, and of where its CPU count comes from. A count is 0 where the
 * scheduler does not tell.
 *
 * @param scheduler as the configuration spells it, so that a cure can be given in that scheduler's commands
 * @param threads the hardware threads of the whole host
 * @param memoryBytes what the node offers to jobs in all
 */
public record Capacity(String scheduler, int threads, int cores, long memoryBytes, List<Sign> signs) {

    public static final String PBS = "pbs";
    public static final String SLURM = "slurm";
    public static final String GRID_ENGINE = "gridengine";

    /** Something that the listing shows about a node's figures. */
    public enum Sign {
        /** A program on the node, such as PBS's cgroups hook, writes the CPU count whenever the daemon starts. */
        SET_BY_NODE,
        /** An admin typed in the threads and cores. They were not measured. */
        TYPED_IN,
        /** The scheduler has found fewer CPUs on the node than it is configured with. */
        TOO_FEW_CPUS,
        /** The node is down, powered off, starting or was never heard from, so its figures may be stale. */
        OUT_OF_TOUCH,
        /** The CPU count cannot be set with one command: it is in a file, or is made of several settings. */
        NOT_SETTABLE,
        /** Written by a later release. */
        @JsonEnumDefaultValue
        UNKNOWN;

        @JsonValue
        public String label() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    public Capacity {
        signs = signs.stream().distinct().sorted().toList();
    }

    public boolean shows(Sign sign) {
        return signs.contains(sign);
    }
}
