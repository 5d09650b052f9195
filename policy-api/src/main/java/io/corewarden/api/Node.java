package io.corewarden.api;

import java.util.List;
import java.util.Optional;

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
}
