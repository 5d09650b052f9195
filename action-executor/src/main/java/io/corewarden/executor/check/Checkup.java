package io.corewarden.executor.check;

import io.corewarden.executor.scheduler.SchedulerException;
import java.util.List;

/** What only one scheduler's adapter can know about a site's health. It runs no command that changes anything. */
public interface Checkup {

    /** The code of every check that {@link #rights} returns. */
    String RIGHTS = "scheduler-rights";

    /** Every program that the adapter runs, as it would start it: a bare name, or a path. */
    List<String> programs();

    /** What to look at when the scheduler does not answer a poll. */
    String cureForSilence();

    /** Whether this account may do all that the executor does. */
    List<Check> rights(String account) throws SchedulerException;

    /**
     * One check for each site setting that defeats or weakens loans, and none for a setting that is in order. A
     * problem is one under which no loan can work, or none can be trusted.
     */
    List<Check> loans() throws SchedulerException;
}
