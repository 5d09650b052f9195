package io.corewarden.benchmarks.pipeline;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Where a server's CPU goes, by the first 15 letters of its threads' names, which is what the kernel keeps. */
final class Threads {

    private record Part(String name, String threads) {}

    private static final List<Part> PARTS = List.of(
            new Part(
                    "broker",
                    "data-plane.*|kafka-(log|sched).*|group-coord.*|Txn.*|AddPartitions.*|metrics-meter.*|Expiration.*|executor-[A-Z].*"),
            new Part("aggregator", "corewarden\\..*"),
            new Part("engine's ticks", "engine"),
            new Part("engine's feed, and HTTP", "smallrye-kafka.*|vert\\.x.*|executor-thread"),
            new Part("executor", "executor.*|corewarden-.*|command.*"),
            new Part("console", "console-.*|rocksdb.*"),
            new Part("producers", "kafka-producer.*"),
            new Part("garbage collector", "GC Thread.*|G1 .*|VM Thread"),
            new Part("compilers", "C[12] Compiler.*"));

    private Threads() {}

    static Map<String, Double> cpuSecondsByPart(ProcessHandle process) throws IOException {
        Map<String, Double> seconds = new HashMap<>();
        try (Stream<Path> threads = Files.list(Path.of("/proc/" + process.pid() + "/task"))) {
            for (Path thread : threads.toList()) {
                try {
                    String name = Files.readString(thread.resolve("comm")).strip();
                    String nanos = Files.readString(thread.resolve("schedstat")).split(" ", 2)[0];
                    seconds.merge(partOf(name), Long.parseLong(nanos) / 1e9, Double::sum);
                } catch (IOException ended) {
                    // It ended after it was listed.
                }
            }
        }
        return seconds;
    }

    private static String partOf(String thread) {
        return PARTS.stream()
                .filter(part -> thread.matches(part.threads()))
                .map(Part::name)
                .findFirst()
                .orElse(thread.replaceAll("\\d", ""));
    }
}
