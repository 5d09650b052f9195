package io.corewarden.agent.measure;

import static io.corewarden.agent.FakeNode.used;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.corewarden.agent.FakeProcess;
import io.corewarden.agent.OnFakeNode;
import io.corewarden.bus.proto.Claim;
import io.corewarden.bus.proto.NodeSample;
import io.corewarden.bus.proto.Topology;
import io.corewarden.bus.sample.Samples;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SampleTest extends OnFakeNode {

    @Test
    void anIdleJobHasAClaimWithItsMemoryAndNoListedProcess() throws IOException {
        node.write("self/smaps", "00400000-00401000 r--p\nSize: 64 kB\nKernelPageSize:       64 kB\n");
        node.spawn(10).inJob(1).thread(11).child(12).inJob(1);
        node.startAgent();

        NodeSample sample = node.sample();

        assertThat(sample.getProcessesList()).isEmpty();
        assertThat(sample.getClaimsList())
                .extracting(Claim::getJob, Claim::getProcesses, Claim::getThreads, Claim::getResidentKib)
                .containsExactly(tuple("", 1, 1, 250 * 64L), tuple("1", 2, 3, 500 * 64L));
        assertThat(sample.getMemoryTotalKib()).isEqualTo(8000);
        assertThat(sample.getMemoryAvailableKib()).isEqualTo(6000);
    }

    @Test
    void samplesFollowEachOtherWithoutGaps() throws IOException {
        node.startAgent();
        NodeSample first = node.sample();
        NodeSample second = node.sweepAfter(7).orElseThrow();

        assertThat(second.getBootId()).isEqualTo("boot-1");
        assertThat(second.getSequence()).isEqualTo(2);
        assertThat(second.getElapsedMillis()).isEqualTo(7000);
        assertThat(second.getUptimeMillis()).isEqualTo(first.getUptimeMillis() + 7000);
    }

    @Test
    void topologyTellsThreadsFromCoresAndFollowsCpusGoingOffline() throws IOException {
        node.cpus("online", "0-7");
        node.cpus("present", "0-7");
        for (int cpu = 0; cpu < 8; cpu++) {
            node.cpus("cpu" + cpu + "/topology/thread_siblings_list", cpu % 4 + "," + (cpu % 4 + 4));
            node.cpus("cpu" + cpu + "/topology/physical_package_id", Integer.toString(cpu % 4 / 2));
        }
        node.startAgent();
        assertThat(figures(node.sample().getTopology())).containsExactly(8, 8, 4, 2);

        node.cpus("online", "0,4-5");

        assertThat(figures(node.sample().getTopology())).containsExactly(3, 8, 2, 1);
    }

    @Test
    void theCpusLeftToTheSchedulersDaemonAreCountedAmongThoseOnline() throws IOException {
        node.spawn(6).named("pbs_mom").mayRunOn(61_001, "0-15");
        node.startAgent();
        assertThat(node.sample().getTopology().getAllowedThreads()).isZero();

        node.spawn(5).named("pbs_mom").mayRunOn(0, "0-2,8");
        assertThat(node.sweepAfter(60).orElseThrow().getTopology().getAllowedThreads())
                .isEqualTo(4);

        node.cpus("online", "0-7");
        assertThat(node.sample().getTopology().getAllowedThreads()).isEqualTo(3);
    }

    @Test
    void aSlurmdThatKeepsItselfToOneCoreConfinesNoJob() throws IOException {
        node.init.mayRunOn(0, "0-11");
        node.spawn(5).named("slurmd").mayRunOn(0, "0");
        node.startAgent();

        assertThat(node.sample().getTopology().getAllowedThreads()).isEqualTo(12);
    }

    @Test
    void aFloodOfInventedJobsLosesNoCpuAndPushesOutNoRealJob() throws IOException {
        node.spawn(5).inJob(1);
        node.startAgent();
        for (int i = 0; i < 1100; i++) {
            node.spawn(100 + i).environment("SLURM_JOB_ID=" + (100 + i)).runs(0.01);
        }

        NodeSample sample = node.sample();

        assertThat(sample.getClaimsCount()).isEqualTo(Samples.MAX_CLAIMS);
        assertThat(sample.getProcessesCount()).isEqualTo(Samples.MAX_PROCESSES);
        assertThat(used(sample)).isEqualTo(11);
        assertThat(sample.getClaimsList()).extracting(Claim::getJob).contains("1");
        assertThat(sample.getClaimsList())
                .filteredOn(Claim::getObscure)
                .extracting(Claim::getJob, Claim::getUsedMicros)
                .containsExactly(tuple("", 780_000L));
    }

    @Test
    void aSettledIdleProcessAndAKernelThreadCostNoOpening() throws IOException {
        node.spawn(10).inJob(1).thread(11);
        FakeProcess worker = node.spawn(2).kernelThread().state('R');
        node.startAgent();
        node.sample();
        node.sample();
        worker.runs(5);

        NodeSample sample = node.sample();

        assertThat(node.opened).noneMatch(name -> name.matches("\\d+/.*"));
        assertThat(node.keptDescriptors()).isEqualTo(2);
        assertThat(used(sample)).isZero();
    }

    @Test
    void descriptorsStayWithinTheirBoundAndComeBack() throws IOException {
        node.spareDescriptors(5);
        List<FakeProcess> ranks =
                IntStream.range(10, 30).mapToObj(pid -> node.spawn(pid)).toList();
        node.startAgent();
        for (int i = 0; i < 3; i++) {
            ranks.forEach(rank -> rank.runs(1));
            assertThat(used(node.sample())).isEqualTo(20);
            assertThat(node.keptDescriptors()).isEqualTo(5);
        }

        ranks.forEach(node.init::reaps);
        node.sample();

        assertThat(node.keptDescriptors()).isEqualTo(1);
    }

    private static List<Integer> figures(Topology topology) {
        return List.of(
                topology.getOnlineThreads(), topology.getPresentThreads(), topology.getCores(), topology.getSockets());
    }
}
