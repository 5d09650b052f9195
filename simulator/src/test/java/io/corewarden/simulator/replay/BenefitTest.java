package io.corewarden.simulator.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.corewarden.simulator.QuietServices;
import io.corewarden.simulator.result.Comparison;
import io.corewarden.simulator.result.Figures;
import io.corewarden.simulator.trace.StarvedColleague;
import io.corewarden.simulator.trace.Trace;
import io.corewarden.simulator.trace.TraceException;
import io.corewarden.simulator.trace.TraceFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.logging.Level;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What fair share gains and costs, with the default settings, on whole workloads. */
class BenefitTest {

    @RegisterExtension
    static final QuietServices QUIET = new QuietServices(Level.SEVERE);

    @ParameterizedTest(name = "seed {0}")
    @ValueSource(longs = {1, 2, 3})
    void theStarvedColleaguesWaitAHundredthAndTheHeavyUsersPayLittle(long seed) {
        Comparison comparison = measure(StarvedColleague.generate(seed), 32, 2);
        Figures before = comparison.baseline().figures();
        Figures after = comparison.corewarden().figures();

        assertThat(after.meanWaitWithinShareSeconds()).isLessThan(before.meanWaitWithinShareSeconds() / 100);
        assertThat(heavyUsersTurnaround(after)).isLessThan(1.05 * heavyUsersTurnaround(before));
    }

    @Test
    @Tag("slow")
    void onAGridSitesSerialJobsTheWaitFallsFivefold() throws TraceException {
        Comparison comparison = measure(archived("LPC-EGEE-2004-1.2-cln.swf.gz"), 70, 2);
        Figures before = comparison.baseline().figures();
        Figures after = comparison.corewarden().figures();

        assertThat(after.jobs()).isEqualTo(234_889 - 20_567);
        assertThat(comparison.summary().skippedRows()).isEqualTo(20_567);
        assertThat(after.meanWaitWithinShareSeconds()).isLessThan(before.meanWaitWithinShareSeconds() / 5);
        assertThat(after.meanTurnaroundSeconds()).isLessThan(1.02 * before.meanTurnaroundSeconds());
    }

    @Test
    @Tag("slow")
    void aHistoryWhoseJobsSpanHostsRunsToItsEnd() throws TraceException {
        Comparison comparison = measure(archived("KTH-SP2-1996-2.1-cln.swf.gz"), 25, 4);
        Figures after = comparison.corewarden().figures();

        assertThat(after.jobs() + comparison.summary().skippedRows()).isEqualTo(28_476);
        assertThat(after.suspensions()).isPositive();
    }

    /** The Parallel Workloads Archive's logs are not ours to include, so they are looked for beside the checkout. */
    private static Trace archived(String name) throws TraceException {
        Path file = Path.of(System.getProperty("corewarden.root"), "..", "shared", "public", "traces", name);
        assumeTrue(Files.exists(file), "needs " + file.normalize());
        return TraceFile.read(file);
    }

    private static Comparison measure(Trace trace, int hosts, int cpusPerHost) {
        long began = System.nanoTime();
        Comparison comparison = Replay.compare(trace, Scenario.of(hosts, cpusPerHost), progress -> {});
        System.out.printf(
                "MEASURED %s in %.1f s: wait within share %.1f s to %.1f s%n",
                comparison.describe(),
                (System.nanoTime() - began) / 1e9,
                comparison.baseline().figures().meanWaitWithinShareSeconds(),
                comparison.corewarden().figures().meanWaitWithinShareSeconds());
        return comparison;
    }

    /** Summed over the jobs, which are the same in both replays. */
    private static double heavyUsersTurnaround(Figures figures) {
        return figures.users().stream()
                .filter(user -> List.of("alice", "bob").contains(user.user()))
                .mapToDouble(user -> user.jobs() * user.meanTurnaroundSeconds())
                .sum();
    }
}
