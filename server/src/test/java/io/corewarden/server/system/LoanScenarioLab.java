package io.corewarden.server.system;

import io.corewarden.bus.state.JobState;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A real cluster, as {@link LoanScenario} needs it. It has the accounts alice, bob and carol, and a host "head". */
interface LoanScenarioLab extends AutoCloseable {

    String HEAD = "head";

    /** The same path inside and outside. */
    Path directory();

    /** The hosts that run jobs. */
    List<String> hosts();

    /** A command as root on one of the hosts, or on the head. */
    ProcessBuilder command(String host, String... argv);

    /** Submits a job that sleeps for an hour on this many CPUs of one host, and gives its id. */
    String submit(String user, int cpus, @Nullable String host);

    /** Each unfinished job, by the scheduler's own listing. */
    Map<String, JobState> states();

    /** Does nothing for a job that has ended. */
    void cancel(String job);

    /** All of the scheduler's configuration, without anything that ticks. */
    String configuration();

    /** A line for each mark or fence of ours. */
    List<String> traces();

    /**
     * The lines of corewarden.yaml that name the scheduler, and an {@code executor} section that polls each second.
     *
     * @param binDirectory where the executor is to find the scheduler's commands
     */
    String yaml(Path binDirectory);

    /** Where the scheduler's commands are, seen from the head. */
    Path binDirectory();

    /** Each command that the executor runs, with a {@code grep -E} pattern for the arguments that change something. */
    Map<String, String> changingArguments();

    @Override
    void close() throws IOException;
}
