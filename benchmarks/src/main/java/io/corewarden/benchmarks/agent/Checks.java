package io.corewarden.benchmarks.agent;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.io.IOException;
import java.time.Duration;

/** Waiting, and insisting. */
final class Checks {

    private static final Duration PATIENCE = Duration.ofMinutes(3);

    interface Condition {
        boolean holds() throws IOException, InterruptedException;
    }

    private Checks() {}

    static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new IllegalStateException(otherwise);
        }
    }

    static void await(String what, Condition condition) throws IOException, InterruptedException {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (!condition.holds()) {
            require(System.nanoTime() - deadline < 0, "Gave up waiting until " + what);
            MILLISECONDS.sleep(100);
        }
    }

    static void sleepUntil(long nanos) throws InterruptedException {
        NANOSECONDS.sleep(nanos - System.nanoTime());
    }
}
