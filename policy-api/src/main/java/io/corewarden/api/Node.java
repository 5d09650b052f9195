package io.corewarden.api;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** A node as the scheduler lists it. */
public interface Node {

    /** As the scheduler spells it. */
    String name();

    /** How many CPUs it advertises. */
    int cpus();

    /** Whether it takes new jobs. */
    boolean available();

    List<String> queues();

    /** Its latest window. Empty, which means unknown, if that is stale or was poorly covered. */
    Optional<NodeLoad> load();

    /** What a job can ask of it. */
    List<String> features();

    /** Whether an autoscaler may delete it. */
    boolean elastic();

    /** The memory that the scheduler would still grant; empty where it does not book memory. */
    OptionalLong unbookedMemoryBytes();

    /** The runs that have CPUs here, in any state. A policy that counts by node is much faster with these. */
    List<JobRun> runs();

    /** The CPUs of all jobs that have a run here: running, suspended, starting or ending. */
    int grantedCpus();

    /** What the scheduler knows of its hardware; empty where the listing tells nothing of that. */
    Optional<Capacity> capacity();

    /** Whether the executor holds a loan on it, which may bend its figures. A dry run's loan does not count. */
    boolean lent();
}
