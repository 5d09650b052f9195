package io.corewarden.executor.pbs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.corewarden.bus.decision.Loan;
import io.corewarden.bus.decision.Subject;
import io.corewarden.bus.state.Job;
import io.corewarden.bus.state.JobState;
import io.corewarden.executor.check.Check;
import io.corewarden.executor.command.Commands.Result;
import io.corewarden.executor.scheduler.JobStatus.Restraint;
import io.corewarden.executor.scheduler.Lender;
import io.corewarden.executor.scheduler.Lender.Deal;
import io.corewarden.executor.scheduler.RefusedException;
import io.corewarden.executor.scheduler.SchedulerException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** node01 is full. Job 141 has two of its CPUs, job 147 waits for two, and somebody has suspended job 142. */
class PbsActionsTest {
    private static final String VICTIM = "141.node01";
    private static final String BORROWER = "147.node01";
    private static final String SUSPENDED = "142.node01";

    private final Canned pbs = new Canned();
    private final PbsScheduler scheduler = pbs.scheduler();
    private final Lender lender = scheduler.lender().orElseThrow();
    private Deal deal;
    private String run;
    private String loanMark;

    @BeforeEach
    void planALoan() throws SchedulerException {
        run = job(VICTIM).run().id();
        deal = new Deal(new Loan("5f2c", "node01", List.of(new Subject(VICTIM, run, null, null))), BORROWER);
        loanMark = "{corewarden loan=5f2c borrower=147.node01 victims=141.node01/" + run;
    }

    @Test
    void aLoanFencesSuspendsPlacesResumesEarlyAndLiftsTheFence() throws Exception {
        String stopMark = "{corewarden suspended=141.node01 run=" + run + " for=5f2c";
        String fenced = loanMark + " opening} {corewarden fence}";

        lender.fence(deal);
        node01("offline,job-busy", fenced);
        lender.stop(deal, VICTIM);
        node01("offline", fenced + " " + stopMark + "}");
        pbs.editJob(
                VICTIM, job -> job.replace("job_state = R", "job_state = S").replace("substate = 42", "substate = 43"));
        pbs.editVnode("node01", vnode -> vnode.replace("assigned.ncpus = 8", "assigned.ncpus = 6"));
        lender.admit(deal);
        pbs.editVnode("node01", vnode -> vnode.replace("assigned.ncpus = 6", "assigned.ncpus = 8"));
        pbs.editJob(
                BORROWER,
                job -> job.replace("job_state = Q", "job_state = R")
                        .replace("    Hold_Types", "    exec_vnode = (node01:ncpus=2)\n    Hold_Types"));
        lender.shut(deal);

        assertThat(lender.marked()).containsExactly(deal);
        assertThat(pbs.changes)
                .containsExactly(
                        "qmgr -c set node node01 max_running = 0, max_group_run = 999999, state += offline_by_mom, comment = \""
                                + fenced + "\"",
                        "qmgr -c set node node01 comment = \"" + fenced + " " + stopMark + "}\"",
                        "qsig -s suspend 141.node01",
                        "qrun -H (node01:ncpus=2) 147.node01",
                        "qalter -W ptime=" + job(VICTIM).submitted().getEpochSecond() + " 141.node01",
                        "qsig -s resume 141.node01",
                        "qmgr -c set node node01 state -= offline_by_mom, comment = \"" + loanMark + "} " + stopMark
                                + " parked}\"",
                        "qmgr -c unset node node01 max_running, max_group_run",
                        "qmgr -c set server scheduling = True");
    }

