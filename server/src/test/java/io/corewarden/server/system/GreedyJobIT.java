package io.corewarden.server.system;

import static io.corewarden.server.system.LocalSite.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.corewarden.bus.Topic;
import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Mode;
import io.corewarden.bus.decision.Outcome;
import io.corewarden.bus.usage.NodeUsage;
import io.corewarden.testing.NeedsSlurm;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The whole product on a real Slurm cluster, with short timings. */
@NeedsSlurm
@Tag("alone")
class GreedyJobIT {

    /** Slurm confines the job to its one CPU, and mpirun is told to leave that alone. */
    static final String FOUR_RANKS = "mpirun -n 4 --oversubscribe --bind-to none sha256sum /dev/zero";

    /** The lab's CPUs are made up, so this machine's threads per core must not multiply its grants. */
    private static final String ENFORCING = """
            usage: {window: 2s, count: cores}
            executor: {poll-interval: 1s}
            exemptions: [{user: carol, until: 2999-01-01, reason: her job only provides the crowd}]
            policies:
              overuse:
                mode: enforce
                steps: [{after: 6s, do: notify}, {after: 12s, do: terminate}]
            """;

    /** Three times what a notice takes. */
    private static final int ENOUGH_WINDOWS = 9;

    private static SlurmSite site;

    @BeforeAll
    static void startTheCluster() throws Exception {
        site = new SlurmSite(false);
        site.start(ENFORCING, "--interval=1s");
    }

    @AfterEach
    void emptyTheCluster() {
        site.cancelEverything();
    }

    @AfterAll
    static void stopTheCluster() throws Exception {
        if (site != null) {
            site.close();
        }
    }

    private static List<Outcome> outcomesFor(String job) throws Exception {
        return site.read(Topic.OUTCOMES, Outcome.class).stream()
                .filter(outcome -> job.equals(outcome.subject().job()))
                .toList();
    }

    private static void assertLeftAloneThrough(String job, Predicate<NodeUsage.Run> windows) throws Exception {
        eventually()
                .untilAsserted(() ->
                        assertThat(site.windowsOf(job)).filteredOn(windows).hasSizeGreaterThan(ENOUGH_WINDOWS));
        NodeUsage.Run last = site.windowsOf(job).get(site.windowsOf(job).size() - 1);
        System.out.println("MEASURED " + last.topProcesses().get(0).name() + ": used " + last.used() + ", demand "
                + last.demand());

        assertThat(site.decisionsAbout(job)).isEmpty();
        assertThat(site.outputOf("bob", job)).isEmpty();
        assertThat(site.lab.stateOf(job)).isEqualTo("RUNNING");
    }

    @Test
    void fourRanksInAOneCpuJobAreWarnedInItsOutputAndThenCancelled() throws Exception {
        String job = site.runJob(
                "alice", FOUR_RANKS, "--job-name=x\n99|RUNNING; scancel 1", "--comment=$(reboot) CPU_IDs=0-63");
        assertThat(site.run("inspect", "--json"))
                .contains(
                        "{\"jobs\":[{\"id\":\"" + job + "\",\"user\":\"alice\",\"state\":\"running\",\"cpus\":1,",
                        "\"problems\":[]");

        site.lab.awaitState(job, "CANCELLED");

        assertThat(site.outputOf("alice", job))
                .containsSubsequence(
                        "Corewarden: Job " + job + " was granted 1 CPU on node01 but is trying to use ",
                        "(4 processes of 1 thread)",
                        "the job will be terminated in 6s",
                        "mpirun -n",
                        "CANCELLED");
        assertThat(site.windowsOf(job))
                .as("CPU time shows nothing")
                .isNotEmpty()
                .allMatch(window -> window.used() < 1.1);
        eventually()
                .untilAsserted(() -> assertThat(outcomesFor(job))
                        .extracting(Outcome::action, Outcome::status)
                        .containsExactly(
                                tuple(Action.NOTIFY, Outcome.Status.APPLIED),
                                tuple(Action.TERMINATE, Outcome.Status.APPLIED)));
        assertThat(site.decisionsAbout(job)).extracting(Decision::code).containsExactly("wants-more", "wants-more");
        assertThat(site.run("decisions", "--job=" + job))
                .containsSubsequence("notify", "applied", "terminate", "applied");
    }

    @Test
    void inObserveModeTheSameDecisionsAppearAndNothingIsTouched() throws Exception {
        site.reconfigure(ENFORCING.replace("mode: enforce", "mode: observe"));
        try {
            String job = site.runJob("alice", FOUR_RANKS);

            eventually()
                    .untilAsserted(() -> assertThat(outcomesFor(job))
                            .extracting(Outcome::status)
                            .containsExactly(Outcome.Status.OBSERVED, Outcome.Status.OBSERVED));

            assertThat(site.decisionsAbout(job))
                    .extracting(Decision::action, Decision::code, Decision::mode)
                    .containsExactly(
                            tuple(Action.NOTIFY, "wants-more", Mode.OBSERVE),
                            tuple(Action.TERMINATE, "wants-more", Mode.OBSERVE));
            assertThat(site.lab.stateOf(job)).isEqualTo("RUNNING");
            assertThat(site.outputOf("alice", job)).doesNotContain("Corewarden");
        } finally {
            site.reconfigure(ENFORCING);
        }
    }

    @Test
    void anHonestJobIsNeverFlagged() throws Exception {
        String job = site.runJob("bob", FOUR_RANKS.replace("-n 4", "-n 1"));

        assertLeftAloneThrough(job, window -> window.used() > 0.85);
    }

    @Test
    void aPipelineIsNeverFlagged() throws Exception {
        String job = site.runJob("bob", "cat /dev/urandom | base64 | gzip -1 | wc -c");

        assertLeftAloneThrough(job, window -> window.used() > 0.85);
    }

    @Test
    void aCrowdedJobWithManyLightThreadsIsNeverFlagged() throws Exception {
        String name = LightThreads.class.getName();
        Path copy = site.lab.home("bob").resolve(name.replace('.', '/') + ".class");
        try (InputStream compiled = LightThreads.class.getResourceAsStream("LightThreads.class")) {
            Files.copy(compiled, Files.createDirectories(copy.getParent()).resolve(copy.getFileName()));
        }
        String job = site.runJob("bob", SlurmSite.java() + " -XX:-UsePerfData -cp . " + name);
        site.runJob("carol", "for rank in 1 2 3 4; do taskset -c 0 sha256sum /dev/zero & done; wait");

        // Its demand alone would convict it.
        assertLeftAloneThrough(job, window -> window.demand() > 1.25 * window.granted() + 1.5);
    }
}
