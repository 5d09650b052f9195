package io.corewarden.benchmarks.poll;

import io.corewarden.bus.state.Job;
import io.corewarden.bus.state.JobState;
import io.corewarden.executor.scheduler.Listing;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;

/** A full cluster with ten jobs for each node. Half of them run, and there is a user for every hundred. */
record Workload(int jobs) {

    static final int FIRST_ID = 1_000_000;
    static final int CPUS = 128;

    private static final int[] SPLIT = {64, 32, 16, 8, 8};
    static final Instant NOW = Instant.parse("2027-01-04T10:00:00Z");

    /**
     * One job.
     *
     * @param cpus on each of its nodes
     * @param nodes empty while it waits
     */
    record Entry(int id, int user, int cpus, int gibibytes, int hours, Instant time, List<Integer> nodes) {

        boolean runs() {
            return !nodes.isEmpty();
        }

        int width() {
            return Math.max(1, nodes.size());
        }

        String owner() {
            return "user" + user;
        }

        String name() {
            return "relax-" + id;
        }
    }

    int nodes() {
        return jobs / 10;
    }

    int users() {
        return jobs / 100;
    }

    static String node(int index) {
        return "node" + (10_000 + index);
    }

    /** One in a hundred of those that run has two nodes. Each user asks for three kinds. */
    Entry entry(int index) {
        int user = index % users();
        int turn = index / nodes();
        int kind = user * 3 + (index / users()) % 3;
        int node = index % nodes();
        boolean runs = turn < SPLIT.length;
        int cpus = runs ? SPLIT[turn] : 1 << (kind % 7);
        List<Integer> on = !runs ? List.of() : turn == 0 && node % 20 == 0 ? List.of(node, node + 1) : List.of(node);
        return new Entry(
                FIRST_ID + index, user, cpus, cpus * (1 + kind % 4), 1 + kind % 48, NOW.minusSeconds(index), on);
    }

    Iterable<Entry> entries() {
        return () -> IntStream.range(0, jobs).mapToObj(this::entry).iterator();
    }

    List<Entry> on(int node) {
        return IntStream.range(-1, SPLIT.length)
                .map(turn -> turn < 0 ? Math.max(0, node - 1) : turn * nodes() + node)
                .distinct()
                .mapToObj(this::entry)
                .filter(entry -> entry.nodes().contains(node))
                .toList();
    }

    void requireListed(Listing listing) {
        if (listing.jobs().size() != jobs
                || listing.nodes().size() != nodes()
                || !listing.nodes().stream().allMatch(node -> node.cpus() == CPUS && node.available())
                || !listing.problems().isEmpty()) {
            throw new IllegalStateException("%d jobs and %d nodes were read, with the problems %s"
                    .formatted(listing.jobs().size(), listing.nodes().size(), listing.problems()));
        }
        for (Job job : listing.jobs()) {
            Entry entry =
                    entry(Integer.parseInt(job.id(), 0, String.valueOf(FIRST_ID).length(), 10) - FIRST_ID);
            Job.Run run = job.run();
            List<String> nodes = run == null
                    ? List.of()
                    : run.placements().stream().map(Job.Placement::node).toList();
            if (!job.user().equals(entry.owner())
                    || !job.name().equals(entry.name())
                    || job.cpus() != entry.cpus() * entry.width()
                    || job.state() != (entry.runs() ? JobState.RUNNING : JobState.QUEUED)
                    || !(run == null ? job.submitted() : run.started()).equals(entry.time())
                    || !nodes.equals(entry.nodes().stream().map(Workload::node).toList())) {
                throw new IllegalStateException(entry + " was read as " + job);
            }
        }
    }
}
