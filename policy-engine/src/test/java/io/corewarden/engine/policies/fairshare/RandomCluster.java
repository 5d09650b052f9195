package io.corewarden.engine.policies.fairshare;

import io.corewarden.api.ClusterView;
import io.corewarden.api.FailedLoan;
import io.corewarden.bus.state.Hazard;
import io.corewarden.bus.state.Job;
import io.corewarden.bus.state.JobState;
import io.corewarden.bus.state.Node;
import io.corewarden.bus.state.Request;
import io.corewarden.bus.state.StateChange;
import io.corewarden.bus.usage.NodeUsage;
import io.corewarden.engine.view.Listings;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** A nearly full cluster of which a few users hold most, with now and then each thing that can hinder a loan. */
final class RandomCluster {

    private record Failed(String job, String user, String node, Instant time) implements FailedLoan {}

    private static final Instant NOW = Instant.parse("2027-01-04T10:00:00Z");
    private static final Instant EARLIER = NOW.minusSeconds(40);
    private static final long GIB = 1L << 30;
    private static final int CPUS = 12;

    private final Random random;
    private final Listings listings = new Listings();
    private final List<StateChange> changes = new ArrayList<>();
    private final List<FailedLoan> failed = new ArrayList<>();
    private final int nodes;

    RandomCluster(long seed) {
        random = new Random(seed);
        nodes = 2 + random.nextInt(10);
    }

    ClusterView view() {
        for (int node = 0; node < nodes; node++) {
            fill("n" + node);
        }
        for (int job = 0; job < 30; job++) {
            Long memory = oneIn(3) ? Long.valueOf(GIB << random.nextInt(3)) : null;
            List<String> queues = oneIn(4) ? List.of("large") : List.of();
            Request request = new Request(queues, 1, memory, List.of(), List.of(), List.of(), null);
            list("user" + random.nextInt(8), JobState.QUEUED, 1 + random.nextInt(4), null, request);
        }
        listings.poll(changes, EARLIER);
        listings.view(EARLIER, 0.8, failed);
        return listings.view(NOW, 0.8, failed);
    }

    private void fill(String node) {
        List<String> queues = oneIn(2) ? List.of("all") : List.of("all", "large");
        Long unbooked = oneIn(3) ? Long.valueOf(GIB * random.nextInt(4)) : null;
        changes.add(new StateChange.NodeListed(
                "g", new Node(node, CPUS, !oneIn(12), queues, List.of(), false, unbooked, null)));
        if (oneIn(6)) {
            failed.add(new Failed("0", "user0", node, EARLIER));
        }
        List<NodeUsage.Run> measured = new ArrayList<>();
        for (int free = CPUS - (oneIn(12) ? 1 : 0); free > 0; ) {
            int cpus = Math.min(free, 1 + random.nextInt(oneIn(5) ? 8 : 3));
            free -= cpus;
            measured.add(start(node, cpus));
        }
        if (!oneIn(8)) {
            NodeUsage.Hardware hardware = new NodeUsage.Hardware(
                    CPUS, CPUS, CPUS, 1, 64 * GIB, GIB * random.nextInt(unbooked == null ? 3 : 12));
            listings.measure(new NodeUsage(node, NOW.minusSeconds(15), NOW, 1, hardware, measured, 0, 0, List.of()));
        }
    }

    private NodeUsage.Run start(String node, int cpus) {
        String user = "user" + random.nextInt(oneIn(5) ? 6 : 3);
        List<Job.Placement> placements = new ArrayList<>(List.of(new Job.Placement(node, cpus)));
        if (oneIn(15) && !node.equals("n0")) {
            placements.add(new Job.Placement("n0", 1));
        }
        Job.Run run = new Job.Run("r", "", oneIn(10) ? EARLIER : Instant.EPOCH, placements);
        String id = list(user, oneIn(40) ? JobState.SUSPENDED : JobState.RUNNING, cpus, run, null);
        while (oneIn(4)) {
            listings.suspendBriefly(id, "r", EARLIER);
        }
        int used = oneIn(10) ? 2 * cpus : cpus;
        return new NodeUsage.Run(id, "r", user, cpus, used, used, 0, GIB / 4 * random.nextInt(cpus * 3), 1, List.of());
    }

    private String list(String user, JobState state, int cpus, Job.Run run, Request request) {
        String id = String.valueOf(changes.size());
        String name = run != null && oneIn(15) ? "exempt" : "job";
        Job job = new Job(id, name, user, null, oneIn(6) ? "lab" : null, null, "all", state, cpus, EARLIER, run);
        changes.add(new StateChange.JobListed("g", job.with(request, oneIn(10) ? List.of(Hazard.GPU) : List.of())));
        return id;
    }

    private boolean oneIn(int count) {
        return random.nextInt(count) == 0;
    }
}