    @Test
    void theBorrowerIsNotPlacedWhereTheCpusAreStillInUse() {
        node01("offline,job-busy", loanMark + " opening} {corewarden fence}");

        assertThatThrownBy(() -> lender.admit(deal)).hasMessageContaining("do not fit");
        assertThat(pbs.changes).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            state = job-busy         | state = offline                   | is offline
            state = job-busy         | state = down                      | is down
            license = l              | resv = R7.node01                  | reservation
            license = l              | max_running = 8                   | its own limit
            sharing = default_shared | sharing = force_excl              | one job at a time
            license = l              | queue = cpuq                      | does not serve
            license = l              | comment = Bob's "disk"            | both kinds of quote
            assigned.ncpus = 8       | assigned.ncpus = 9                | do not fit
            """)
    void aLoanThatTheSchedulerWouldNotAllowIsRefusedUntouched(String from, String to, String why) {
        pbs.editVnode("node01", vnode -> vnode.replace(from, to));

        assertThatThrownBy(() -> lender.fence(deal))
                .isInstanceOf(RefusedException.class)
                .hasMessageContaining(why);
        assertThat(pbs.changes).isEmpty();
    }

    @Test
    void anAdminsSuspensionOfAVictimIsNeitherOursNorResumed() throws Exception {
        node01("offline", loanMark + " opening} {corewarden fence}");
        pbs.editJob(
                VICTIM, job -> job.replace("job_state = R", "job_state = S").replace("substate = 42", "substate = 43"));
        lender.consult((job, itsRun) -> true);

        lender.shut(deal);

        assertThat(whoSuspended(VICTIM)).isEqualTo(Restraint.THEIRS);
        assertThat(pbs.changes).noneMatch(change -> change.startsWith("qsig"));
    }

    @Test
    void withoutAMarkOnlyTheJournalMakesASuspensionOurs() throws Exception {
        assertThat(whoSuspended(SUSPENDED)).isEqualTo(Restraint.THEIRS);

        lender.consult((job, itsRun) -> job.equals(SUSPENDED));

        assertThat(whoSuspended(SUSPENDED)).isEqualTo(Restraint.OURS);
    }

    @Test
    void aJobThatHasRunSinceWeSuspendedItIsNoLongerOurs() throws Exception {
        node01(
                "offline",
                "{corewarden suspended=142.node01 run=" + job(SUSPENDED).run().id() + " noted}");
        assertThat(whoSuspended(SUSPENDED)).isEqualTo(Restraint.THEIRS);

        pbs.editJob(SUSPENDED, job -> job.replaceFirst("comment = .*", "comment = Suspended by Corewarden"));
        assertThat(whoSuspended(SUSPENDED)).isEqualTo(Restraint.OURS);
    }

    @Test
    void anOfflineWithoutOurMarkIsLeftAloneAndSoIsAFenceThatAnAdminLifted() throws Exception {
        node01("job-busy", loanMark + " opening} {corewarden fence}");

        scheduler.unfence();

        assertThat(pbs.vnodes.get("node02")).contains("offline");
        assertThat(pbs.changes).isEmpty();
    }

    @Test
    void aFenceThatNoJobNeedsIsLiftedWithoutSwitchingSchedulingOn() throws Exception {
        pbs.server = pbs.server.replace("scheduling = True", "scheduling = False");
        node01("offline", "the \"new\" rack {corewarden fence}");

        scheduler.unfence();

        assertThat(pbs.changes)
                .containsExactly(
                        "qmgr -c set node node01 state -= offline_by_mom, comment = 'the \"new\" rack'",
                        "qmgr -c unset node node01 max_running, max_group_run");
    }

    @Test
    void aFenceWhoseMarkWasOverwrittenIsKnownByItsLimit() throws Exception {
        node01("offline", "new disk");

        scheduler.unfence();

        assertThat(pbs.changes).contains("qmgr -c set node node01 state -= offline_by_mom");
    }

    @Test
    void aJobThatHasStartedAnewIsNeitherStoppedNorDeleted() throws Exception {
        Job before = job(VICTIM);
        node01("offline", loanMark + " opening} {corewarden fence}");
        pbs.editJob(VICTIM, job -> job.replace("run_count = 1", "run_count = 2"));

        lender.stop(deal, VICTIM);
        scheduler.terminate(before);

        assertThat(pbs.changes).isEmpty();
    }

    @Test
    void aJobThatIsBeingDeletedIsNotDeletedAgain() throws Exception {
        pbs.editJob(SUSPENDED, job -> job.replaceFirst("(comment = .*)", "$1 and terminated by warden@node01"));

        scheduler.terminate(job(SUSPENDED));

        assertThat(job(SUSPENDED).state()).isEqualTo(JobState.OTHER);
        assertThat(pbs.changes).isEmpty();
    }

    @Test
    void forceNeverOverridesAnOwnerWhoSaysThatAJobCannotBeRerun() throws Exception {
        scheduler.requeue(job(SUSPENDED));
        pbs.editJob(SUSPENDED, job -> job.replace("Rerunable = False", "Rerunable = True"));
        scheduler.requeue(job(SUSPENDED));

        assertThat(pbs.changes).containsExactly("qrerun 142.node01", "qrerun -W force 142.node01");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            153 | qrerun: Unknown Job Id 141.node01                        | done
             35 | qrerun: Job has finished                                 | done
            168 | qrerun: Request invalid for state of job 141.node01      | refused
            159 | qrerun: Unauthorized Request  141.node01                 | refused
            190 | qrerun: job is not rerunnable 141.node01                 | refused
            162 | qrerun: cannot connect to server node01 (errno=15010)    | unknown
            """)
    void aFailureIsARefusalOnlyIfTheServerItselfSaidNo(int exitCode, String complaint, String meaning)
            throws Exception {
        Job job = job(VICTIM);
        pbs.answers.put("qrerun", new Result(exitCode, "", complaint + "\n"));

        Throwable thrown = catchThrowable(() -> scheduler.requeue(job));

        assertThat(thrown == null ? "done" : thrown instanceof RefusedException ? "refused" : "unknown")
                .isEqualTo(meaning);
    }

