package io.corewarden.testing;

import com.sun.security.auth.module.UnixSystem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Skips a test where its {@link Lab} cannot run. */
abstract class LabCondition implements ExecutionCondition {

    private static final List<String> TOOLS = List.of("ip", "unshare", "nsenter", "setpriv");

    private final String scheduler;
    private final List<String> programs;
    private final String packages;

    LabCondition(String scheduler, List<String> programs, String packages) {
        this.scheduler = scheduler;
        this.programs = programs;
        this.packages = packages;
    }

    @Override
    public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
        return Skips.announced(context, verdict(obstacle(), Skips.inCi()));
    }

    ConditionEvaluationResult verdict(Optional<String> obstacle, boolean inCi) {
        if (obstacle.isEmpty()) {
            return ConditionEvaluationResult.enabled("a " + scheduler + " lab can run here");
        }
        return Skips.skip("a " + scheduler + " lab " + obstacle.get(), inCi);
    }

    private Optional<String> obstacle() {
        if (!"Linux".equals(System.getProperty("os.name")) || new UnixSystem().getUid() != 0) {
            return Optional.of("needs root on Linux");
        }
        List<String> missing = Stream.concat(programs.stream(), TOOLS.stream())
                .filter(name -> !installed(name))
                .toList();
        if (!missing.isEmpty()) {
            return Optional.of("needs " + String.join(", ", missing) + ": install Debian's " + packages
                    + ", iproute2 and util-linux");
        }
        return mayUnshare() ? Optional.empty() : Optional.of("needs to create namespaces, which is denied here");
    }

    private static boolean installed(String program) {
        return Stream.of("/usr/sbin", "/usr/bin", "/sbin", "/bin")
                .anyMatch(directory -> Files.isExecutable(Path.of(directory, program)));
    }

    private static boolean mayUnshare() {
        try {
            Process probe = new ProcessBuilder("unshare", "--net", "--mount", "--pid", "--fork", "true").start();
            return probe.onExit().join().exitValue() == 0;
        } catch (IOException e) {
            return false;
        }
    }
}
