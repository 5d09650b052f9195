package io.corewarden.benchmarks.engine;

import io.corewarden.bus.Message;
import io.corewarden.bus.usage.NodeUsage;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** What the aggregator would tell of a {@link Cluster}, with other figures in every window. */
final class Agents {

    static final int WINDOW_SECONDS = 15;

    /** A window closes with its node's next sample, so all of them arrive in this part of the next. */
    private static final int SAMPLE_SECONDS = 5;

    private final Cluster cluster;
    private final Random random = new Random(2);
    private long freeBytes = 300 * Users.GIB;

    Agents(Cluster cluster) {
        this.cluster = cluster;
    }

    private static boolean hasStray(int node) {
        return node % 100 == 3;
    }

    long strays() {
        return IntStream.range(0, cluster.nodes()).filter(Agents::hasStray).count();
    }

    void runOutOfMemory() {
        freeBytes = 0;
    }

    /** The records of one second. */
    List<Message> at(Instant now) {
        List<Message> records = new ArrayList<>();
        int second = (int) (now.getEpochSecond() % WINDOW_SECONDS);
        if (second < SAMPLE_SECONDS) {
            for (int node = second; node < cluster.nodes(); node += SAMPLE_SECONDS) {
                records.add(window(node, now.minusSeconds(second)).toMessage());
            }
        }
        if (now.getEpochSecond() % 60 == 0) {
            for (int user = 0; user < cluster.users.count(); user++) {
                records.add(Users.usage(user, now).toMessage());
            }
        }
        return records;
    }

    private NodeUsage window(int node, Instant end) {
        int threads = Cluster.hasShrunk(node) ? 2 * Cluster.CPUS : Cluster.CPUS;
        long free = freeBytes + random.nextInt(1 << 29);
        List<NodeUsage.Stray> strays = hasStray(node)
                ? List.of(new NodeUsage.Stray("user1", 1001, 2, 2, List.of(program("python3", 1, 2))))
                : List.of();
        return new NodeUsage(
                Cluster.name(node),
                end.minusSeconds(WINDOW_SECONDS),
                end,
                1,
                new NodeUsage.Hardware(threads, threads, threads / 2, 2, 1024 * Users.GIB, free, threads),
                cluster.seatsOn(node).stream().map(this::run).toList(),
                0,
                2 * strays.size() + rounded(0.05 * random.nextDouble()),
                strays);
    }

    private NodeUsage.Run run(Cluster.Seat seat) {
        int granted = seat.placements.get(0).cpus();
        double used = rounded(granted * ((seat.greedy ? 2 : 0.9) + 0.1 * random.nextDouble()));
        return new NodeUsage.Run(
                String.valueOf(seat.job),
                "0",
                Users.name(seat.user),
                granted,
                used,
                used,
                rounded(WINDOW_SECONDS * used),
                granted * Users.GIB + random.nextInt(1 << 20),
                1,
                List.of(program("solver" + seat.user % 40, granted, used), program("mpirun", 1, 0.01)));
    }

    private NodeUsage.Program program(String name, int processes, double used) {
        return new NodeUsage.Program(name, 1000 + random.nextInt(4_000_000), processes, 4, used, used);
    }

    private static double rounded(double figure) {
        return Math.rint(figure * 1000) / 1000;
    }
}
