package io.corewarden.executor.scheduler;

import io.corewarden.bus.state.Job;
import io.corewarden.bus.state.Node;
import java.util.List;

/**
 * The cluster at one poll.
 *
 * @param problems a printable sentence for each job or node that could not be read in full
 */
public record Listing(List<Job> jobs, List<Node> nodes, List<String> problems) {
    public Listing {
        jobs = List.copyOf(jobs);
        nodes = List.copyOf(nodes);
        problems = List.copyOf(problems);
    }
}
