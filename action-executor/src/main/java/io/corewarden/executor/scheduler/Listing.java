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
    public Listing {
        jobs = List.copyOf(jobs);
        nodes = List.copyOf(nodes);
        problems = List.copyOf(problems);
        loans = List.copyOf(loans);
    }

    public Listing(List<Job> jobs, List<Node> nodes, List<String> problems) {
        this(jobs, nodes, problems, List.of());
    }

    public Listing with(List<OpenLoan> open) {
        return new Listing(jobs, nodes, problems, open);
    }
}
