package io.corewarden.benchmarks.agent;

import com.sun.security.auth.module.UnixSystem;
import io.corewarden.benchmarks.Benchmark;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Runs in a network of its own, where the broker can listen on every address, and so use TLS, and reach nobody. */
abstract class AgentBenchmark implements Benchmark {

    @Override
    public List<String> jvmOptions() {
        return List.of("-Xmx128m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1");
    }

    @Override
    public List<String> commandPrefix() {
        List<String> prefix = new ArrayList<>(List.of("unshare", "--net"));
        if (new UnixSystem().getUid() != 0) {
            prefix.add("--map-root-user");
        }
        prefix.addAll(List.of("sh", "-c", "PATH=$PATH:/usr/sbin:/sbin ip link set lo up && exec \"$@\"", "-"));
        return prefix;
    }

    @Override
    public List<String> lacks() {
        List<String> lacks = new ArrayList<>(lacksProgram("gcc", "gcc libc6-dev"));
        if (!mayIsolate()) {
            lacks.add("namespaces (apt install util-linux iproute2, and run as root or allow user namespaces)");
        }
        return lacks;
    }

    static List<String> lacksProgram(String program, String debianPackage) {
        boolean found = Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator))
                .anyMatch(folder -> Files.isExecutable(Path.of(folder, program)));
        return found ? List.of() : List.of(program + " (apt install " + debianPackage + ")");
    }

    private boolean mayIsolate() {
        List<String> command = new ArrayList<>(commandPrefix());
        command.addAll(Node.ISOLATED);
        command.add("true");
        try {
            return new ProcessBuilder(command).start().waitFor() == 0;
        } catch (IOException e) {
            return false;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }
}
