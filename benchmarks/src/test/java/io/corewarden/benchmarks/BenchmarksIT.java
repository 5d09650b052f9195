package io.corewarden.benchmarks;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each benchmark still runs, and still finds the product's results right. */
class BenchmarksIT {

    private static final Path ROOT = Path.of(System.getProperty("corewarden.root"));

    static Stream<String> names() {
        return Benchmarks.ALL.stream().map(Benchmark::name);
    }

    @Execution(CONCURRENT)
    @ParameterizedTest
    @MethodSource("names")
    void runsBriefly(String name, @TempDir Path directory) throws Exception {
        List<String> lacks = Benchmarks.named(name).orElseThrow().lacks();
        assumeTrue(lacks.isEmpty() || "true".equals(System.getenv("CI")), () -> name + " needs " + lacks);
        Path output = directory.resolve("output");
        ProcessBuilder builder = new ProcessBuilder(
                        ROOT.resolve("benchmarks/run").toString(), "--brief", name)
                .redirectErrorStream(true)
                .redirectOutput(output.toFile());
        builder.environment().put("COREWARDEN_NO_BUILD", "1");

        Process run = builder.start();
        if (!run.waitFor(6, MINUTES)) {
            run.descendants().forEach(ProcessHandle::destroyForcibly);
            run.destroyForcibly();
        }

        assertThat(run.waitFor()).as(Files.readString(output)).isZero();
        assertThat(output).content().containsPattern("(?m)^  \\S.* \\d[\\d,.]* \\S");
        assertThat(ROOT.resolve("docs/performance.md")).content().contains("`" + name + "`");
    }
}
