package io.corewarden.deploy.pack;

import static io.corewarden.deploy.pack.Built.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.testing.Lab;
import io.corewarden.testing.NeedsPrograms;
import io.corewarden.testing.NeedsSlurm;
import io.corewarden.testing.SlurmLab;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The greedy job on a real Slurm cluster, ended by the two tarballs alone. */
@Tag("slow")
@Tag("alone")
@NeedsSlurm
@NeedsPrograms("mpirun")
class TarballIT {

    private static final String CONFIGURATION = """
            scheduler: slurm
            data-dir: data
            bus: {listen: 'head:9092'}
            usage: {window: 2s, count: cores}
            executor: {poll-interval: 1s}
            policies:
              overuse:
                mode: enforce
                steps: [{after: 6s, do: notify}, {after: 12s, do: terminate}]
            """;

    /** No Java but their own. */
    private static final String RUN = "cd \"$1\"; shift; JAVA_HOME=/nowhere exec \"$@\"";

    @Test
    void fourRanksInAOneCpuJobAreWarnedAndThenCancelled() throws IOException {
        try (SlurmLab lab = SlurmLab.builder().hosts(1).up()) {
            Path server = Built.unpack(
                    "corewarden-server-*-linux-*.tar.gz", lab.directory().resolve("the server"));
            Path agent = Built.unpack(
                    "corewarden-agent-*-linux-*.tar.gz", lab.directory().resolve("the agent"));
            Files.writeString(server.resolve("corewarden.yaml"), CONFIGURATION);
            Machine head = Machine.of(lab, Lab.HEAD);
            Path log = server.resolve("log");
            head.shell(RUN, server, "./corewarden", "server")
                    .redirectOutput(log.toFile())
                    .start();
            eventually().untilAsserted(() -> assertThat(log).content().contains("The engine is judging"));
            head.ok(RUN, server, "./corewarden", "enroll", "--node=node01", "--out=" + agent.resolve("credential"));
            Machine.of(lab, "node01")
                    .shell(RUN, agent, "./corewarden-agent", "--credential=credential", "--interval=1s")
                    .redirectOutput(agent.resolve("log").toFile())
                    .start();

            String job =
                    lab.sbatch("alice", "mpirun -n 4 --oversubscribe --bind-to none sha256sum /dev/zero", "--ntasks=1");
            Machine.of(lab, "node01").setCpuAsideForJob(4);

            lab.awaitState(job, "CANCELLED");
            assertThat(lab.home("alice").resolve("slurm-" + job + ".out"))
                    .content()
                    .containsSubsequence("Corewarden: Job " + job + " was granted 1 CPU", "terminated in", "CANCELLED");
        }
    }
}
