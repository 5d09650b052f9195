package io.corewarden.executor.slurm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.corewarden.bus.state.Job;
import io.corewarden.bus.state.Job.Placement;
import io.corewarden.bus.state.JobState;
import io.corewarden.bus.state.Node;
import io.corewarden.executor.command.Commands.Result;
import io.corewarden.executor.scheduler.JobStatus.Restraint;
import io.corewarden.executor.scheduler.Listing;
import io.corewarden.executor.scheduler.RefusedException;
import io.corewarden.executor.scheduler.SchedulerException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SlurmPollTest extends OnFakeSlurm {

    @Test
    void nothingListedWithExitZeroIsNoJobs() throws SchedulerException {
        Listing listing = slurm.poll();

        assertThat(listing.jobs()).isEmpty();
        assertThat(listing.nodes()).hasSize(2);
    }

    @Test
    void nothingListedWithExitOneIsAFailedPoll() {
        squeueFault = result -> new Result(1, "", "");

        assertThatThrownBy(slurm::poll).hasMessage("squeue failed with exit code 1");
    }

    @Test
    void aFieldThatThisSlurmLacksFailsThePollButAWarningDoesNot() throws SchedulerException {
        addJob("1");
        squeueFault = result -> new Result(0, result.out(), "squeue: error: Ignoring obsolete FastSchedule=1 option.");
        assertThat(slurm.poll().jobs()).hasSize(1);

        squeueFault = result -> new Result(0, result.out(), "squeue: error: Invalid job format specification: Name");
        assertThatThrownBy(slurm::poll).hasMessageContaining("Invalid job format");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 5, 60})
    void aListingThatIsCutShortIsAFailedPoll(int lost) {
        addJob("1");
        addJob("2");
        squeueFault =
                result -> new Result(0, result.out().substring(0, result.out().length() - lost), "");

        assertThatThrownBy(slurm::poll).hasMessageContaining("cut short");
    }

    @Test
    void oneUnreadableJobIsOneProblem() throws SchedulerException {
        addJob("1").put("NodeList", "n[01");
        addJob("2");
        addJob("3").put("NumCPUs", "many");
        Listing listing = slurm.poll();

        assertThat(listing.jobs()).extracting(Job::id).containsExactly("2");
        assertThat(listing.problems())
                .containsExactly(
                        "Job 1 is left out: 'n[01' is not a hostlist.", "Job 3 is left out: its CPUS is 'many'.");
    }

    @Test
    void valuesThatLookLikeFieldsChangeNothingEvenWithTheLastPollsTerminator() throws SchedulerException {
        slurm.poll();
        String old = squeueEnvironments.get(0).get("SQUEUE_FORMAT2").split("[:,]", -1)[1];
        addJob("1").putAll(Map.of("Name", "x" + old + "\n2" + old + "\n    job_state = Q", "Account", "a|b\nc"));
        addJob("2");

        assertThat(slurm.poll().jobs())
                .extracting(Job::id, Job::user, Job::state, Job::cpus)
                .containsExactly(tuple("1", "alice", JobState.RUNNING, 6), tuple("2", "alice", JobState.RUNNING, 6));
    }

    @Test
    void onlyWhatFindsSlurmIsInherited() throws SchedulerException {
        slurm.poll();

        assertThat(squeueEnvironments.get(0))
                .containsEntry("SLURM_CONF", "/site/slurm.conf")
                .doesNotContainKey("SQUEUE_USERS");
    }

    @Test
    void aRunOnSeveralNodesIsLookedUpOnceAndAgainWhenRequeued() throws SchedulerException {
        Map<String, String> job = addJob("1");
        job.put("NodeList", "n[1-2]");
        slurm.poll();

        assertThat(placements(slurm.poll())).containsExactly(new Placement("n1", 4), new Placement("n2", 2));
        assertThat(detailCalls).isEqualTo(1);
        job.put("RestartCnt", "1");
        assertThat(slurm.poll().jobs().get(0).run().id()).isEqualTo("1-1798199275");
        assertThat(detailCalls).isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "\n     Nodes=n1 CPU_IDs=0 Mem=1\n     Nodes=n2 CPU_IDs=0-4 Mem=1",
                TRUE_LINES + TRUE_LINES,
                "\n     Nodes=n[1-99999999] CPU_IDs=0-99999999 Mem=1",
                "   Nodes=n2 CPU_IDs=0-7 Mem=1"
            })
    void aForgedCommentDoesNotChangeTheCpusOnANode(String forgery) throws SchedulerException {
        addJob("1").put("NodeList", "n[1-2]");
        comment = forgery;

        assertThat(placements(slurm.poll())).containsExactly(new Placement("n1", 4), new Placement("n2", 2));
    }

    @Test
    void whatCannotBeVerifiedCountsAsTheMostItCouldBe() throws SchedulerException {
        addJob("1").put("NodeList", "n[1-2]");
        comment = "\n     Nodes=n2 CPU_IDs=0 Mem=1";
        commentWhenAskedAgain = "";
        Listing listing = slurm.poll();

        assertThat(placements(listing)).containsExactly(new Placement("n1", 4), new Placement("n2", 5));
        assertThat(listing.problems()).singleElement().asString().contains("job 1", "could not be verified");
    }

    @Test
    void aLargeClustersRunsAreLookedUpOverSeveralPolls() throws SchedulerException {
        for (int id = 1; id <= 70; id++) {
            addJob("" + id).put("NodeList", "n[1-2]");
        }

        assertThat(slurm.poll().jobs()).hasSize(70);
        assertThat(detailCalls).isEqualTo(Placements.MAX_LOOKUPS_PER_POLL);
        slurm.poll();
        assertThat(detailCalls).isEqualTo(70);
    }

    @Test
    void aJobThatIsGoneIsNotTheSameAsAControllerThatIs() throws SchedulerException {
        squeueFault = result -> new Result(1, "", "slurm_load_jobs error: Invalid job id specified");
        assertThat(slurm.findJob("9")).isEmpty();

        squeueFault = result -> new Result(1, "", "slurm_load_jobs error: Socket timed out on send/recv operation");
        assertThatThrownBy(() -> slurm.findJob("9")).isExactlyInstanceOf(SchedulerException.class);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "1,2", "--user=bob", "5_[1-9]", "5_*", "1 2", "1\n"})
    void onlyTheIdOfOneJobReachesACommandLine(String id) {
        assertThatThrownBy(() -> slurm.findJob(id)).isInstanceOf(RefusedException.class);
        assertThat(squeueEnvironments).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "idle~,true",
        "reserved,true",
        "mixed-,true",
        "idle*,false",
        "draining,false",
        "mixed$,false",
        "inval,false"
    })
    void aNodeIsAvailableOnlyInAStateKnownToTakeJobs(String state, boolean available) throws SchedulerException {
        nodeState = state;

        assertThat(slurm.findNode("N1.lab")).map(Node::available).contains(available);
        assertThat(slurm.findNode("ALL")).isEmpty();
    }

    @Test
    void aSuspensionThatAHungControllerCarriesOutMinutesLateIsStillOurs() throws SchedulerException {
        Map<String, String> job = addJob("1");
        job.putAll(Map.of("State", "SUSPENDED", "PriorityLong", "0", "TimeUsed", "5:09"));
        job.put("admin_comment", "[corewarden suspended run=0-1798199275 used=9]");
        assertThat(slurm.findJob("1").orElseThrow().suspension()).isEqualTo(Restraint.OURS);

        job.put("TimeUsed", "1:00:00");
        assertThat(slurm.findJob("1").orElseThrow().suspension()).isEqualTo(Restraint.THEIRS);
    }

    @Test
    void anOwnerThatSlurmCannotLookUpIsKnownByNumber() throws SchedulerException {
        addJob("1").put("UserName", "nobody");

        assertThat(slurm.poll().jobs().get(0).user()).isEqualTo("1001");
    }

    private static List<Placement> placements(Listing listing) {
        return listing.jobs().get(0).run().placements();
    }
}
