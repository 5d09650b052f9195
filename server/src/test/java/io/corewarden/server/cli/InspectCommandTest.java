package io.corewarden.server.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InspectCommandTest {

    private static final String JOBS = """
            JOBID|JOBID|USER|STATE|PARTITION|CPUS|PRIORITY|RESTART_COUNT|SUBMIT_TIME|START_TIME|NODELIST|
            6|5_1|alice|RUNNING|batch|2|100|0|1798199275|1798199275|node01|
            10|10|carol|PENDING|batch|1|0|0|1798199281|N/A||
            """;

    @TempDir
    Path directory;

    @BeforeEach
    void saveListings() throws Exception {
        Files.writeString(directory.resolve("jobs"), JOBS);
        Files.writeString(directory.resolve("nodes"), "NODELIST|PARTITION|STATE|CPUS|\nnode01|batch*|mixed|4|\n");
    }

    private Shell.Result inspect(String arguments) {
        return new Shell(directory).run(("inspect --scheduler slurm " + arguments).split(" "));
    }

    @Test
    void savedListingsAreShownAsTables() {
        assertThat(inspect("nodes jobs")).isEqualTo(new Shell.Result(0, """
                JOB  USER   STATE    CPUS  QUEUE  GRANTED
                5_1  alice  running  2     batch  node01:2
                10   carol  held     1     batch  -

                NODE    CPUS  TAKES JOBS  QUEUES
                node01  4     yes         batch
                """, ""));
    }

    @Test
    void theJsonFormIsTheContract() {
        assertThat(inspect("--json jobs nodes").out())
                .startsWith("{\"jobs\":[{\"id\":\"5_1\",\"user\":\"alice\",\"state\":\"running\",\"cpus\":2,")
                .contains("\"nodes\":[{\"name\":\"node01\",\"cpus\":4,")
                .endsWith("\"problems\":[]}\n");
    }

    @Test
    void anUnreadableJobIsAFindingAndTheRestAreShown() throws Exception {
        Files.writeString(directory.resolve("jobs"), JOBS.replace("batch|1|0", "batch|many|0"));

        Shell.Result result = inspect("jobs");

        assertThat(result.exit()).isEqualTo(1);
        assertThat(result.out()).contains("5_1");
        assertThat(result.err()).hasLineCount(1).contains("problem:", "10");
    }

    @Test
    void anotherKindOfFileIsRefusedWithTheCommandWhoseOutputIsWanted() throws Exception {
        Files.writeString(directory.resolve("notes"), "remember the milk\n");

        Shell.Result result = inspect("notes");

        assertThat(result.exit()).isEqualTo(2);
        assertThat(result.err()).contains("squeue -a -O");
    }

    @Test
    void anotherSchedulersListingIsRefusedWithTheFlagThatReadsIt() {
        Shell.Result result = new Shell(directory).run("inspect", "--scheduler", "pbs", "jobs");

        assertThat(result.exit()).isEqualTo(2);
        assertThat(result.err()).contains("--scheduler slurm", "qstat -f");
    }

    @Test
    void withNoSchedulerNamedTheFilesTell() throws Exception {
        Files.writeString(directory.resolve("empty"), "");

        assertThat(new Shell(directory).run("inspect", "nodes", "jobs")).isEqualTo(inspect("nodes jobs"));
        assertThat(new Shell(directory).run("inspect", "empty").err())
                .contains("is empty", "squeue", "pbsnodes", "qhost");
    }

    @Test
    void aSchedulerThatCannotBeAskedIsAFailureAndNeverAnEmptyCluster() throws Exception {
        new Shell(directory).configured("executor: {slurm: {bin-dir: nowhere}}");

        Shell.Result result = inspect("--json");

        assertThat(result.exit()).isEqualTo(1);
        assertThat(result.out()).isEmpty();
        assertThat(result.err()).contains("squeue");
    }
}
