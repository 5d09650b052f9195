package io.corewarden.benchmarks;

import static io.corewarden.benchmarks.Target.atLeast;
import static io.corewarden.benchmarks.Target.atMost;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class BenchTest {

    private final ByteArrayOutputStream printed = new ByteArrayOutputStream();

    private Bench bench(boolean brief) {
        return new Bench(brief, Path.of("."), Path.of("."), new PrintStream(printed, true, UTF_8));
    }

    @Test
    void oneMissedTargetMissesTheBenchmark() {
        Bench bench = bench(false);

        bench.figure("Memory", 75, "MiB", atMost(75));
        assertThat(bench.hasMissed()).isFalse();
        bench.figure("Speed", 14.9, "times", atLeast(15));
        bench.figure("Size", 1, "bytes", atMost(24));

        assertThat(bench.hasMissed()).isTrue();
        assertThat(printed.toString(UTF_8)).containsSubsequence("met: at most 75", "MISSED: at least 15");
    }

    @Test
    void aBriefRunIsNotJudgedButMustMeasureSomething() {
        Bench bench = bench(true);

        bench.figure("Memory", 100, "MiB", atMost(75));

        assertThat(bench.hasMissed()).isFalse();
        assertThatIllegalStateException().isThrownBy(() -> bench.figure("Speed", Double.NaN, "times"));
    }
}
