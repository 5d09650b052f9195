package io.corewarden.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

@NeedsSlurm
class SlurmLabIT {

    @Test
    void aJobRunsAsAnAccountThatExistsOnlyInTheLabAndNothingIsLeftBehind() throws IOException {
        Path directory;
        try (SlurmLab lab = SlurmLab.builder().hosts(1).cpusPerHost(1).up()) {
            directory = lab.directory();
            String job = lab.sbatch("alice", "echo $(id -un) on $(hostname)");
            lab.awaitState(job, "COMPLETED");

            assertThat(lab.home("alice").resolve("slurm-" + job + ".out")).hasContent("alice on node01");
            assertThat(lab.run("node01", "bob", "id", "-un").output()).isEqualTo("bob\n");
            assertThat(Files.readString(Path.of("/etc/passwd"))).doesNotContain(directory.toString());
        }
        assertThat(directory).doesNotExist();
    }
}
