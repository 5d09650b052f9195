package io.corewarden.agent.attribution;

import static io.corewarden.bus.proto.Evidence.EVIDENCE_ANCESTRY;
import static io.corewarden.bus.proto.Evidence.EVIDENCE_ENVIRONMENT;
import static io.corewarden.bus.proto.Evidence.EVIDENCE_GROUP;
import static io.corewarden.bus.proto.Evidence.EVIDENCE_NONE;
import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.agent.FakeProcess;
import io.corewarden.agent.OnFakeNode;
import io.corewarden.bus.proto.Claim;
import io.corewarden.bus.proto.Evidence;
import io.corewarden.bus.proto.NodeSample;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GridEngineAttributionTest extends OnFakeNode {

    private static final String SHEPHERD = "/usr/lib/gridengine/sge_shepherd";

    @TempDir
    Path spool;

    @BeforeEach
    void startAgent() throws IOException {
        node.startAgent();
    }

    @ParameterizedTest
    @CsvSource({"42.1, 0, 42", "42.1, 1, 42.1", "42.7, 7, 42.7", "42.1/1.node01, 0, 42", "42.1/1.node01, 1, 42.1"})
    void theExtraGroupNamesADetachedProcessWhateverItsEnvironmentSays(String directory, int task, String job)
            throws IOException {
        shepherd(5, directory, task, 65400);
        node.sample();

        assertClaim(node.spawn(10).groups("100 65400").environment("JOB_ID=999"), job, EVIDENCE_GROUP);
    }

    @Test
    void aReusedGroupNamesTheNewJobButNotWhatTheOldOneLeftBehind() throws IOException {
        FakeProcess first = shepherd(5, "1.1", 0, 65400);
        FakeProcess leftOver = node.spawn(10).groups("65400");
        assertClaim(leftOver, "1", EVIDENCE_GROUP);

        first.vanishes();
        Files.delete(spool.resolve("active_jobs/1.1/addgrpid"));
        FakeProcess second = shepherd(6, "2.1", 0, 65400);

        assertClaim(second.child(11).groups("65400"), "2", EVIDENCE_GROUP);
        assertClaim(leftOver.execs(), "", EVIDENCE_NONE);
    }

    @Test
    void withoutTheGroupDescentFromTheShepherdNamesTheJob() throws IOException {
        assertClaim(shepherd(5, "42.3", 3, 65400).child(10).environment("JOB_ID=999"), "42.3", EVIDENCE_ANCESTRY);
    }

    @Test
    void aUsersProgramThatIsCalledLikeAShepherdNamesNothing() throws IOException {
        assertClaim(shepherd(5, "42.3", 3, 65400).uid(1000).child(10).groups("65400"), "", EVIDENCE_NONE);
    }

    @ParameterizedTest
    @CsvSource({"undefined, 42", "7, 42.7"})
    void theVariablesComeLast(String task, String job) throws IOException {
        assertClaim(node.spawn(10).environment("JOB_ID=42", "SGE_TASK_ID=" + task), job, EVIDENCE_ENVIRONMENT);
    }

    private FakeProcess shepherd(int pid, String name, int task, int group) throws IOException {
        Path directory = Files.createDirectories(spool.resolve("active_jobs").resolve(name));
        Files.writeString(directory.resolve("addgrpid"), group + "\n");
        Files.writeString(directory.resolve("pid"), pid + "\n");
        Files.writeString(directory.resolve("config"), "job_owner=alice\nja_task_id=" + task + "\n");
        return node.spawn(pid).uid(0).posesAsShepherd(directory.toString(), SHEPHERD);
    }

    private void assertClaim(FakeProcess process, String job, Evidence evidence) throws IOException {
        process.runs(1);
        NodeSample sample = node.sample();
        assertThat(sample.getProcesses(0).getPid()).isEqualTo(process.pid());
        assertThat(sample.getClaims(sample.getProcesses(0).getClaim()))
                .extracting(Claim::getJob, Claim::getEvidence)
                .containsExactly(job, evidence);
    }
}
