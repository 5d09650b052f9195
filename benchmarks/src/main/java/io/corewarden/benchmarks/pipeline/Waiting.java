package io.corewarden.benchmarks.pipeline;

import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** For the processes that a benchmark drives. */
final class Waiting {

    private static final Duration PATIENCE = Duration.ofMinutes(5);

    private Waiting() {}

    static void until(String what, Callable<Boolean> holds) throws Exception {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (!holds.call()) {
            if (System.nanoTime() - deadline > 0) {
                throw new IllegalStateException("Gave up waiting until " + what + ".");
            }
            Thread.sleep(200);
        }
    }

    static void untilMillis(long epochMillis) {
        for (long left; (left = epochMillis - System.currentTimeMillis()) > 0; ) {
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(left));
        }
    }
}
