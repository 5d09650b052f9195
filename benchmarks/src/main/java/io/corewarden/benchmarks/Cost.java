package io.corewarden.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.stream.Stream;

/** What a running process has cost so far, as the kernel counts it. */
public final class Cost {

    private Cost() {}

    /** Every thread, living or dead, the collector's and the compiler's too. It moves in steps of 10 ms. */
    public static double cpuSeconds(ProcessHandle process) {
        return process.info().totalCpuDuration().orElseThrow().toNanos() / 1e9;
    }

    /** To the nanosecond, but blind to threads that have ended. */
    public static double livingThreadsCpuSeconds(ProcessHandle process) throws IOException {
        long nanos = 0;
        try (Stream<Path> threads = Files.list(Path.of("/proc/" + process.pid() + "/task"))) {
            for (Path thread : threads.toList()) {
                try {
                    nanos += Long.parseLong(
                            Files.readString(thread.resolve("schedstat")).split(" ", 2)[0]);
                } catch (NoSuchFileException ended) {
                    // It ended after it was listed.
                }
            }
        }
        return nanos / 1e9;
    }

    public static double residentMib(ProcessHandle process) throws IOException {
        return mib(process, "VmRSS:");
    }

    public static double peakResidentMib(ProcessHandle process) throws IOException {
        return mib(process, "VmHWM:");
    }

    private static double mib(ProcessHandle process, String field) throws IOException {
        String line = Files.readAllLines(Path.of("/proc/" + process.pid() + "/status")).stream()
                .filter(each -> each.startsWith(field))
                .findFirst()
                .orElseThrow();
        return Long.parseLong(line.replaceAll("\\D", "")) / 1024.0;
    }
}
