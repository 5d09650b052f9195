package io.corewarden.api;

import java.util.List;

/** What some processes did in one window, as a mean number of CPUs. */
public interface Load {

    /** CPU consumed. It cannot exceed the CPUs that the processes can reach. */
    double usedCpus();

    /** CPU consumed plus time spent waiting for one. Crowding raises it, also for an innocent job. */
    double demandCpus();

    /** The programs with the most demand, highest first. */
    List<Program> topProcesses();
}
