package io.corewarden.server.faults;

import static io.corewarden.server.faults.Patiently.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.server.system.Program;
import io.corewarden.testing.GridEngineLab;
import io.corewarden.testing.Lab;
import io.corewarden.testing.NeedsGridEngine;
import io.corewarden.testing.NeedsPbs;
import io.corewarden.testing.NeedsSlurm;
import io.corewarden.testing.PbsLab;
import io.corewarden.testing.SlurmLab;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * Promise 6. One host of two CPUs runs the same jobs in the same way before Corewarden has come near it, and after
 * {@code init --apply} and a server that enforced and was killed.
 */
@Tag("slow")
class SchedulerAloneIT {

    private static final String YAML = """
            scheduler: %s
            data-dir: data
            policies: {overuse: {mode: enforce}, fair-share: {mode: enforce}}
            """;

    /** It runs until its file is removed. */
    private static final String JOB = "touch %1$s; while test -e %1$s; do sleep 0.3; done";

    private interface Submit {
        void job(String user, String script, int cpus);
    }

    @Test
    @NeedsSlurm
    void slurmRunsAsBefore() throws Exception {
        try (SlurmLab lab = SlurmLab.builder()
                .hosts(1)
                .conf("SchedulerParameters=bf_interval=1,sched_interval=1,batch_sched_delay=0")
                .up()) {
            runsAsBefore(
                    lab,
                    "slurm",
                    (user, script, cpus) -> lab.sbatch(user, script, "--cpus-per-task=" + cpus),
                    () -> lab.admin("squeue", "--noheader").isEmpty());
        }
    }

    @Test
    @NeedsGridEngine
    void gridEngineRunsAsBefore() throws Exception {
        try (GridEngineLab lab = GridEngineLab.up(1, 2)) {
            runsAsBefore(
                    lab,
                    "gridengine",
                    (user, script, cpus) ->
                            lab.qsub(user, script, cpus == 1 ? new String[0] : new String[] {"-pe", "smp", "" + cpus}),
                    () -> lab.states().isEmpty());
            assertThat(lab.configuration()).as("what init added").contains("corewarden_loan");
        }
    }

    @Test
    @NeedsPbs
    void pbsRunsAsBefore() throws Exception {
        try (PbsLab lab = PbsLab.up(1, 2)) {
            runsAsBefore(
                    lab,
                    "pbs",
                    (user, script, cpus) -> lab.qsub(user, script, "-l", "select=1:ncpus=" + cpus),
                    () -> lab.states().isEmpty());
        }
    }

    private static void runsAsBefore(Lab lab, String scheduler, Submit submit, BooleanSupplier isEmpty)
            throws Exception {
        runJobs(lab, submit, isEmpty);

        Path file = Files.writeString(lab.directory().resolve("corewarden.yaml"), YAML.formatted(scheduler));
        try (Program init = corewarden(lab, "init", "--config=" + file, "--apply")) {
            init.succeeds();
        }
        try (Program server = corewarden(lab, "server", "--config=" + file)) {
            server.awaitText("The engine is judging");
        }

        runJobs(lab, submit, isEmpty);
    }

    /** Two jobs fill the host, and a wide one gets it when both have ended, and no sooner. */
    private static void runJobs(Lab lab, Submit submit, BooleanSupplier isEmpty) throws IOException {
        List<Path> serial =
                List.of(lab.home("alice").resolve("first"), lab.home("alice").resolve("second"));
        Path wide = lab.home("carol").resolve("wide");

        serial.forEach(job -> submit.job("alice", JOB.formatted(job), 1));
        await("both jobs start").until(() -> serial.stream().allMatch(Files::exists));
        submit.job("carol", JOB.formatted(wide), 2);
        Files.delete(serial.get(0));
        await("the wide job waits").during(Duration.ofSeconds(4)).until(() -> Files.notExists(wide));

        Files.delete(serial.get(1));
        await("the wide job starts").until(() -> Files.exists(wide));
        Files.delete(wide);
        await("every job has ended").until(isEmpty::getAsBoolean);
    }

    private static Program corewarden(Lab lab, String... arguments) throws IOException {
        return new Program(
                arguments[0],
                lab.command(Lab.HEAD, "root", Program.corewarden(arguments).toArray(String[]::new)));
    }
}
