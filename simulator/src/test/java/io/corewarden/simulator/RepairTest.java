package io.corewarden.simulator;

import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.engine.Refusal;
import io.corewarden.bus.state.Capacity.Sign;
import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Setting a node's CPU count, through the rails and the executor. */
class RepairTest {

    private static final String REPAIRING = "mode: enforce, repair: true";

    private final DriftStory story = new DriftStory(REPAIRING);

    @Test
    void aNodeIsMendedOnceAndGivenUpWhenTheDriftReturns() {
        story.shrunk("cloud1");
        story.minutes(8);
        assertThat(story.cpus("cloud1")).isEqualTo(2);
        assertThat(story.steps())
                .containsExactly("notify cores-counted", "set-node-cpus cores-counted", "all-clear cores-counted");
        assertThat(story.cluster.decisions().get(1).cpus()).isEqualTo(new Decision.Cpus(1, 2));

        story.cluster.services().startEngine();
        story.pbs("cloud1", 2, 2, 6928, Sign.SET_BY_NODE, Sign.OUT_OF_TOUCH);
        story.minutes(1);
        story.shrunk("cloud1");
        story.minutes(60);

        assertThat(story.cpus("cloud1")).isEqualTo(1);
        assertThat(story.steps()).hasSize(4).endsWith("notify drift-returned");
        assertThat(story.cluster.decisions().get(3).reason())
                .contains("use_hyperthreads", "was set to 2 CPUs", "the hook has changed it since", "given up");
    }

    @Test
    void aDriftThatReturnsAtOnceGetsNoAllClear() {
        story.shrunk("cloud1");
        story.minutes(4);
        assertThat(story.cpus("cloud1")).isEqualTo(2);
        story.shrunk("cloud1");
        story.minutes(10);

        assertThat(story.steps())
                .containsExactly("notify cores-counted", "set-node-cpus cores-counted", "notify drift-returned");
    }

    @Test
    void aDryRunSaysOnceWhatItWouldSetAndEnforcingThenSetsIt() {
        DriftStory site = new DriftStory("repair: true");
        site.gridEngine("n1", 16, 8, 8);
        site.minutes(30);
        assertThat(site.steps()).containsExactly("notify too-many-cpus", "set-node-cpus too-many-cpus");
        assertThat(site.cpus("n1")).isEqualTo(16);

        site.cluster.reload("policies: {capacity: {" + REPAIRING + "}}");
        site.minutes(3);
        assertThat(site.cpus("n1")).isEqualTo(8);
    }

    @Test
    void nothingIsSetBeforeTheAdminHasBeenTold() {
        story.cluster.services().refuseToEnforce("the notices cannot go out");
        story.shrunk("cloud1");
        story.minutes(10);

        assertThat(story.steps()).containsOnly("notify cores-counted");
    }

    @Test
    void aCountThatSomebodyChangesMeanwhileIsLeftAlone() {
        story.gridEngine("n1", 4, 8, 8);
        while (!story.steps().contains("set-node-cpus too-few-cpus")) {
            story.cluster.services().delayDecisions(!story.cluster.outcomes().isEmpty());
            story.cluster.advance(Duration.ofSeconds(1));
            assertThat(story.cluster.now()).isBefore(SimulatedCluster.START.plusSeconds(600));
        }
        story.gridEngine("n1", 6, 8, 8);
        story.cluster.services().delayDecisions(false);
        story.minutes(1);

        assertThat(story.cpus("n1")).isEqualTo(6);
        assertThat(story.cluster.outcomes().get(1).detail()).contains("somebody has changed it");
    }

    @Test
    void aRepairThatIsNotCarriedOutIsTriedThreeTimes() {
        DriftStory site = new DriftStory("mode: enforce");
        site.shrunk("cloud1");
        site.minutes(4);
        site.cluster.services().refuseToEnforce("it was told not to");
        site.cluster.reload("policies: {capacity: {" + REPAIRING + "}}");
        site.minutes(90);

        assertThat(site.steps()).filteredOn(step -> step.startsWith("set")).hasSize(3);
        assertThat(site.cluster.refusals())
                .last()
                .extracting(Refusal::reason)
                .asString()
                .endsWith("It is not tried again.");
    }

