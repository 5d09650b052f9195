package io.corewarden.server.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.executor.gridengine.GridEngineSettings;
import io.corewarden.server.config.Host;
import io.corewarden.server.config.Site;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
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
    void forAServiceItWritesDownAllThatLedThisShellToTheScheduler() throws Exception {
        Path bin = Files.createDirectories(directory.resolve("my sge/bin"));
        for (String command : List.of("qstat", "qconf")) {
            assertThat(Files.writeString(bin.resolve(command), "#!/bin/sh\nexit 1\n")
                            .toFile()
                            .setExecutable(true))
                    .isTrue();
        }
        Path system = Files.createDirectory(directory.resolve("etc")).resolve("corewarden.yaml");
        Map<String, String> shell =
                Map.of("PATH", bin + ":/bin", "SGE_ROOT", "my sge", "SGE_CELL", "2024", "SGE_QMASTER_PORT", "701");
        PrintWriter unread = new PrintWriter(new StringWriter());

        Cli.run(
                new Host(shell, directory, true, system),
                new Terminal(unread, unread),
                "init",
                "--scheduler=gridengine",
                "--advertise=head");

        Site site = Site.find(new Host(Map.of(), Path.of("/nowhere"), false, system));
        assertThat(site.executor().gridEngine()).isEqualTo(new GridEngineSettings(bin, bin.getParent(), "2024"));
        assertThat(site.dataDir()).isEqualTo(Path.of("/var/lib/corewarden"));
        assertThat(system).content().contains("\nbus: {listen: \"0.0.0.0:9092\", advertise: \"head\"}");
        assertThat(system.resolveSibling("server.env")).hasContent("SGE_QMASTER_PORT=\"701\"");
        assertThat(directory.resolve("corewarden.yaml")).doesNotExist();
    }

    @Test
    void aNameThatNoNodeCouldConnectToIsRefusedBeforeAnythingIsWritten() {
        for (String name : List.of("0.0.0.0", "two words")) {
            assertThat(new Shell(directory)
                            .run("init", "--scheduler=slurm", "--advertise", name)
                            .exit())
                    .isEqualTo(2);
        }
        assertThat(directory).isEmptyDirectory();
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
