package io.corewarden.executor.command;

import io.corewarden.executor.scheduler.SchedulerException;
import java.util.List;
import java.util.Map;

/** Runs programs. Each word reaches the program as one argument, whatever it holds. */
@FunctionalInterface
public interface Commands {

    /** How a program ended. Bytes that are not UTF-8 are replaced. */
    record Result(int exitCode, String out, String err) {}

    /**
     * Runs a program with exactly this environment.
     *
     * @throws SchedulerException if it could not start, or was killed for taking too long or writing too much
     */
    Result run(List<String> argv, Map<String, String> environment) throws SchedulerException;
}
