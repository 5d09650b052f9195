package io.corewarden.agent.attribution;

import static io.corewarden.bus.proto.Evidence.EVIDENCE_ANCESTRY;
import static io.corewarden.bus.proto.Evidence.EVIDENCE_CGROUP;
import static io.corewarden.bus.proto.Evidence.EVIDENCE_ENVIRONMENT;
import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.agent.FakeNode;
import io.corewarden.agent.FakeProcess;
import io.corewarden.agent.OnFakeNode;
import io.corewarden.bus.proto.Claim;
import io.corewarden.bus.proto.NodeSample;
import java.io.IOException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AttributionTest extends OnFakeNode {

    private static final String SLUID = "0::/system.slice/slurmstepd.scope/s8FJ2K0ABCDE00/step_0/user/task_0";

    @BeforeEach
    void startAgent() throws IOException {
        node.startAgent();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0::/system.slice/n7_slurmstepd.scope/job_42/step_batch               | 42
            0::/hpc.slice/hpc-slurm.slice/slurmstepd.scope/job_42/step_0/user    | 42
            6:freezer:/slurm_n7/uid_1000/job_42/step_0                           | 42
            3:cpu,cpuacct:/slurm/uid_1000/job_42                                 | 42
            6:freezer:/slurm_node01/uid_1001/job_9/step_batch/job_777            | 9
            6:freezer:/slurm/uid_1/job_9/step_batch/slurm/uid_1/job_777          | 9
            3:cpuset:/pbs_jobs.service/jobid/42.head                             | 42
            3:cpuset:/pbs_jobs.service/jobid/42[7].head.example.org              | 42[7]
            4:memory:/pbspro.service/jobid/42.head/below                         | 42
            4:memory:/site.service/jobid/42                                      | 42
            3:cpuset:/pbspro.slice/pbspro-42.head\\x2d1.slice                    | 42
            3:cpuset:/pbspro.slice/pbspro-42\\x5b7\\x5d.head.slice               | 42[7]
            3:cpuset:/pbspro/42[7].head                                          | 42[7]
            """)
    void theSchedulersCgroupNamesTheJobWhateverTheEnvironmentSays(String line, String job) throws IOException {
        FakeProcess process = node.spawn(10)
                .cgroup("9:name=systemd:/system.slice/slurmd.service", line)
                .environment("SLURM_JOB_ID=777");

        assertThat(claimOf(process))
                .extracting(Claim::getJob, Claim::getEvidence)
                .containsExactly(job, EVIDENCE_CGROUP);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "0::/user.slice/user-1000.slice/user@1000.service/job_42",
                "0::/user.slice/user-1000.slice/user@1000.service/app.slice/slurmstepd.scope/job_42",
                "0::/user.slice/user-1000.slice/user@1000.service/x:/slurm/uid_1000/job_42",
                "0::/user.slice/user-1000.slice/user@1000.service/pbs_jobs.service/jobid/42.head",
                "0::/user.slice/user-1000.slice",
                "3:cpuset:/pbs_jobs.service/jobid/42.head.orphan",
                "3:cpuset:/pbs_jobs.service/jobid/42[].head",
                "3:cpuset:/docker/42.head",
                "0::/system.slice/slurmstepd.scope/system",
                "6:freezer:/slurm/uid_1000/job_42x"
            })
    void aCgroupThatOnlyLooksLikeAJobsIsNotBelieved(String line) throws IOException {
        assertThat(claimOf(node.spawn(10).cgroup(line)))
                .extracting(Claim::getJob, Claim::getObscure)
                .containsExactly("", false);
    }

    @Test
    void aSluidIsNamedByItsStepDaemonOrElseObscure() throws IOException {
        FakeProcess task =
                stepDaemon("slurmstepd: [42.0]").cgroup(SLUID).child(10).cgroup(SLUID);
        FakeProcess detached = node.spawn(11).cgroup(SLUID);

        assertThat(claimOf(task).getJob()).isEqualTo("42");
        assertThat(claimOf(detached))
                .extracting(Claim::getJob, Claim::getObscure)
                .containsExactly("", true);
    }

    @ParameterizedTest
    @ValueSource(strings = {"slurmstepd: [5.batch]", "slurmstepd: [5.0]", "slurmstepd: [5.extern stepmgr]"})
    void descentFromAStepDaemonBeatsTheEnvironment(String title) throws IOException {
        FakeProcess rank = stepDaemon(title).child(10).child(11).environment("SLURM_JOB_ID=4");

        assertThat(claimOf(rank)).extracting(Claim::getJob, Claim::getEvidence).containsExactly("5", EVIDENCE_ANCESTRY);
    }

    @Test
    void aCopiedTitleIsNotBelieved() throws IOException {
        FakeProcess asUser = node.spawn(10).posesAsStepDaemon("slurmstepd: [777.batch]", "/tmp/slurmstepd");
        FakeProcess asRoot = node.spawn(20).uid(0).posesAsStepDaemon("slurmstepd: [777.batch]", "/usr/bin/su");

        assertThat(claimOf(asUser.child(11)).getJob()).isEmpty();
        assertThat(claimOf(asRoot.child(21)).getJob()).isEmpty();
    }

    @Test
    void aProcessThatDetachesKeepsTheJobItWasSeenIn() throws IOException {
        FakeProcess escapee = stepDaemon("slurmstepd: [5.batch]").child(10);
        node.sample();

        assertThat(claimOf(escapee.isAdoptedBy(node.init).execs()).getJob()).isEqualTo("5");
    }

    @Test
    void aStepDaemonThatTakesItsTitleLatePassesItDownAtOnce() throws IOException {
        FakeProcess daemon = stepDaemon("/usr/sbin/slurmstepd");
        FakeProcess rank = daemon.child(10);
        settle();
        node.write("5/cmdline", "slurmstepd: [5.0]");
        daemon.execs();

        assertThat(claimOf(rank).getJob()).isEqualTo("5");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 16_340, 16_350, 500_000})
    void theVariableIsFoundAnywhereInAnEnvironmentOfAnySize(int padding) throws IOException {
        FakeProcess process = node.spawn(10)
                .environment("X=" + "x".repeat(padding), "MY_SLURM_JOB_ID=1", "SLURM_JOB_ID=42", "SLURM_JOB_ID=2");

        assertThat(claimOf(process))
                .extracting(Claim::getJob, Claim::getEvidence)
                .containsExactly("42", EVIDENCE_ENVIRONMENT);
    }

    @Test
    void aValueThatIsNoIdNamesNoJob() throws IOException {
        assertThat(claimOf(node.spawn(10).environment("SLURM_JOB_ID=1\n2")).getJob())
                .isEmpty();
        assertThat(claimOf(node.spawn(11).environment("SLURM_JOB_ID=" + "7".repeat(65)))
                        .getJob())
                .isEmpty();
        assertThat(claimOf(node.spawn(12).environment("A=\nSLURM_JOB_ID=7", "SLURM_JOB_IDS=7"))
                        .getJob())
                .isEmpty();
    }

    @Test
    void aChosenVariableIsTheOnlySource() throws IOException {
        node.startAgent("QUEUE_JOB");

        assertThat(claimOf(node.spawn(10).inJob(1).environment("QUEUE_JOB=alice-3"))
                        .getJob())
                .isEqualTo("alice-3");
        assertThat(claimOf(node.spawn(11).inJob(1).environment("SLURM_JOB_ID=1"))
                        .getJob())
                .isEmpty();
    }

    @Test
    void anEnvironmentThatCannotBeReadIsObscure() throws IOException {
        FakeProcess process = node.spawn(10);
        node.delete("10/environ");

        assertThat(claimOf(process).getObscure()).isTrue();
    }

    @Test
    void aSetuidProgramBelongsToWhoeverStartedIt() throws IOException {
        assertThat(claimOf(node.spawn(10).uids(FakeNode.ALICE, 0)))
                .extracting(Claim::getUid, Claim::getUser)
                .containsExactly(FakeNode.ALICE, "61001");
    }

    @Test
    void aProcessSeenJustBeforeItIsSetUpIsRightAtTheNextSweep() throws IOException {
        FakeProcess task = node.spawn(10).uid(0);
        node.sample();

        assertThat(claimOf(task.uid(FakeNode.ALICE).inJob(3)))
                .extracting(Claim::getJob, Claim::getUid)
                .containsExactly("3", FakeNode.ALICE);
    }

    @Test
    void anOldProcessIsExaminedAgainWhenItExecs() throws IOException {
        FakeProcess process = node.spawn(12);
        settle();

        assertThat(claimOf(process.execs("SLURM_JOB_ID=8")).getJob()).isEqualTo("8");
    }

    @Test
    void aBusyProcessMovedIntoAJobIsNoticedWithinSixSweeps() throws IOException {
        FakeProcess login = node.spawn(12);
        settle();
        login.inJob(3);
        for (int i = 0; i < 5; i++) {
            claimOf(login);
        }

        assertThat(claimOf(login).getJob()).isEqualTo("3");
    }

    @Test
    void aProcessFirstSeenAsAZombieIsWhatItsParentIs() throws IOException {
        assertThat(claimOf(node.spawn(10).inJob(3).child(11).state('Z')).getJob())
                .isEqualTo("3");
    }

    private FakeProcess stepDaemon(String title) {
        return node.spawn(5).uid(0).posesAsStepDaemon(title, "/usr/sbin/slurmstepd-wlm (deleted)");
    }

    private void settle() throws IOException {
        for (int i = 0; i < 3; i++) {
            node.sample();
        }
    }

    private Claim claimOf(FakeProcess process) throws IOException {
        process.runs(1);
        NodeSample sample = node.sample();
        assertThat(sample.getProcesses(0).getPid()).isEqualTo(process.pid());
        return sample.getClaims(sample.getProcesses(0).getClaim());
    }
}
