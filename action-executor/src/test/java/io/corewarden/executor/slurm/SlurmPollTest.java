package io.corewarden.executor.slurm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.corewarden.bus.decision.Loan;
import io.corewarden.bus.decision.Subject;
import io.corewarden.bus.state.Hazard;
import io.corewarden.bus.state.Job;
import io.corewarden.bus.state.Job.Placement;
import io.corewarden.bus.state.JobState;
import io.corewarden.bus.state.Node;
import io.corewarden.bus.state.Request;
import io.corewarden.executor.FakeClock;
import io.corewarden.executor.command.Commands.Result;
import io.corewarden.executor.scheduler.JobStatus.Restraint;
import io.corewarden.executor.scheduler.Lender.Deal;
import io.corewarden.executor.scheduler.Listing;
import io.corewarden.executor.scheduler.RefusedException;
import io.corewarden.executor.scheduler.SchedulerException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The adapter on made-up answers, for what a real Slurm cannot be made to say at will. */
class SlurmPollTest {

    private static final String TRUE_LINES = "\n     Nodes=n1 CPU_IDs=0-3 Mem=1\n     Nodes=n2 CPU_IDs=0,5 Mem=1";

    private final List<Map<String, String>> jobs = new ArrayList<>();
    private final List<Map<String, String>> squeueEnvironments = new ArrayList<>();
    private final SlurmScheduler slurm = new SlurmScheduler(
            new Client(this::answer, null, null, Map.of("SQUEUE_USERS", "bob", "SLURM_CONF", "/site/slurm.conf")),
            new FakeClock());
    private UnaryOperator<Result> squeueFault = UnaryOperator.identity();
    private String nodeState = "mixed";
    private String comment = "";
    private String commentWhenAskedAgain;
    private String configuration = "SelectTypeParameters    = CR_CORE\n";
    private String excluded = "";
    private int detailCalls;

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

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "Reason; Priority",
                "Reason; ReqNodeNotAvail, May be reserved for other job",
                "Reservation; corewarden-loan-a1-7",
                "Feature; fast&big",
                "tres-per-task; cpu=4"
            })
    void aJobThatOnlyLacksRoomHasNoObstacle(String field, String value) throws SchedulerException {
        addQueuedJob("1").put(field, value);

        assertThat(slurm.poll().jobs().get(0).request().obstacle()).isNull();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "Reason; QOSMaxCpuPerUserLimit; QOSMaxCpuPerUserLimit",
                "Reason; AssocGrpCpuLimit; AssocGrpCpuLimit",
                "Reason; JobArrayTaskLimit; JobArrayTaskLimit",
                "Reason; BeginTime; BeginTime",
                "Reason; ReqNodeNotAvail, Reserved for maintenance; maintenance",
                "Reason; Reservation; Reservation",
                "Reason; NewInNextRelease; NewInNextRelease",
                "Dependency; afterok:7(unfulfilled); depends",
                "Reservation; course; reservation",
                "Licenses; solver:2; licence",
                "tres-per-job; gres:gpu:1; GPU",
                "OverSubscribe; USER; node of its own",
                "Feature; [fast*2&big]; constraint",
                "JobArrayID; 1+0; heterogeneous",
                "NumNodes; 1K; node count"
            })
    void whatMoreCpusWouldNotCureIsAnObstacle(String field, String value, String obstacle) throws SchedulerException {
        addQueuedJob("1").put(field, value);

        assertThat(slurm.poll().jobs().get(0).request().obstacle()).contains(obstacle);
    }

    @Test
    void aRequestHasItsPartitionsItsMemoryForEachNodeAndTheNodesItExcludes() throws SchedulerException {
        addQueuedJob("1")
                .putAll(Map.of(
                        "Partition",
                        "batch,short",
                        "NumNodes",
                        "2-3",
                        "MinMemory",
                        "512M",
                        "tres-alloc",
                        "cpu=6,mem=1.50G,node=2"));
        excluded = "1 n[3-4]\n2 \n";

        assertThat(slurm.poll().jobs().get(0).request())
                .isEqualTo(new Request(
                        List.of("batch", "short"), 2, 768L << 20, List.of(), List.of(), List.of("n3", "n4"), null));
    }

    @Test
    void nobodyCanBorrowWhereSlurmStartsJobsStrictlyInTurn() throws SchedulerException {
        addQueuedJob("1");
        configuration = "PriorityType            = priority/basic\nSchedulerType           = sched/builtin\n";

        assertThat(slurm.poll().jobs().get(0).request().obstacle()).contains("use sched/backfill");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "5_[4-99]; 5_4 5_[5-99]",
                "5_[5-19:2%2]; 5_5 5_[7-19:2%2]",
                "5_[1,3-5]; 5_1 5_[3-5]",
                "5_[0-1,7%3]; 5_0 5_[1,7%3]",
                "5_[9%2]; 5_9",
                "5_3; 5_3"
            })
    void onlyTheLowestWaitingTaskOfAnArrayCanBorrow(String id, String listed) throws SchedulerException {
        addQueuedJob("5").put("JobArrayID", id);
        List<Job> tasks = slurm.poll().jobs();

        assertThat(tasks).extracting(Job::id).containsExactly(listed.split(" ", -1));
        assertThat(tasks).filteredOn(task -> task.request().obstacle() == null).containsExactly(tasks.get(0));
    }

    @ParameterizedTest
    @CsvSource({
        "BatchFlag, 0, INTERACTIVE",
        "tres-per-node, gres:gpu:2, GPU",
        "Licenses, solver, LICENCE",
        "Reservation, course, UNSTOPPABLE",
        "JobArrayID, 1+0, UNSTOPPABLE",
        "State, SIGNALING, UNSTOPPABLE"
    })
    void aRunningJobSaysWhatStoppingItWouldRisk(String field, String value, Hazard hazard) throws SchedulerException {
        addJob("1").put(field, value);
        addJob("2");

        assertThat(slurm.poll().jobs()).extracting(Job::hazards).containsExactly(List.of(hazard), List.of());
    }

    @Test
    void aCloudNodeIsElasticAndMemoryThatIsNotBookedIsNotCounted() throws SchedulerException {
        nodeState = "idle+cloud+powered_down";

        assertThat(slurm.poll().nodes().get(0)).returns(true, Node::elastic).returns(null, Node::unbookedMemoryBytes);
    }

    private Map<String, String> addQueuedJob(String id) {
        Map<String, String> job = addJob(id);
        job.putAll(Map.of("State", "PENDING", "Reason", "Resources", "NumNodes", "1", "OverSubscribe", "OK"));
        return job;
    }

    private Map<String, String> addJob(String id) {
        Map<String, String> job = new HashMap<>(Map.of(
                "JobID",
                id,
                "JobArrayID",
                id,
                "UserID",
                "1001",
                "UserName",
                "alice",
                "State",
                "RUNNING",
                "NumCPUs",
                "6",
                "RestartCnt",
                "0",
                "PriorityLong",
                "4294901759",
                "NodeList",
                "n2"));
        job.putAll(Map.of("SubmitTime", "1798199270", "StartTime", "1798199275"));
        jobs.add(job);
        return job;
    }

    private Result answer(List<String> argv, Map<String, String> environment) {
        if (argv.contains("--states=PENDING")) {
            return new Result(0, excluded, "");
        }
        if (argv.get(0).equals("squeue")) {
            squeueEnvironments.add(environment);
            return squeueFault.apply(new Result(0, table(environment.get("SQUEUE_FORMAT2"), jobs), ""));
        }
        if (argv.get(0).equals("sinfo")) {
            String format = argv.get(argv.size() - 1).substring("--Format=".length());
            return new Result(0, table(format, List.of(node("n1", "4"), node("n2", "8"))), "");
        }
        if (argv.contains("config")) {
            return new Result(0, configuration, "");
        }
        detailCalls++;
        boolean oneLine = argv.contains("--oneliner");
        String shown = oneLine && commentWhenAskedAgain != null ? commentWhenAskedAgain : comment;
        return new Result(
                0, "JobId=1" + (oneLine ? TRUE_LINES.replace("\n   ", " ") : TRUE_LINES) + " Comment=" + shown, "");
    }

    private Map<String, String> node(String name, String cpus) {
        return Map.of(
                "NodeList",
                name,
                "Partition",
                "batch*",
                "StateLong",
                nodeState,
                "StateComplete",
                nodeState,
                "CPUs",
                cpus);
    }

    private static String table(String format, List<Map<String, String>> rows) {
        StringBuilder text = new StringBuilder();
        for (Map<String, String> row : rows) {
            for (String column : format.split(",", -1)) {
                String[] nameAndTerminator = column.split(":", -1);
                text.append(row.getOrDefault(nameAndTerminator[0], "(null)")).append(nameAndTerminator[1]);
            }
            text.append('\n');
        }
        return text.toString();
    }

    private static List<Placement> placements(Listing listing) {
        return listing.jobs().get(0).run().placements();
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

    @Test
    void aRunningJobThatIsHeldIsNoVictim() throws SchedulerException {
        addJob("1").put("PriorityLong", "0");

        assertThat(slurm.poll().jobs().get(0).hazards()).containsExactly(Hazard.UNSTOPPABLE);
    }

    @Test
    void aVictimHasNoRoomWhileTheBorrowersPrologRuns() throws SchedulerException {
        addJob("1").putAll(Map.of("State", "SUSPENDED", "PriorityLong", "0"));
        addJob("9").put("State", "CONFIGURING");
        Loan loan = new Loan("l1", "n2", List.of(new Subject("1", "0-1798199275", "alice", null)));

        assertThat(slurm.lender().orElseThrow().hasRoomFor(new Deal(loan, "9"), "1"))
                .isFalse();
    }
}
