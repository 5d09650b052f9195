package io.corewarden.agent.measure;

import static io.corewarden.agent.FakeNode.demand;
import static io.corewarden.agent.FakeNode.used;
import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.agent.FakeNode.Schedstat;
import io.corewarden.agent.FakeProcess;
import io.corewarden.agent.OnFakeNode;
import io.corewarden.bus.proto.NodeSample;
import io.corewarden.bus.proto.ProcessSample;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class DemandTest extends OnFakeNode {

    private int nextPid = 1000;

    @Test
    void fourThreadsOnOneCpuUseOneAndWantFour() throws IOException {
        FakeProcess solver = node.spawn(10).inJob(1).thread(11).thread(12).thread(13);
        node.startAgent();
        IntStream.rangeClosed(10, 13).forEach(tid -> solver.runs(tid, 1.25, 3.75));

        NodeSample sample = node.sample();

        assertThat(used(sample, "1")).isEqualTo(5);
        assertThat(demand(sample, "1")).isEqualTo(20);
        assertThat(sample.getProcesses(0))
                .extracting(ProcessSample::getUsedMillis, ProcessSample::getWaitMillis, ProcessSample::getThreads)
                .containsExactly(5000, 15_000, 4);
    }

    @Test
    void aThreadThatReplacesAnotherCountsFromItsStart() throws IOException {
        FakeProcess pool = node.spawn(10).inJob(1).thread(11).runs(11, 500, 900);
        node.startAgent();
        pool.endsThread(11).thread(12).runs(12, 1, 2);

        assertThat(demand(node.sample(), "1")).isEqualTo(3);
    }

    @Test
    void aNewProcessCountsItsWaitFromItsStart() throws IOException {
        node.startAgent();
        node.spawn(10).inJob(1).runs(1, 2);

        assertThat(demand(node.sample(), "1")).isEqualTo(3);
    }

    @Test
    void waitFromALongIdleSpellIsNotChargedOnWaking() throws IOException {
        FakeProcess sleeper = node.spawn(10).inJob(1).thread(11);
        node.startAgent();
        node.sample();
        sleeper.runs(10, 0, 300).runs(11, 0, 300);
        node.sample();

        sleeper.runs(1);
        assertThat(demand(node.sample(), "1")).isEqualTo(1);
        sleeper.runs(1, 2);
        assertThat(demand(node.sample(), "1")).isEqualTo(3);
    }

    @Test
    void aJobsWaitingIsCountedFromTheStartOfABurstUnlessItRestedForAMinute() throws IOException {
        FakeProcess solver = node.spawn(10).inJob(1).thread(11);
        node.startAgent();
        solver.runs(1);
        node.sample();

        rest(12);
        solver.runs(10, 1, 2).runs(11, 1, 2);
        assertThat(demand(node.sample(), "1")).isEqualTo(6);

        rest(13);
        assertThat(node.keptDescriptors()).as("the stat of init and its own").isEqualTo(2);
        solver.runs(10, 1, 2).runs(11, 1, 2);
        assertThat(demand(node.sample(), "1")).isEqualTo(2);
    }

    private void rest(int sweeps) throws IOException {
        for (int i = 0; i < sweeps; i++) {
            assertThat(demand(node.sample(), "1")).isZero();
        }
    }

    @Test
    void aStarvedProcessWantsACpuAndItsWaitIsNotCountedAgainWhenTheKernelAddsIt() throws IOException {
        FakeProcess starved = node.spawn(10).inJob(1).state('R');
        node.startAgent();
        assertThat(demand(node.sample(), "1")).isEqualTo(5);
        assertThat(demand(node.sample(), "1")).isEqualTo(5);

        starved.runs(1, 12).state('S');

        assertThat(demand(node.sample(), "1")).isEqualTo(3);
    }

    @Test
    void aProcessThatHasOnlyJustWokenIsNotStarved() throws IOException {
        FakeProcess waking = node.spawn(10).inJob(1);
        node.startAgent();
        waking.state('R');

        assertThat(demand(node.sample(), "1")).isZero();
    }

    @Test
    void aLumpOfWaitNeverMakesOneThreadWantMoreThanOneCpu() throws IOException {
        FakeProcess process = node.spawn(10).inJob(1);
        node.startAgent();
        process.runs(1, 40);

        assertThat(demand(node.sample(), "1")).isEqualTo(5);
    }

    @ParameterizedTest(name = "on {0} CPUs")
    @CsvSource({"8", "1"})
    void eightLanesOfShortLivedCompilersWantEight(int cpus) throws IOException {
        FakeProcess make = node.spawn(10).inJob(1).reapsUnseen(1);
        node.startAgent();
        countWith(make, 8, 8, 7, 8, 9);
        make.reapsUnseen(5 * cpus);

        NodeSample sample = node.sample();

        assertThat(used(sample, "1")).isEqualTo(5 * cpus);
        assertThat(demand(sample, "1") / 5).isBetween(7.75, 8.0);
        assertThat(sample.getProcesses(0).getUsedMillis()
                        + sample.getProcesses(0).getWaitMillis())
                .isEqualTo(Math.round(demand(sample, "1") * 1000));
    }

    @Test
    void oneMomentWithAWholePipelineRunnableIsNotDemand() throws IOException {
        FakeProcess script = node.spawn(10).inJob(1).reapsUnseen(1);
        node.startAgent();
        countWith(script, 1, 1, 9, 1, 1);
        script.reapsUnseen(5);

        assertThat(demand(node.sample(), "1")).isEqualTo(5);
    }

    @Test
    void tooFewCountsAreNotBelieved() throws IOException {
        FakeProcess script = node.spawn(10).inJob(1).reapsUnseen(1);
        node.startAgent();
        countWith(script, 4, 4);
        script.reapsUnseen(5);

        assertThat(demand(node.sample(), "1")).isEqualTo(5);
    }

    @Test
    void countsAreIgnoredWhereSchedstatSawNearlyEverything() throws IOException {
        FakeProcess script = node.spawn(10).inJob(1).reapsUnseen(1);
        node.startAgent();
        countWith(script, 4, 4, 4, 4, 4);
        script.runs(4.75).reapsUnseen(0.25);

        assertThat(demand(node.sample(), "1")).isEqualTo(5);
    }

    @Test
    void aNeighboursShortLivedProcessesAreNotCounted() throws IOException {
        FakeProcess script = node.spawn(10).inJob(1).reapsUnseen(1);
        FakeProcess neighbour = node.spawn(20).inJob(2).reapsUnseen(1);
        node.startAgent();
        countWith(neighbour, 4, 4, 4, 4, 4);
        script.reapsUnseen(2);
        neighbour.reapsUnseen(3);

        NodeSample sample = node.sample();

        assertThat(demand(sample, "1")).isEqualTo(2);
        assertThat(demand(sample, "2")).isEqualTo(20);
    }

    @Test
    void aBuildThatIsStarvedIsCountedThoughItUsesNextToNothing() throws IOException {
        FakeProcess make = node.spawn(10).inJob(1);
        node.startAgent();
        make.reapsUnseen(0.1);
        node.sample();
        assertThat(node.sampler().wantsRunnableCounts()).isFalse();

        make.reapsUnseen(0.1).child(11).inJob(1).runs(0.01, 1);
        node.sample();
        countWith(make, 4, 4, 4, 4, 4);
        make.reapsUnseen(0.1).child(12).inJob(1).runs(0.01, 1);

        assertThat(demand(node.sample(), "1")).isEqualTo(20);
    }

    @Test
    void countingStartsWithShortLivedProcessesAndStopsSoonAfterThem() throws IOException {
        FakeProcess make = node.spawn(10).inJob(1);
        node.startAgent();
        assertThat(node.sampler().wantsRunnableCounts()).isFalse();

        make.reapsUnseen(5);
        node.sample();
        assertThat(node.sampler().wantsRunnableCounts()).isTrue();

        for (int i = 0; i < 3; i++) {
            node.sample();
        }
        assertThat(node.sampler().wantsRunnableCounts()).isFalse();
    }

    @ParameterizedTest
    @EnumSource(names = {"ZEROS", "MISSING"})
    void withoutSchedstatDemandIsTheRunnableCount(Schedstat kernel) throws IOException {
        node.schedstat = kernel;
        FakeProcess solver = node.spawn(10).inJob(1).thread(11).thread(12).state('R');
        node.startAgent();
        for (int i = 0; i < 5; i++) {
            node.sampler().countRunnable();
        }
        solver.runs(5);

        NodeSample sample = node.sample();

        assertThat(used(sample, "1")).isEqualTo(5);
        assertThat(demand(sample, "1")).isEqualTo(15);
    }

    /** At each count, so many grandchildren are runnable; no sweep ever sees them. */
    private void countWith(FakeProcess ancestor, int... runnable) throws IOException {
        for (int count : runnable) {
            FakeProcess shell = ancestor.child(nextPid++);
            List<FakeProcess> lanes = IntStream.range(0, count)
                    .mapToObj(lane -> shell.child(nextPid++).state('R'))
                    .toList();
            node.sampler().countRunnable();
            lanes.forEach(FakeProcess::vanishes);
            shell.vanishes();
        }
    }
}
