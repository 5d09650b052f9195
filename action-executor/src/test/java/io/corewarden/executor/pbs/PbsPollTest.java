package io.corewarden.executor.pbs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.corewarden.bus.state.Capacity;
import io.corewarden.bus.state.Capacity.Sign;
import io.corewarden.bus.state.Hazard;
import io.corewarden.bus.state.Job;
import io.corewarden.bus.state.Job.Placement;
import io.corewarden.bus.state.JobState;
import io.corewarden.bus.state.Node;
import io.corewarden.bus.state.Request;
import io.corewarden.executor.command.Commands.Result;
import io.corewarden.executor.scheduler.Listing;
import io.corewarden.executor.scheduler.SchedulerException;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PbsPollTest {
    private static final String WAITING = "147.node01";
    private static final String RUNNING = "143.node01";

    private final Canned pbs = new Canned();

    @Test
    void aRunHasItsStartItsSeatsAndTheIdThatTheAgentGivesIt() throws Exception {
        Instant start = Instant.parse("2026-12-25T11:48:04Z");

        assertThat(job("140.node01").run())
                .isEqualTo(
                        new Job.Run(start.getEpochSecond() + ".1", "140", start, List.of(new Placement("node01", 1))));
        assertThat(job("146[2].node01").run().localId()).isEqualTo("146[2]");
        assertThat(job("141.node01").run().placements()).containsExactly(new Placement("node01", 2));
        assertThat(job("140.node01").group()).isEqualTo("lab-of-alice");
    }

    @Test
    void anExclusiveJobIsGrantedTheWholeVnode() throws Exception {
        assertThat(job("139.node01").cpus()).isEqualTo(1);
        assertThat(job("139.node01").run().placements()).containsExactly(new Placement("node02", 2));
    }

    @Test
    void theSubjobsOfAHeldArrayAreHeldThoughPbsCallsThemQueued() throws Exception {
        pbs.editJob("146[].node01", array -> array.replace("job_state = B", "job_state = H"));

        assertThat(job("146[5].node01").state()).isEqualTo(JobState.HELD);
        assertThat(pbs.scheduler().findJob("146[5].node01").orElseThrow().job().state())
                .isEqualTo(JobState.HELD);
        assertThat(job("146[1].node01").state()).isEqualTo(JobState.RUNNING);
    }

    @Test
    void onlyAJobThatLacksRoomHasNoObstacle() throws Exception {
        assertThat(job(WAITING).request())
                .isEqualTo(new Request(List.of("workq"), 1, null, List.of(), List.of(), List.of(), null));
        assertThat(job("148.node01").request().obstacle()).contains("Can Never Run");
        assertThat(job("151.node01").request().obstacle()).contains("start time");
        assertThat(job("152.node01").request().obstacle()).contains("not started");
    }

    @Test
    void aRequestHasTheQueuesDefaultsAndCountsItsChunks() throws Exception {
        pbs.workq += "    default_chunk.Qlist = fast\n";
        pbs.editJob(WAITING, job -> job.replace("select = 1:ncpus=2", "select = 2:mem=1GB:host=NODE02:ssd=true"));

        assertThat(job(WAITING).request())
                .isEqualTo(new Request(
                        List.of("workq"),
                        1,
                        2L << 30,
                        List.of("Qlist=fast", "ssd=True"),
                        List.of("node02"),
                        List.of(),
                        null));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            select = 1:ncpus=2 | select = 1:ncpus=2:ngpus=1     | ngpus
            select = 1:ncpus=2 | select = 1:ncpus=2:mem=lots    | cannot be read
            select = 1:ncpus=2 | select = 1:ncpus=3             | do not add up
            place = free       | place = free:excl              | to itself
            substate = 10      | User_List = alice              | another user
            nodect = 1         | abaqus = 5                     | abaqus
            """)
    void whatCannotBeFollowedIsAnObstacle(String from, String to, String obstacle) throws Exception {
        pbs.editJob(WAITING, job -> job.replace(from, to));

        assertThat(job(WAITING).request().obstacle()).contains(obstacle);
    }

    /** Bob runs one job of 2 CPUs, and waits with another. Seven jobs run on eight CPUs in its queue. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            max_run = [u:PBS_GENERIC=1]                 | true
            max_run = [u:PBS_GENERIC=2]                 | false
            max_run = [u:PBS_GENERIC=1],[u:bob=2]       | false
            max_run = [u:alice=1]                       | false
            max_run = [o:PBS_ALL=7]                     | true
            max_run = [g:lab-of-bob=1]                  | true
            max_run = [p:PBS_GENERIC=7]                 | true
            max_run_soft = [u:bob=1]                    | false
            max_run_res.ncpus = [u:bob=3]               | true
            max_run_res.ncpus = [u:bob=4]               | false
            max_run_res.mem = [u:bob=1kb]               | false
            max_run_res.walltime = [u:bob=10:00:00]     | true
            max_user_run = 1                            | true
            max_user_res.ncpus = 4                      | false
            resources_available.ncpus = 9               | true
            """)
    void aRunLimitIsAnObstacleThoughTheCommentSpeaksOnlyOfNodes(String limit, boolean bars) throws Exception {
        pbs.workq += "    " + limit + "\n";

        assertThat(job(WAITING).request().obstacle() != null).isEqualTo(bars);
    }

    @Test
    void aSubjobCannotBeStoppedWhileOthersOfItsArrayWait() throws Exception {
        assertThat(job("146[1].node01").hazards()).containsExactly(Hazard.UNSTOPPABLE);

        pbs.editJob("146[].node01", array -> array.replace("remaining = 5-6", "remaining = -"));

        assertThat(job("146[1].node01").hazards()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Join_Path = n                  | interactive = True                    | INTERACTIVE
            Resource_List.nodect = 1       | Resource_List.ngpus = 1               | GPU
            Resource_List.nodect = 1       | Resource_List.matlab = 1              | LICENCE
            queue = limq                   | queue = R17                           | WALL_CLOCK
            Hold_Types = n                 | Hold_Types = u                        | UNSTOPPABLE
            exec_vnode = (node01:ncpus=1)  | exec_vnode = (node01:ncpus=1)+(node02:ncpus=1) | MULTI_NODE
            """)
    void whatSuspendingWouldRiskIsAHazard(String from, String to, Hazard hazard) throws Exception {
        assertThat(job(RUNNING).hazards()).isEmpty();
        pbs.editJob(RUNNING, job -> job.replace(from, to));

        assertThat(job(RUNNING).hazards()).contains(hazard);
    }

    @Test
    void theVnodesOfOneHostAreOneNode() throws Exception {
        String natural = pbs.vnodes.get("node01");
        for (String socket : List.of("node01[0]", "node01[1]")) {
            pbs.vnodes.put(
                    socket,
                    natural.replaceFirst("node01", socket).replace("available.ncpus = 8", "available.ncpus = 4"));
        }
        pbs.editVnode(
                "node01",
                vnode -> vnode.replace("available.ncpus = 8", "available.ncpus = 0")
                        .replace("16gb", "0b"));
        pbs.editJob("141.node01", job -> job.replace("(node01:ncpus=1)+(node01:", "(node01[0]:ncpus=1+node01[1]:"));

        Node node = pbs.scheduler().findNode("NODE01.example.org").orElseThrow();

        assertThat(node.cpus()).isEqualTo(8);
        assertThat(node.capacity()).isEqualTo(new Capacity("pbs", 2, 0, 32L << 30, List.of(Sign.NOT_SETTABLE)));
        assertThat(job("141.node01").run().placements()).containsExactly(new Placement("node01", 2));
        assertThatThrownBy(() -> pbs.scheduler().setCpus(node, 16)).hasMessageContaining("several vnodes");
    }

    @Test
    void aNodeShowsTheCgroupsHookTheCloudAndSilence() throws Exception {
        pbs.vnodes.put(
                "node02",
                Canned.resource("drifted-pbsnodes-v.txt").strip() + "\n     resources_available.nodearray = execute\n");

        List<Node> nodes = pbs.scheduler().poll().nodes();

        assertThat(nodes).extracting(Node::elastic).containsExactly(false, true, false);
        assertThat(nodes.get(1).cpus()).isEqualTo(1);
        assertThat(nodes.get(1).capacity())
                .isEqualTo(new Capacity("pbs", 2, 0, 6928L << 20, List.of(Sign.SET_BY_NODE)));
        assertThat(nodes.get(2).capacity().signs()).containsExactly(Sign.OUT_OF_TOUCH);
    }

    @Test
    void oneUnreadableJobIsAProblemInAPollAndAnErrorWhenItIsAskedFor() throws Exception {
        pbs.editJob(WAITING, job -> job.replace("Resource_List.ncpus = 2", "Resource_List.ncpus = two"));

        Listing listing = pbs.scheduler().poll();

        assertThat(listing.jobs()).hasSize(19);
        assertThat(listing.problems())
                .containsExactly("Job 147.node01 cannot be read: its Resource_List.ncpus is 'two'.");
        assertThatThrownBy(() -> pbs.scheduler().findJob(WAITING)).hasMessageContaining("cannot be read");
    }

    @Test
    void noOutputIsNoJobsOnlyWithExitCodeZero() throws Exception {
        pbs.answers.put("qstat -f", new Result(0, "", ""));
        assertThat(pbs.scheduler().poll().jobs()).isEmpty();

        pbs.answers.put(
                "qstat -f",
                new Result(255, "", "Connection refused\nqstat: cannot connect to server node01 (errno=15010)\n"));
        assertThatThrownBy(() -> pbs.scheduler().poll()).hasMessageContaining("cannot connect");
        assertThatThrownBy(() -> pbs.scheduler().findJob(RUNNING)).hasMessageContaining("cannot connect");
    }

    @Test
    void aListingThatIsCutShortFailsThePoll() {
        String whole = Canned.resource("operator-qstat-f-w-t.txt");
        pbs.answers.put("qstat -f", new Result(0, whole.substring(0, whole.indexOf("    stime", 3_000)), ""));

        assertThatThrownBy(() -> pbs.scheduler().poll()).hasMessageContaining("cut short");
    }

    @Test
    void anAccountThatIsShownOnlyItsOwnJobsDoesNotSeeAnIdleCluster() {
        pbs.server = pbs.server.replace("query_other_jobs = True", "query_other_jobs = False");
        pbs.jobs.clear();

        assertThatThrownBy(() -> pbs.scheduler().poll()).hasMessageContaining("must be a PBS operator");
    }

    @Test
    void aQstatWithoutTheWideFormIsAskedForTheFoldedOne() throws Exception {
        pbs.answers.put("qstat -Bf -w", new Result(2, "", "qstat: conflicting options.\nusage: \n"));
        pbs.answers.put("qstat -f -w", new Result(2, "", "qstat: conflicting options.\nusage: \n"));

        assertThat(pbs.scheduler().poll().jobs()).hasSize(20);
    }

    private Job job(String id) throws SchedulerException {
        return pbs.scheduler().poll().jobs().stream()
                .filter(job -> job.id().equals(id))
                .findFirst()
                .orElseThrow();
    }
}
