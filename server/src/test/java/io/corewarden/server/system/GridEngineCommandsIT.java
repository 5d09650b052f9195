package io.corewarden.server.system;

import static io.corewarden.server.system.LocalSite.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.testing.GridEngineLab;
import io.corewarden.testing.NeedsGridEngine;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The packaged commands on a real cell. */
@NeedsGridEngine
class GridEngineCommandsIT {

    private static GridEngineLab lab;

    @BeforeAll
    static void startTheCell() throws Exception {
        lab = GridEngineLab.up(2, 3);
    }

    @AfterAll
    static void stopTheCell() throws Exception {
        lab.close();
    }

    @Test
    void initChangesTheCellOnlyWhenToldToAndCanTakeItAllBack() throws Exception {
        String before = lab.configuration();
        Path file = lab.directory().resolve("corewarden.yaml");
        String[] init = {"init", "--config=" + file, "--scheduler=gridengine"};

        assertThat(corewarden("head", init)).contains("Wrote", "corewarden_loan", "init --apply");
        assertThat(lab.configuration()).isEqualTo(before);
        assertThat(corewarden("head", "init", init[1], "--apply")).contains("Kept", "were added");
        assertThat(lab.configuration()).contains("corewarden_loan");
        corewarden("head", "init", init[1], "--remove");
        assertThat(lab.configuration()).isEqualTo(before);
    }

    @Test
    void theAgentNamesDetachedProcessesAndParallelTasksAsTheAdapterDoes() throws Exception {
        String tight = lab.admin("qconf", "-sp", "smp")
                .replace("smp", "mpi")
                .replace("$pe_slots", "1")
                .replaceFirst("control_slaves +FALSE", "control_slaves TRUE");
        lab.load("-Ap", tight + "\n");
        lab.admin("qconf", "-aattr", "queue", "pe_list", "mpi", "all.q");
        String hide = "(setsid env -i JOB_ID=999 sh -c \"touch task$SGE_TASK_ID; exec sleep 3600\" &); sleep 3600";
        String array = lab.qsub("alice", hide, "-t", "1-2", "-l", "h=node02");
        String spread = lab.qsub(
                "bob",
                "qrsh -inherit node02 'touch there; exec sleep 3600'",
                "-pe",
                "mpi",
                "2",
                "-masterq",
                "*@node01");
        eventually()
                .until(() -> Files.exists(lab.home("alice").resolve("task1"))
                        && Files.exists(lab.home("alice").resolve("task2"))
                        && Files.exists(lab.home("bob").resolve("there")));

        String sample = corewarden("node02", "agent", "--json", "--samples=1", "--interval=200ms");
        String listing = corewarden("head", "inspect", "--scheduler=gridengine", "--json");

        assertThat(sample)
                .containsPattern(claim(array + ".1", "alice"))
                .containsPattern(claim(array + ".2", "alice"))
                .containsPattern(claim(spread, "bob"))
                .doesNotContain("\"job\":\"999\"", "\"job\":null,\"user\":\"alice\"");
        assertThat(listing)
                .contains("\"id\":\"" + array + ".1\",\"user\":\"alice\",\"state\":\"running\",\"cpus\":1")
                .contains("\"id\":\"" + spread + "\",\"user\":\"bob\",\"state\":\"running\",\"cpus\":2");
    }

    private static String claim(String job, String user) {
        return "\"job\":\"" + job + "\",\"user\":\"" + user + "\",\"uid\":\\d+,\"evidence\":\"group\"";
    }

    private static String corewarden(String host, String... arguments) throws Exception {
        String[] argv = Program.corewarden(arguments).toArray(String[]::new);
        try (Program program = new Program(arguments[0], lab.command(host, "root", argv))) {
            program.succeeds();
            return program.out();
        }
    }
}
