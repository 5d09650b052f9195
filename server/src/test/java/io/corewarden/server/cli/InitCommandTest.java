package io.corewarden.server.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InitCommandTest {

    @TempDir
    Path directory;

    @Test
    void itWritesAValidFileThatOnlyObserves() throws Exception {
        Shell shell = new Shell(directory);

        assertThat(shell.run("init", "--scheduler", "slurm").out()).contains("Wrote", "Slurm needs no one-time setup");
        assertThat(Files.readString(directory.resolve("corewarden.yaml")))
                .contains("scheduler: slurm")
                .doesNotContain("mode: enforce");
        assertThat(shell.run("check-config", "corewarden.yaml").exit()).isZero();
    }

    @Test
    void onPbsItChangesNothingAndSaysWhichRightsAreNeeded() throws Exception {
        Shell.Result result = new Shell(directory).run("init", "--scheduler", "pbs", "--apply");

        assertThat(result.exit()).isZero();
        assertThat(result.out()).contains("no one-time setup", "set server operators +=");
        assertThat(Files.readString(directory.resolve("corewarden.yaml"))).contains("scheduler: pbs");
    }

    @Test
    void anExistingFileIsKept() throws Exception {
        assertThat(new Shell(directory)
                        .configured("scheduler: slurm")
                        .run("init")
                        .out())
                .startsWith("Kept");
        assertThat(directory.resolve("corewarden.yaml")).hasContent("scheduler: slurm");
    }

    @Test
    void withNoSchedulerInSightItWritesNothingAndSaysWhatToAdd() {
        Shell.Result result = new Shell(directory).run("init");

        assertThat(result.exit()).isEqualTo(2);
        assertThat(result.err()).contains("--scheduler");
        assertThat(directory).isEmptyDirectory();
    }

    @Test
    void commandsThatAreNotWhereTheFileSaysAreAFailureWithTheCure() throws Exception {
        Shell.Result result = new Shell(directory)
                .configured("scheduler: gridengine\nexecutor: {gridengine: {bin-dir: nowhere}}")
                .run("init", "--apply");

        assertThat(result.exit()).isEqualTo(1);
        assertThat(result.err()).contains("nowhere/qconf", "set their directory");
    }
}
