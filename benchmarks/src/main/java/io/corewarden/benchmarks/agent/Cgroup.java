package io.corewarden.benchmarks.agent;

import static io.corewarden.benchmarks.agent.Checks.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** A new cgroup below this process's own, for the kernel's count of a job's CPU time. */
final class Cgroup {

    private final Path directory;

    Cgroup(String name) throws IOException {
        directory = Files.createDirectory(parent().orElseThrow()
                .resolve("corewarden-" + ProcessHandle.current().pid() + "-" + name));
    }

    /** In version 2 or else in version 1's cpuacct, wherever this user may make one. */
    static Optional<Path> parent() throws IOException {
        List<String> own = Files.readAllLines(Path.of("/proc/self/cgroup"));
        for (String mount : List.of("", "unified", "cpuacct")) {
            Path root = Path.of("/sys/fs/cgroup", mount);
            boolean version2 = Files.exists(root.resolve("cgroup.controllers"));
            for (String line : own) {
                String[] fields = line.split(":", 3);
                boolean counts = version2 ? fields[1].isEmpty() : mount.equals("cpuacct") && fields[1].contains(mount);
                Path parent = Path.of(root.toString(), fields[2]);
                if (counts && Files.isWritable(parent)) {
                    return Optional.of(parent);
                }
            }
        }
        return Optional.empty();
    }

    /** A process joins by writing 0 here. */
    Path members() {
        return directory.resolve("cgroup.procs");
    }

    double cpuSeconds() throws IOException {
        Path nanos = directory.resolve("cpuacct.usage");
        if (Files.exists(nanos)) {
            return Long.parseLong(Files.readAllLines(nanos).get(0)) / 1e9;
        }
        String usage = Files.readAllLines(directory.resolve("cpu.stat")).get(0);
        return Long.parseLong(usage.substring("usage_usec ".length())) / 1e6;
    }

    void remove() throws IOException, InterruptedException {
        await(directory + " is empty", () -> Files.readAllLines(members()).isEmpty());
        Files.delete(directory);
    }
}
