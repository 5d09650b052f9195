package io.corewarden.executor.poll;

import io.corewarden.bus.state.Allocation.Grant;
import io.corewarden.bus.state.Job;
import io.corewarden.bus.state.JobState;
import io.corewarden.bus.state.Node;
import io.corewarden.bus.text.NodeNames;
import io.corewarden.bus.text.Text;
import io.corewarden.executor.scheduler.Listing;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * A listing regrouped by node.
 *
 * @param nodes by canonical name
 */
record Allocations(Map<String, Granted> nodes, List<String> problems) {

    record Granted(String node, int cpus, List<Grant> grants) {}

    static Allocations of(Listing listing) {
        Map<String, List<Grant>> grants = new HashMap<>();
        for (Job job : listing.jobs()) {
            Job.Run run = job.run();
            if (run != null && (job.state() == JobState.RUNNING || job.state() == JobState.SUSPENDED)) {
                for (Job.Placement placement : run.placements()) {
                    grants.computeIfAbsent(NodeNames.canonical(placement.node()), node -> new ArrayList<>())
                            .add(new Grant(job.id(), run.id(), run.localId(), job.user(), job.uid(), placement.cpus()));
                }
            }
        }
        Map<String, Granted> nodes = new TreeMap<>();
        List<String> problems = new ArrayList<>();
        listing.nodes().stream()
                .collect(Collectors.groupingBy(
                        node -> NodeNames.canonical(node.name()), TreeMap::new, Collectors.toList()))
                .forEach((name, alike) -> {
                    if (alike.size() > 1) {
                        problems.add(collision(alike));
                        return;
                    }
                    // Sorted, so that a listing in another order is no change.
                    List<Grant> sorted = grants.getOrDefault(name, List.of()).stream()
                            .sorted(Comparator.comparing(Grant::job))
                            .toList();
                    nodes.put(
                            name, new Granted(alike.get(0).name(), alike.get(0).cpus(), sorted));
                });
        return new Allocations(nodes, problems);
    }

    private static String collision(List<Node> alike) {
        String names = alike.stream().map(Node::name).collect(Collectors.joining(", "));
        return "The nodes " + Text.printable(names, 300)
                + " differ only in case or domain, so no job on them is judged. Give them different short names.";
    }
}
