package io.corewarden.benchmarks.engine;

import io.corewarden.bus.state.Request;
import io.corewarden.bus.usage.UserUsage;
import java.time.Instant;
import java.util.List;
import java.util.Random;

/** One in five is heavy. Those hold three times their guarantee, and the rest half of theirs. */
record Users(int count) {

    static final long GIB = 1L << 30;

    /** What one user's waiting jobs of one kind ask for. */
    record Wish(int cpus, String queue, Request request) {}

    private static final int HEAVY_EVERY = 5;
    private static final int[] CPUS = {1, 2, 3, 4, 6, 8, 10, 12, 16, 20, 24, 28, 32, 40, 48, 64};

    static String name(int user) {
        return "user" + user;
    }

    static boolean isHeavy(String name) {
        return Integer.parseInt(name.substring("user".length())) % HEAVY_EVERY == 0;
    }

    int ownerOfARun(Random random) {
        boolean heavy = random.nextInt(10) < 6;
        int user;
        do {
            user = random.nextInt(count);
        } while ((user % HEAVY_EVERY == 0) != heavy);
        return user;
    }

    /** Half state their memory, each another figure. Some need the few large nodes, and some wait for another job. */
    static Wish wish(Random random) {
        int cpus = CPUS[random.nextInt(CPUS.length)];
        String queue = random.nextInt(10) == 0 ? "large" : "batch";
        Long memory = random.nextBoolean() ? null : cpus * (GIB + random.nextInt(3 << 10) * (GIB >> 10));
        String obstacle = random.nextInt(10) == 0 ? "it depends on another job" : null;
        return new Wish(cpus, queue, new Request(List.of(queue), 1, memory, List.of(), List.of(), List.of(), obstacle));
    }

    static UserUsage usage(int user, Instant end) {
        double cpus = user % HEAVY_EVERY == 0 ? 3840 : 640;
        double decayed = cpus * (50_000 + user * 7919L % 10_000);
        return new UserUsage(name(user), end.minusSeconds(60), end, 100, cpus, cpus, cpus, 60 * cpus, decayed, 86_400);
    }
}
