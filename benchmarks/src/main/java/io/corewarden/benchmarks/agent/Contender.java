package io.corewarden.benchmarks.agent;

import io.corewarden.benchmarks.Cost;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A running program that sweeps {@code /proc}, with the files of its standard output and error. */
record Contender(ProcessHandle process, Path output, Path log) {

    /** CPU time, and calls to read. */
    record Work(double millis, double reads) {

        Work perSweepSince(Work before, double sweeps) {
            return new Work((millis - before.millis) / sweeps, (reads - before.reads) / sweeps);
        }
    }

    Work work() throws IOException {
        // Each way of counting can only fall short: one by a tick, the other by the threads that ended.
        double seconds = Math.max(Cost.cpuSeconds(process), Cost.livingThreadsCpuSeconds(process));
        try (Stream<String> io = Files.lines(Path.of("/proc/" + process.pid() + "/io"))) {
            String reads =
                    io.filter(line -> line.startsWith("syscr:")).findFirst().orElseThrow();
            return new Work(seconds * 1000, Long.parseLong(reads.replaceAll("\\D", "")));
        }
    }

    long linesPrinted(Predicate<String> kind) throws IOException {
        try (Stream<String> lines = Files.lines(output)) {
            return lines.filter(kind).count();
        }
    }
}
