package io.corewarden.server.system;

import static io.corewarden.server.system.LocalSite.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.bus.decision.Decision;
import io.corewarden.testing.NeedsSlurm;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Measures, with every timing at its default, how long a greedy job runs before its owner is told. */
@Tag("slow")
@NeedsSlurm
class NoticeTimeIT {

    private static final int RUNS = 3;

    @ParameterizedTest(name = "cgroups: {0}")
    @ValueSource(booleans = {false, true})
    void theOwnerIsTold(boolean cgroups) throws Exception {
        Assumptions.assumeTrue(
                !cgroups || Files.exists(Path.of("/sys/fs/cgroup/freezer/tasks")), "this machine has no cgroup v1");
        try (SlurmSite site = new SlurmSite(cgroups)) {
            site.start("usage: {count: cores}\npolicies: {overuse: {mode: enforce}}\n");
            for (int run = 0; run < RUNS; run++) {
                // The job prints when its overuse starts: 1, 6 or 11 s into a window.
                String job = site.runJob(
                        "alice",
                        "until [ $(($(date +%s) % 15)) = " + (1 + 5 * run) + " ]; do sleep 0.1; done; date +%s%3N; "
                                + GreedyJobIT.FOUR_RANKS);
                String output =
                        eventually().until(() -> site.outputOf("alice", job), text -> text.contains("Corewarden:"));

                long told = Files.getLastModifiedTime(site.lab.home("alice").resolve("slurm-" + job + ".out"))
                        .toMillis();
                Duration took = Duration.ofMillis(
                        told - Long.parseLong(output.lines().findFirst().orElseThrow()));
                System.out.printf(
                        "MEASURED notice %.1f s after the overuse began (cgroups: %s)%n",
                        took.toMillis() / 1e3, cgroups);
                eventually()
                        .untilAsserted(() -> assertThat(site.decisionsAbout(job))
                                .extracting(Decision::code)
                                .containsExactly("wants-more"));
                site.cancelEverything();
            }
        }
    }
}
