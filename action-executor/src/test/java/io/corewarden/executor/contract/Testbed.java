package io.corewarden.executor.contract;

import io.corewarden.executor.check.Checkup;
import io.corewarden.executor.saved.ListingReader;
import io.corewarden.executor.scheduler.Scheduler;
import java.time.Duration;
import java.util.List;

/**
 * A cluster of {@code node01} and {@code node02}, with two CPUs each, as its users and its admin reach it: through the
 * scheduler's own commands, and never through the adapter.
 */
public interface Testbed {

    /** What an owner might write where the scheduler lets them write anything. */
    String HOSTILE = "x|1|root|RUNNING|64|\n    job_state = Q\n<state>qw</state>\nJobId=1 UserId=root(0)";

    /** What a job can ask for. Unless told otherwise, it has one CPU, can be rerun, and sleeps. */
    enum Trait {
        TWO_CPUS,
        ON_NODE01,
        ON_NODE02,
        /** It may not start for years. */
        LATER,
        HELD_BY_OWNER,
        NOT_RERUNNABLE,
        /** With {@link #HOSTILE} in its values. */
        HOSTILE_TEXT,
        /** Tasks 1 and 2. */
        ARRAY
    }

    /** A new adapter, which remembers nothing. */
    Scheduler connect();

    Checkup checkup();

    /** The account that the adapter's commands run as. */
    String account();

    ListingReader reader();

    String submit(String user, List<Trait> traits);

    String task(String array, int index);

    /** {@code queued}, {@code held}, {@code running}, {@code suspended} or {@code gone}; else the scheduler's word. */
    String stateOf(String job);

    /** What the agent would make of the job's variables. */
    String idOnNode(String job);

    void suspendAsAdmin(String job);

    void holdAsAdmin(String job);

    /** Whatever a fence or a mark of ours could change. */
    String configuration();

    /** The output of the commands that {@code inspect} asks for. */
    List<String> savedListings();

    /** Ends all jobs, and puts the nodes back in service. */
    void reset();

    /** Stops the scheduler's server for good. */
    void stop();

    /** Between two looks at something that is awaited. */
    default Duration pause() {
        return Duration.ofMillis(250);
    }
}