    @Test
    void aLongNoticeIsSentWholeInLinesThatQmsgDoesNotCut() throws Exception {
        String notice = "Too many ranks. ".repeat(40).strip();

        scheduler.tell(job(VICTIM), notice);

        List<String> lines = pbs.changes.stream()
                .map(change -> change.replace("qmsg -E -- ", "").replace(" " + VICTIM, ""))
                .toList();
        assertThat(lines).allMatch(line -> line.length() <= 250);
        assertThat(String.join(" ", lines)).isEqualTo(notice);
    }

    @Test
    void aNoticeForAJobThatHasGoneWasNotDelivered() throws Exception {
        Job job = job(VICTIM);
        pbs.answers.put("qmsg", new Result(35, "", "qmsg: Job has finished\n"));

        assertThatThrownBy(() -> scheduler.tell(job, "Too many ranks.")).isInstanceOf(RefusedException.class);
    }

    @ParameterizedTest
    @ValueSource(strings = {"146[].node01", "146[1-4].node01", "-W", "workq", "@other", "141 142", ""})
    void whatCouldNameManyJobsOrAnOptionReachesNoCommand(String id) {
        assertThatThrownBy(() -> scheduler.findJob(id)).isInstanceOf(RefusedException.class);
    }

    @Test
    void theDoctorNamesMissingRightsAndWhatDefeatsLoans() throws Exception {
        PbsCheckup checkup = new PbsCheckup(pbs, new PbsSettings(null, null), Map.of());
        assertThat(checkup.loans()).isEmpty();
        pbs.server += "    operators = warden@head\n    restrict_res_to_release_on_suspend = mem\n";
        pbs.editVnode("node01", vnode -> vnode + "     max_running = 1\n");

        assertThat(checkup.rights("warden")).extracting(Check::status).containsExactly(Check.Status.NOTE);
        assertThat(checkup.rights("ward")).extracting(Check::status).containsExactly(Check.Status.PROBLEM);
        assertThat(checkup.loans()).extracting(Check::code).containsExactly("loan-release", "loan-node-limits");
        assertThat(pbs.changes).isEmpty();
    }

    private void node01(String state, String comment) {
        pbs.editVnode(
                "node01",
                vnode -> vnode.replaceFirst("     comment = .*\n(     max_.*\n)*", "")
                        .replaceFirst(
                                " state = .*",
                                " state = " + state + "\n     comment = " + comment
                                        + "\n     max_running = 0\n     max_group_run = 999999"));
    }

    private Restraint whoSuspended(String id) throws SchedulerException {
        return scheduler.findJob(id).orElseThrow().suspension();
    }

    private Job job(String id) throws SchedulerException {
        return scheduler.findJob(id).orElseThrow().job();
    }
}
