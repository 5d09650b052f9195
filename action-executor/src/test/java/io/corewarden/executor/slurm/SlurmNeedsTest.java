package io.corewarden.executor.slurm;

import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.bus.decision.Loan;
import io.corewarden.bus.decision.Subject;
import io.corewarden.bus.state.Hazard;
import io.corewarden.bus.state.Job;
import io.corewarden.bus.state.Node;
import io.corewarden.bus.state.Request;
import io.corewarden.executor.scheduler.Lender.Deal;
import io.corewarden.executor.scheduler.SchedulerException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a poll tells of who can borrow, and who can be stopped. */
class SlurmNeedsTest extends OnFakeSlurm {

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
