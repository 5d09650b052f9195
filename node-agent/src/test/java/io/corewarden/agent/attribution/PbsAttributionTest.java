package io.corewarden.agent.attribution;

import static io.corewarden.bus.proto.Evidence.EVIDENCE_ANCESTRY;
import static io.corewarden.bus.proto.Evidence.EVIDENCE_ENVIRONMENT;
import static io.corewarden.bus.proto.Evidence.EVIDENCE_NONE;
import static io.corewarden.bus.proto.Evidence.EVIDENCE_SESSION;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.agent.FakeNode;
import io.corewarden.agent.FakeProcess;
import io.corewarden.agent.OnFakeNode;
import io.corewarden.bus.proto.Claim;
import io.corewarden.bus.proto.Evidence;
import io.corewarden.bus.proto.NodeSample;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PbsAttributionTest extends OnFakeNode {

    private static final String MOM = "/opt/pbs/sbin/pbs_mom";
    private static final int ID_BYTES = 276;
    private static final int RUNNING = 1;
    private static final int EXITED = 2;

    @TempDir
    Path disk;

    private Path momPriv;
    private FakeProcess mom;

    @BeforeEach
    void startMomAndAgent() throws IOException {
        momPriv = disk.resolve("pbs/mom_priv");
        mom = node.spawn(5).uid(0).inSession(5).posesAsMom(momPriv.toString(), MOM);
        node.startAgent();
    }

    @ParameterizedTest
    @CsvSource({"42.head, 1, 42", "42[7].head.example.org, 1, 42[7]", "42.head, 0x40000001, 42"})
    void aTasksSessionNamesAnOrphanWhateverItsEnvironmentSays(String id, int task, String job) throws IOException {
        writeTask(momPriv, id, task, RUNNING, 10, ID_BYTES);

        assertClaim(node.spawn(11).inSession(10).environment("PBS_JOBID=7.head"), job, EVIDENCE_SESSION);
    }

    @Test
    void aReleaseWithShorterIdsIsReadToo() throws IOException {
        writeTask(momPriv, "42.head", 1, RUNNING, 10, 88);

        assertClaim(mom.child(10).inSession(10), "42", EVIDENCE_SESSION);
    }

    @Test
    void aProcessThatLeavesTheSessionIsNamedByDescentAndKeepsItsJobWhenOrphaned() throws IOException {
        writeTask(momPriv, "42.head", 1, RUNNING, 10, ID_BYTES);
        FakeProcess script = mom.child(10).inSession(10);
        FakeProcess escapee = script.child(11).inSession(11);

        // A claim has the strongest evidence among its processes, which is the script's while that lives.
        assertClaim(escapee.environment("PBS_JOBID=7.head"), "42", EVIDENCE_SESSION);
        mom.reaps(script);
        assertClaim(escapee.isAdoptedBy(node.init).execs(), "42", EVIDENCE_ANCESTRY);
    }

    @Test
    void aTaskThatMomRecordsJustAfterItStartsIsRightAtTheNextSweep() throws IOException {
        FakeProcess script = mom.child(10).inSession(10).environment("PBS_JOBID=42.head");
        assertClaim(script, "42", EVIDENCE_ENVIRONMENT);

        writeTask(momPriv, "42.head", 1, RUNNING, 10, ID_BYTES);
        assertClaim(script, "42", EVIDENCE_SESSION);
    }

    @Test
    void theSessionOfATaskThatHasEndedMayBeAnybodys() throws IOException {
        writeTask(momPriv, "42.head", 2, EXITED, 10, ID_BYTES);

        assertClaim(node.spawn(10).inSession(10), "", EVIDENCE_NONE);
    }

    @ParameterizedTest
    @ValueSource(ints = {-368, -300, -4, 4})
    void aRecordThatIsCutShortOrOfAnotherLayoutNamesNothing(int moreBytes) throws IOException {
        Path file = writeTask(momPriv, "42.head", 7, RUNNING, 10, ID_BYTES);
        byte[] whole = Files.readAllBytes(file);
        Files.write(file, Arrays.copyOf(whole, whole.length + moreBytes));

        assertClaim(node.spawn(10).inSession(10), "", EVIDENCE_NONE);
    }

    @Test
    void theScriptAndTheLatestTasksOfAJobWithVeryManyAreKnown() throws IOException {
        int last = MomTasks.MAX_TASKS_PER_JOB + 5;
        for (int task = 1; task <= last; task++) {
            writeTask(momPriv, "42.head", task, RUNNING, 100 + task, ID_BYTES);
        }

        assertClaim(node.spawn(10).inSession(101), "42", EVIDENCE_SESSION);
        assertClaim(node.spawn(11).inSession(100 + last), "42", EVIDENCE_SESSION);
        assertClaim(node.spawn(12).inSession(102), "", EVIDENCE_NONE);
    }

    @Test
    void recordsInAUsersDirectoryAreNotBelieved() throws IOException {
        Path forged = disk.resolve("home/alice/mom_priv");
        writeTask(forged, "7.head", 1, RUNNING, 30, ID_BYTES);
        node.spawn(20).posesAsMom(forged.toString(), MOM);
        node.spawn(21).uid(0).posesAsMom(forged.toString(), "/usr/bin/su");
        mom.child(22).uid(0).posesAsMom(forged.toString(), MOM);

        assertClaim(node.spawn(30).inSession(30), "", EVIDENCE_NONE);
    }

    @Test
    void anotherUsersProcessInTheSessionIsAClaimOfItsOwnForTheOwnerCheck() throws IOException {
        writeTask(momPriv, "42.head", 1, RUNNING, 10, ID_BYTES);
        mom.child(10).inSession(10).child(11).uid(61_002);

        assertThat(node.sample().getClaimsList())
                .filteredOn(claim -> claim.getJob().equals("42"))
                .extracting(Claim::getUid)
                .containsExactlyInAnyOrder(FakeNode.ALICE, 61_002);
    }

    @Test
    void aCgroupV2FolderIsNamedByTheSessionOrElseObscure() throws IOException {
        writeTask(momPriv, "42[3].head", 1, RUNNING, 10, ID_BYTES);
        String cgroup = "0::/pbs_jobs.service/jobs/42.4/1";

        assertClaim(node.spawn(10).inSession(10).cgroup(cgroup), "42[3]", EVIDENCE_SESSION);
        assertThat(claimOf(node.spawn(11).cgroup(cgroup)))
                .extracting(Claim::getJob, Claim::getObscure)
                .containsExactly("", true);
    }

    @ParameterizedTest
    @CsvSource({
        "42.head, 42",
        "42, 42",
        "42[7].a-server-whose-name-is-much-longer-than-any-id-that-is-sent.cluster.example.org, 42[7]"
    })
    void theVariableComesLastButBeforeAJobIdOfTheUsersOwn(String value, String job) throws IOException {
        assertClaim(node.spawn(10).environment("JOB_ID=9", "PBS_JOBID=" + value), job, EVIDENCE_ENVIRONMENT);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "42[].head", "head.42", "42x", "42\n"})
    void aValueThatIsNotOneJobsIdNamesNothing(String value) throws IOException {
        assertClaim(node.spawn(10).environment("PBS_JOBID=" + value), "", EVIDENCE_NONE);
    }

    private static Path writeTask(Path home, String id, int task, int status, int session, int idBytes)
            throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(idBytes + 92).order(ByteOrder.nativeOrder());
        bytes.put(id.getBytes(US_ASCII)).position(idBytes);
        bytes.putInt(-1).putInt(0).putInt(0).putInt(task).putInt(status).putInt(session);
        Path directory = Files.createDirectories(home.resolve("jobs").resolve(id + ".TK"));
        return Files.write(directory.resolve("%08X".formatted(task)), bytes.array());
    }

    private void assertClaim(FakeProcess process, String job, Evidence evidence) throws IOException {
        assertThat(claimOf(process))
                .extracting(Claim::getJob, Claim::getEvidence)
                .containsExactly(job, evidence);
    }

    private Claim claimOf(FakeProcess process) throws IOException {
        process.runs(1);
        NodeSample sample = node.sample();
        assertThat(sample.getProcesses(0).getPid()).isEqualTo(process.pid());
        return sample.getClaims(sample.getProcesses(0).getClaim());
    }
}
