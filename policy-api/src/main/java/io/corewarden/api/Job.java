package io.corewarden.api;

import java.time.Instant;
import java.util.Optional;
import java.util.Set;

/** A job as the scheduler lists it. */
public interface Job {

    /** A job's state, in the words that all schedulers share. */
    enum State {
        QUEUED,
        HELD,
        RUNNING,
        SUSPENDED,
        OTHER
    }

    /** The id that the scheduler's commands take. */
    String id();

    /** Chosen by the owner, so it may hold anything. */
    String name();

    String user();

    Optional<String> group();

    Optional<String> account();

    /** Its queue or partition. */
    String queue();

    State state();

    /** Granted in all or, until it starts, asked for; as the scheduler counts them. */
    int cpus();

    Instant submitted();

    /** What suspending it would risk. */
    Set<Hazard> hazards();
}
