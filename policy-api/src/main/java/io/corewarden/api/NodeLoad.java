package io.corewarden.api;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** What a node did in one window. Rates are in CPUs. */
public interface NodeLoad {

    Instant start();

    Instant end();

    /** The running jobs that were well measured here. */
    List<RunLoad> runs();

    /** What users ran outside every job. */
    List<StrayLoad> strays();

    /**
     * CPU that nothing here accounts for: that of daemons, strays and jobs too new for the scheduler's last
     * listing, that of jobs which should be suspended, and whatever the jobs left out of {@link #runs()} used beyond their grants.
     */
    double unaccountedCpus();

    /** The jobs that were suspended through the whole window, and were well measured. They should use nothing. */
    List<RunLoad> suspendedRuns();

    /** The memory that a new process could have without swapping; empty where the node does not tell. */
    OptionalLong availableMemoryBytes();

    /** Empty where the node does not tell. */
    Optional<Hardware> hardware();
}
