package io.corewarden.api;

import java.time.Instant;
import java.util.List;

/** One start of a job. A requeued job gets a new run, and starts clean. */
public interface JobRun extends Job {

    /** Differs from that of every other start of this job, and means nothing else. */
    String run();

    Instant started();

    /** The names of the nodes on which it has CPUs. */
    List<String> nodes();

    /** Its load on each node where that is known. Unknown is not idle: see {@link Node#load()}. */
    List<RunLoad> loads();

    /** Its grant on one node, as the scheduler counts CPUs; 0 if it has none there. */
    int cpusOn(String node);

    /** How often this run has been seen suspended, by anybody. */
    int suspensions();
}
