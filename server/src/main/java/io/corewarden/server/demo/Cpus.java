package io.corewarden.server.demo;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Confines the greedy job to one CPU, as a scheduler would, and keeps all else of ours off it. */
record Cpus(List<Integer> allowed, boolean canPin) {

    private static final String ALLOWED = "Cpus_allowed_list:";

    static Cpus ofThisProcess(String searchPath) throws IOException {
        List<Integer> allowed = new ArrayList<>();
        for (String line : Files.readAllLines(Path.of("/proc/self/status"))) {
            if (line.startsWith(ALLOWED)) {
                for (String range : line.substring(ALLOWED.length()).strip().split(",", -1)) {
                    String[] ends = range.split("-", -1);
                    IntStream.rangeClosed(Integer.parseInt(ends[0]), Integer.parseInt(ends[ends.length - 1]))
                            .forEach(allowed::add);
                }
            }
        }
        boolean hasTaskset = Arrays.stream(searchPath.split(File.pathSeparator, -1))
                .anyMatch(directory -> Files.isExecutable(Path.of(directory, "taskset")));
        return new Cpus(allowed, hasTaskset && !allowed.isEmpty());
    }

    /** The words that go before a command to confine it. */
    List<String> confinement() {
        return canPin ? List.of("taskset", "-c", String.valueOf(allowed.get(allowed.size() - 1))) : List.of();
    }

    /** What this process starts from now on stays away too. */
    void stepAside() throws IOException, InterruptedException {
        if (canPin && allowed.size() > 1) {
            String others = allowed.subList(0, allowed.size() - 1).stream()
                    .map(String::valueOf)
                    .collect(Collectors.joining(","));
            new ProcessBuilder(
                            "taskset",
                            "-a",
                            "-p",
                            "-c",
                            others,
                            String.valueOf(ProcessHandle.current().pid()))
                    .redirectErrorStream(true)
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .start()
                    .waitFor();
        }
    }

    /** The machine's hardware threads, whichever of them this process may use. */
    static int online() throws IOException {
        return (int) Files.readAllLines(Path.of("/proc/stat")).stream()
                .filter(line -> line.matches("cpu\\d+ .*"))
                .count();
    }
}
