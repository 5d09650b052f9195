package io.corewarden.simulator.trace;

import java.util.ArrayList;
import java.util.List;

/**
 * A history of jobs.
 *
 * @param format what it was read as, for a person
 * @param jobs in the order of submission
 */
public record Trace(String format, List<TraceJob> jobs, List<Skipped> skipped) {

    /** The rows left out for one cause, with a printable word on the first of them. */
    public record Skipped(Skip cause, long rows, String first) {

        public String describe() {
            return rows + (rows == 1 ? " row: " : " rows: ") + cause.meaning() + " (first: " + first + ")";
        }
    }

    public Trace {
        jobs = List.copyOf(jobs);
        skipped = List.copyOf(skipped);
    }

    /** Without the jobs that a cluster of this size could never start. */
    public Trace fitting(int cpus) throws TraceException {
        List<TraceJob> wide = jobs.stream().filter(job -> job.cpus() > cpus).toList();
        if (wide.isEmpty()) {
            return this;
        }
        if (wide.size() == jobs.size()) {
            throw new TraceException("every job needs more than the " + cpus
                    + " CPUs of the simulated cluster. Give it more hosts, or more CPUs per host.");
        }
        List<Skipped> causes = new ArrayList<>(skipped);
        causes.add(new Skipped(
                Skip.TOO_WIDE,
                wide.size(),
                "job " + Fields.quote(wide.get(0).id()) + ", with "
                        + wide.get(0).cpus()));
        return new Trace(format, jobs.stream().filter(job -> job.cpus() <= cpus).toList(), causes);
    }
}
