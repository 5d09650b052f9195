package io.corewarden.executor.slurm;

import io.corewarden.bus.state.Job;
import io.corewarden.bus.state.Job.Placement;
import io.corewarden.bus.state.Node;
import io.corewarden.executor.scheduler.SchedulerException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * How many CPUs a run has on each node. squeue gives only the total, so a run on several nodes is looked up, once.
 * Until then each node gets the most that it could have: too small a grant would get an honest job stopped.
 */
final class Placements {

    /** So that the first poll of a large cluster ends. The next polls look up the rest. */
    static final int MAX_LOOKUPS_PER_POLL = 50;

    private static final int MAX_TRIES = 3;

    /** A run that grows or shrinks is looked up again. */
    private record Key(String job, String run, List<String> nodes, int cpus) {}

    /** Placements are empty until verified. */
    private record Lookup(List<Placement> placements, int tries) {}

    private final JobDetails details;
    private Map<Key, Lookup> lookups = Map.of();

    Placements(JobDetails details) {
        this.details = details;
    }

    List<Job> place(List<SlurmJob> jobs, List<Node> nodes, List<String> problems) {
        Map<String, Integer> nodeCpus = cpusByName(nodes);
        Map<Key, Lookup> kept = new HashMap<>();
        List<Job> placed = new ArrayList<>();
        int budget = MAX_LOOKUPS_PER_POLL;
        for (SlurmJob job : jobs) {
            List<Placement> bound = upperBound(job, nodeCpus);
            if (bound.size() < 2
                    || bound.stream().mapToLong(Placement::cpus).sum()
                            == job.job().cpus()) {
                placed.add(job.placed(bound));
                continue;
            }
            Key key = new Key(job.id(), job.runId(), job.nodes(), job.job().cpus());
            Lookup lookup = lookups.getOrDefault(key, new Lookup(List.of(), 0));
            if (lookup.placements().isEmpty() && lookup.tries() < MAX_TRIES && budget > 0) {
                try {
                    lookup = new Lookup(lookUp(job), lookup.tries() + 1);
                    budget--;
                } catch (SchedulerException e) {
                    // If the controller has gone quiet, every further call would wait as long.
                    lookup = new Lookup(List.of(), lookup.tries() + 1);
                    budget = 0;
                }
            }
            kept.put(key, lookup);
            if (lookup.placements().isEmpty() && lookup.tries() > 0) {
                problems.add("The CPUs of job " + job.id()
                        + " on each of its nodes could not be verified, so each counts as the most that it could be.");
            }
            placed.add(job.placed(lookup.placements().isEmpty() ? bound : lookup.placements()));
        }
        lookups = kept;
        return placed;
    }

    static Map<String, Integer> cpusByName(List<Node> nodes) {
        Map<String, Integer> cpus = new HashMap<>();
        nodes.forEach(node -> cpus.put(node.name(), node.cpus()));
        return cpus;
    }

    /** Every other node has at least one CPU, and none has more than it advertises. Exact for a run on one node. */
    static List<Placement> upperBound(SlurmJob job, Map<String, Integer> nodeCpus) {
        int most = Math.max(1, job.job().cpus() - (job.nodes().size() - 1));
        if (job.nodes().size() < 2) {
            return job.nodes().isEmpty()
                    ? List.of()
                    : List.of(new Placement(job.nodes().get(0), most));
        }
        return job.nodes().stream()
                .map(node -> new Placement(node, Math.min(most, nodeCpus.getOrDefault(node, most))))
                .toList();
    }

    private List<Placement> lookUp(SlurmJob job) throws SchedulerException {
        Optional<Map<String, Set<String>>> ids = details.cpuIds(job);
        if (ids.isEmpty()) {
            return List.of();
        }
        return job.nodes().stream()
                .map(node -> new Placement(
                        node, ids.get().getOrDefault(node, Set.of()).size()))
                .toList();
    }
}