    @Test
    void whatNoCommandCanSetOrOnlyTheNodeCanMendIsOnlyReported() {
        story.slurm("typed", 4, 4, 4);
        story.agent("typed", 8, 8, 8, 8);
        story.gridEngine("offline", 8, 8, 8);
        story.agent("offline", 8, 6, 6, 6);
        story.minutes(10);

        assertThat(story.steps()).containsExactly("notify too-few-cpus", "notify offline-cpus");
        assertThat(story.cluster.decisions().get(0).advice()).contains("cannot repair this");
    }

    @Test
    void aConfinedNodeIsNotRaisedToTheWholeMachineWhenItsAgentIsPatchyOrSilent() {
        DriftStory site = new DriftStory(REPAIRING + ", accept: [{cause: cpuset}]");
        site.pbs("box", 4, 64, 8192);
        site.agent("box", 64, 64, 4, 32);
        site.minutes(5);
        site.coverage = 0.2;
        site.minutes(10);
        assertThat(site.steps()).isEmpty();

        site.silence("box");
        site.minutes(60);
        assertThat(site.only().advice()).contains("agent has fallen silent");
        assertThat(site.cpus("box")).isEqualTo(4);
    }

    @Test
    void aCountIsNeverLoweredToTheAffinityOfTheSchedulersDaemon() {
        DriftStory site = new DriftStory(REPAIRING + ", accept: [{cause: cpuset}]");
        site.pbs("pinned", 64, 64, 8192);
        site.agent("pinned", 64, 64, 1, 32);
        site.minutes(10);

        assertThat(site.only().advice()).contains("only the daemon's affinity");
        assertThat(site.cpus("pinned")).isEqualTo(64);
    }

    @Test
    void aHostOfSeveralVnodesIsNotAdvisedToAddCpusToItsOwn() {
        story.pbs("numa", 8, 16, 8192, Sign.SET_BY_NODE, Sign.NOT_SETTABLE);
        story.minutes(5);

        assertThat(story.only().advice())
                .contains("use_hyperthreads", "each vnode")
                .doesNotContain("set node");
    }

    @Test
    void whenMostOfTheClusterHasDriftedTheAdminIsToldAndNothingIsSet() {
        IntStream.range(0, 20).forEach(n -> story.shrunk("cloud" + n));
        story.minutes(10);

        assertThat(story.steps()).containsExactly("notify cores-counted");
        assertThat(story.cluster.refusals()).extracting(Refusal::rail).containsOnly(Refusal.Rail.STAND_DOWN);
    }

    @Test
    void repairsKeepToTheBudgetAndStopAtAPause() {
        String budget = "rails: {actions-per-minute: 2%s}";
        DriftStory site = new DriftStory(REPAIRING, budget.formatted(""));
        IntStream.range(0, 6).forEach(n -> site.shrunk("cloud" + n));
        site.minutes(4);
        site.cluster.reload("policies: {capacity: {" + REPAIRING + "}}\n" + budget.formatted(", paused: true"));
        site.minutes(5);

        assertThat(site.steps()).filteredOn(step -> step.startsWith("set")).hasSize(2);
    }

    @Test
    void aNodeWithAnOpenLoanIsNotDrift() {
        SimulatedCluster cluster = story.cluster;
        cluster.reload("policies: {capacity: {" + REPAIRING + "}, fair-share: {mode: enforce, min-run: 1s}}");
        cluster.withNode("n1", 2, 1);
        story.gridEngine("n1", 2, 2, 2);
        cluster.submit("alice", 1, Workload.ranks(1));
        cluster.submit("alice", 1, Workload.ranks(1));
        cluster.submit("carol", 1, Workload.ranks(1));
        story.minutes(2);
        assertThat(story.steps()).contains("lend under-share");

        story.gridEngine("n1", 1, 2, 2);
        story.minutes(10);
        assertThat(cluster.decisions()).extracting(Decision::policy).containsOnly("fair-share");

        cluster.queue().listing().jobs().forEach(job -> cluster.queue().finish(job.id()));
        story.minutes(5);
        assertThat(story.steps()).contains("notify too-few-cpus");
    }
}
