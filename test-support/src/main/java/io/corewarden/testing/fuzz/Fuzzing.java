package io.corewarden.testing.fuzz;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The fuzz tests of one module. A subclass is public, since the fuzzer's JVM makes one too. {@code -Dfuzz.seed} and
 * {@code -Dfuzz.runs} change the long run.
 */
public abstract class Fuzzing {

    private static final int LONG_RUN_FACTOR = 20;

    protected abstract List<Parser> parsers() throws Exception;

    /** How many inputs the short run tries. */
    protected abstract int runs();

    @Test
    void everyParserAnswersOrRefuses(@TempDir Path directory) throws Exception {
        fuzz(directory, Jazzer.Guide.EDGES, 1, runs());
    }

    @Test
    @Tag("slow")
    void soItDoesInALongRun(@TempDir Path directory) throws Exception {
        fuzz(
                directory,
                Jazzer.Guide.COMPARISONS,
                Integer.getInteger("fuzz.seed", 2),
                Integer.getInteger("fuzz.runs", LONG_RUN_FACTOR * runs()));
    }

    private void fuzz(Path directory, Jazzer.Guide guide, int seed, int runs) throws Exception {
        assumeTrue(Jazzer.runsHere(), "Jazzer has no driver for this processor");
        new Jazzer(this, directory).run(guide, seed, runs);
    }
}
