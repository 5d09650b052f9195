package io.corewarden.server.system;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.concurrent.locks.LockSupport;

/** Sixteen threads that each need 4% of a CPU, and catch up when they fall behind. */
final class LightThreads {

    private static final int THREADS = 16;
    private static final long PERIOD_NANOS = 100_000_000;
    private static final long WORK_NANOS = 4_000_000;

    private LightThreads() {}

    public static void main(String[] arguments) {
        long began = System.nanoTime();
        for (int index = 0; index < THREADS; index++) {
            long first = began + index * PERIOD_NANOS / THREADS;
            new Thread(() -> work(first)).start();
        }
    }

    private static void work(long first) {
        ThreadMXBean times = ManagementFactory.getThreadMXBean();
        for (long round = 1; round < 6000; round++) {
            while (times.getCurrentThreadCpuTime() < round * WORK_NANOS) {
                Thread.onSpinWait();
            }
            while (System.nanoTime() < first + round * PERIOD_NANOS) {
                LockSupport.parkNanos(first + round * PERIOD_NANOS - System.nanoTime());
            }
        }
    }
}
