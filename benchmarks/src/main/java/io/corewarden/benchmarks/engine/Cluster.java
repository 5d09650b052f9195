package io.corewarden.benchmarks.engine;

import io.corewarden.bus.Message;
import io.corewarden.bus.state.Capacity;
import io.corewarden.bus.state.Hazard;
import io.corewarden.bus.state.Job;
import io.corewarden.bus.state.JobState;
import io.corewarden.bus.state.Node;
import io.corewarden.bus.state.StateChange;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The scheduler's side of a full cluster: for each node of 128 CPUs, ten running jobs and ten that wait, and a user for
 * every ten nodes. Each poll replaces a hundredth of the jobs.
 */
final class Cluster {

    static final int CPUS = 128;

    /** The place of one running job after another. */
    static final class Seat {
        final List<Job.Placement> placements = new ArrayList<>();
        boolean greedy;
        long job;
        int user;
    }

    private record Waiting(long job, int user, Users.Wish wish) {}

    private static final String GENERATION = "0b5c7e4a-6f1d-4c39-9d55-1f2e3a4b5c6d";
    private static final int KINDS_PER_USER = 3;
    private static final int[][] SPLITS = {
        {32, 32, 16, 16, 8, 8, 8, 4, 2, 2},
        {32, 48, 16, 8, 8, 8, 4, 2, 1, 1},
        {32, 16, 16, 16, 8, 8, 8, 8, 8, 8},
        {32, 24, 24, 16, 12, 8, 4, 4, 2, 2}
    };

    final Users users;
    private final Random random = new Random(1);
    private final List<List<Seat>> byNode = new ArrayList<>();
    private final List<Seat> seats = new ArrayList<>();
    private final Deque<Waiting> queue = new ArrayDeque<>();
    private long lastJob = 7_000_000;

    Cluster(int nodes) {
        users = new Users(nodes / 10);
        for (int node = 0; node < nodes; node++) {
            byNode.add(new ArrayList<>());
            int[] split = SPLITS[node % SPLITS.length];
            // Four nodes in a hundred share a job.
            if (node % 100 > 4 && node % 100 < 8) {
                place(seatsOn(node - 1).get(0), node, split[0]);
                place(new Seat(), node, split[1] / 2);
                place(new Seat(), node, split[1] / 2);
            } else {
                place(new Seat(), node, split[0]);
                place(new Seat(), node, split[1]);
            }
            for (int index = 2; index < split.length; index++) {
                place(new Seat(), node, split[index]);
            }
        }
        // A listing goes by job, and a job's number says nothing of its node.
        Collections.shuffle(seats, random);
    }

    private void place(Seat seat, int node, int cpus) {
        if (seat.placements.isEmpty()) {
            seat.greedy = seats.size() % 200 == 7;
            seats.add(seat);
        }
        seat.placements.add(new Job.Placement(name(node), cpus));
        byNode.get(node).add(seat);
    }

    static String name(int node) {
        return "node" + node;
    }

    /** It advertises its cores, and has twice as many threads. */
    static boolean hasShrunk(int node) {
        return node % 100 == 11;
    }

    int nodes() {
        return byNode.size();
    }

    List<Seat> seatsOn(int node) {
        return byNode.get(node);
    }

    List<String> greedyJobs() {
        return seats.stream()
                .filter(seat -> seat.greedy)
                .map(seat -> String.valueOf(seat.job))
                .toList();
    }

    List<Message> firstPoll(Instant now) {
        List<StateChange> changes = new ArrayList<>();
        IntStream.range(0, nodes()).forEach(node -> changes.add(node(node)));
        seats.forEach(seat -> changes.add(start(seat, now.minusSeconds(random.nextInt(36_000)))));
        List<Waiting> waiting = new ArrayList<>();
        for (int user = 0; user < users.count(); user++) {
            List<Users.Wish> wishes = IntStream.range(0, KINDS_PER_USER)
                    .mapToObj(kind -> Users.wish(random))
                    .toList();
            for (int job = 0; job < seats.size() / users.count(); job++) {
                waiting.add(new Waiting(0, user, wishes.get(job % KINDS_PER_USER)));
            }
        }
        Collections.shuffle(waiting, random);
        waiting.forEach(like -> changes.add(submit(like, now)));
        return marked(changes, now);
    }

    List<Message> poll(Instant now) {
        List<StateChange> changes = new ArrayList<>();
        for (int turn = 0; turn < seats.size() / 100; turn++) {
            Seat seat = seats.get(random.nextInt(seats.size()));
            if (!seat.greedy) {
                changes.add(new StateChange.JobGone(String.valueOf(seat.job)));
                changes.add(start(seat, now));
            }
            Waiting oldest = queue.remove();
            changes.add(new StateChange.JobGone(String.valueOf(oldest.job())));
            changes.add(submit(oldest, now));
        }
        return marked(changes, now);
    }

    private List<Message> marked(List<StateChange> changes, Instant now) {
        changes.add(new StateChange.Polled(
                GENERATION, now, now.plusSeconds(20), seats.size() + queue.size(), nodes(), null));
        return changes.stream().map(StateChange::toMessage).toList();
    }

    private StateChange node(int node) {
        List<String> queues = node < nodes() * 9 / 10 ? List.of("batch") : List.of("batch", "large");
        int threads = hasShrunk(node) ? 2 * CPUS : CPUS;
        Capacity capacity = new Capacity(Capacity.SLURM, threads, threads / 2, 1024 * Users.GIB, List.of());
        return new StateChange.NodeListed(
                GENERATION, new Node(name(node), CPUS, true, queues, List.of("avx512"), false, null, capacity));
    }

    private StateChange start(Seat seat, Instant started) {
        seat.job = ++lastJob;
        seat.user = users.ownerOfARun(random);
        Job.Run run = new Job.Run("0", String.valueOf(seat.job), started, seat.placements);
        int cpus = seat.placements.stream().mapToInt(Job.Placement::cpus).sum();
        List<Hazard> hazards = seat.placements.size() > 1
                ? List.of(Hazard.MULTI_NODE)
                : random.nextInt(20) == 0 ? List.of(Hazard.LICENCE) : List.of();
        return listed(job(seat.job, seat.user, "batch", cpus, started, run).with(null, hazards));
    }

    private StateChange submit(Waiting like, Instant now) {
        Users.Wish wish = like.wish();
        queue.add(new Waiting(++lastJob, like.user(), wish));
        return listed(
                job(lastJob, like.user(), wish.queue(), wish.cpus(), now, null).with(wish.request(), List.of()));
    }

    private static Job job(long id, int user, String queue, int cpus, Instant submitted, Job.@Nullable Run run) {
        return new Job(
                String.valueOf(id),
                "run-" + id,
                Users.name(user),
                1000L + user,
                "group" + user / 20,
                "project" + user / 5,
                queue,
                run == null ? JobState.QUEUED : JobState.RUNNING,
                cpus,
                submitted,
                run);
    }

    private static StateChange listed(Job job) {
        return new StateChange.JobListed(GENERATION, job);
    }
}
