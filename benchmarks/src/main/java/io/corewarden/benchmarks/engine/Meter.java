package io.corewarden.benchmarks.engine;

import com.sun.management.ThreadMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;

/** What a piece of work costs this JVM, on whichever threads. Only the compilers' work is left out. */
final class Meter {

    interface Work {
        void run() throws Exception;
    }

    /** CPU time of the Java threads, CPU time of the collector, and the bytes allocated. */
    record Reading(long nanos, long collectorNanos, long bytes) {

        Reading minus(Reading before) {
            return new Reading(nanos - before.nanos, collectorNanos - before.collectorNanos, bytes - before.bytes);
        }
    }

    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    private Meter() {}

    static Reading of(Work work) throws Exception {
        // The collector's account is dear to read, so that is done outside the rest.
        long collector = collectorNanos();
        Reading before = javaThreads(collector);
        work.run();
        Reading after = javaThreads(0);
        return new Reading(after.nanos(), collectorNanos(), after.bytes()).minus(before);
    }

    private static Reading javaThreads(long collectorNanos) {
        long[] ids = THREADS.getAllThreadIds();
        return new Reading(
                Arrays.stream(THREADS.getThreadCpuTime(ids)).sum(),
                collectorNanos,
                Arrays.stream(THREADS.getThreadAllocatedBytes(ids)).sum());
    }

    private static long collectorNanos() throws IOException {
        long nanos = 0;
        try (Stream<Path> threads = Files.list(Path.of("/proc/self/task"))) {
            for (Path thread : threads.toList()) {
                try {
                    String name = Files.readString(thread.resolve("comm"));
                    if (Stream.of("VM Thread", "GC Thread", "G1 ").anyMatch(name::startsWith)) {
                        nanos += Long.parseLong(
                                Files.readString(thread.resolve("schedstat")).split(" ", 2)[0]);
                    }
                } catch (NoSuchFileException ended) {
                    // A compiler that had nothing left to do.
                }
            }
        }
        return nanos;
    }
}
