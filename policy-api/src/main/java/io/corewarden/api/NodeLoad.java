package io.corewarden.api;

import java.time.Instant;
import java.util.List;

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
     * listing, and whatever the jobs left out of {@link #runs()} used beyond their grants.
     */
    double unaccountedCpus();
}
