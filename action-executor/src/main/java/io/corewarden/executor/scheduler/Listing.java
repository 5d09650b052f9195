package io.corewarden.executor.scheduler;

import io.corewarden.bus.state.Job;
import io.corewarden.bus.state.Node;
import io.corewarden.bus.state.OpenLoan;
import java.util.List;

/**
 * The cluster at one poll.
 *
 * @param problems a printable sentence for each job or node that could not be read in full
 * @param loans added by the executor; a scheduler lists none
 */
public record Listing(List<Job> jobs, List<Node> nodes, List<String> problems, List<OpenLoan> loans) {

    /** Of jobs, or of nodes. A job takes under 1 kB, but is held more than once on its way to the bus. */
    public static final int MAX_ENTRIES =
            (int) Math.max(100_000, Math.min(2_000_000, Runtime.getRuntime().maxMemory() / 2_048));

    public Listing {
        jobs = List.copyOf(jobs);
        nodes = List.copyOf(nodes);
        problems = List.copyOf(problems);
        loans = List.copyOf(loans);
    }

    public Listing(List<Job> jobs, List<Node> nodes, List<String> problems) {
        this(jobs, nodes, problems, List.of());
    }

    /** Refuses more than the limit. {@code what} names the entries, such as "jobs". */
    public static void requireFew(int entries, String what) throws SchedulerException {
        if (entries > MAX_ENTRIES) {
            throw tooLarge(MAX_ENTRIES + " " + what);
        }
    }

    /** One too large must fail the poll, not the JVM. */
    static SchedulerException tooLarge(String limit) {
        return new SchedulerException("The listing has more than the limit of " + limit
                + ". The limit grows with the heap: raise -Xmx in COREWARDEN_JAVA_OPTS");
    }

    public Listing with(List<OpenLoan> open) {
        return new Listing(jobs, nodes, problems, open);
    }
}
