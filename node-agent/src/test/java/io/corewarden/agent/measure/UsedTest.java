package io.corewarden.agent.measure;

import static io.corewarden.agent.FakeNode.used;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.corewarden.agent.FakeProcess;
import io.corewarden.agent.OnFakeNode;
import io.corewarden.bus.proto.NodeSample;
import io.corewarden.bus.proto.ProcessSample;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UsedTest extends OnFakeNode {

    @Test
    void aNameCannotPassForFields() throws IOException {
        FakeProcess forger = node.spawn(10).named("x) R 1 (y");
        FakeProcess twoLines = node.spawn(11).named("a\nb");
        FakeProcess nameless = node.spawn(12).named("");
        node.startAgent();
        forger.runs(3);
        twoLines.runs(2);
        nameless.runs(1);

        assertThat(node.sample().getProcessesList())
                .extracting(ProcessSample::getName, ProcessSample::getUsedMillis)
                .containsExactly(tuple("x) R 1 (y", 3000), tuple("a?b", 2000), tuple("", 1000));
    }

    @Test
    void aReusedPidIsANewProcessInItsOwnJob() throws IOException {
        FakeProcess first = node.spawn(500).inJob(1).runs(90);
        node.startAgent();
        node.sample();
        node.init.reaps(first);
        node.spawn(500).inJob(2).runs(0.2);

        NodeSample sample = node.sample();

        assertThat(used(sample, "2")).isEqualTo(0.2);
        assertThat(used(sample)).isEqualTo(0.2);
    }

    @Test
    void aReusedPidIsToldApartByItsStartWhenNoDescriptorIsKept() throws IOException {
        node.spareDescriptors(0);
        FakeProcess first = node.spawn(500).inJob(1).runs(0.1);
        node.startAgent();
        node.init.reaps(first);
        node.spawn(500).inJob(2).runs(3);

        assertThat(used(node.sample(), "2")).isEqualTo(3);
    }

    @Test
    void aDayOldProcessIsABaselineEachTimeTheAgentStarts() throws IOException {
        FakeProcess old = node.spawn(10).runs(86_400).reapsUnseen(40);
        node.startAgent();
        old.runs(5);
        assertThat(used(node.sample())).isEqualTo(5);

        old.runs(30);
        node.startAgent();
        old.runs(4);
        NodeSample sample = node.sample();

        assertThat(used(sample)).isEqualTo(4);
        assertThat(sample.getSequence()).isEqualTo(1);
    }

    @Test
    void anHourOfAChildsTimeIsCountedOnce() throws IOException {
        FakeProcess shell = node.spawn(10).inJob(1);
        node.startAgent();
        FakeProcess child = shell.child(11).inJob(1);
        List<Double> samples = new ArrayList<>();
        for (int i = 1; i <= 720; i++) {
            child.runs(5);
            if (i == 720) {
                shell.reaps(child);
            }
            samples.add(used(node.sample(), "1"));
        }

        assertThat(samples).hasSize(720).containsOnly(5.0);
        assertThat(used(node.sample())).isZero();
    }

    @Test
    void aChildOlderThanTheAgentAddsOnlyItsRemainder() throws IOException {
        FakeProcess shell = node.spawn(10);
        FakeProcess child = shell.child(11).runs(60);
        node.startAgent();
        shell.reaps(child.runs(2));

        assertThat(used(node.sample())).isEqualTo(2);
    }

    @Test
    void aChainThatDiesInOneIntervalAddsOnlyItsRemainders() throws IOException {
        FakeProcess make = node.spawn(10).inJob(1);
        FakeProcess shell = make.child(11).inJob(1).runs(10);
        FakeProcess driver = shell.child(12).inJob(1).runs(20).reapsUnseen(7);
        FakeProcess compiler = driver.child(13).inJob(1).runs(30);
        node.startAgent();
        make.reaps(shell.reaps(driver.runs(1).reaps(compiler.runs(2))));

        assertThat(used(node.sample(), "1")).isEqualTo(3);
        assertThat(used(node.sample())).isZero();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anOrphanThatDiesInTheSameIntervalAsItsParentIsNoSpikeOnItsReaper(boolean subreaper) throws IOException {
        FakeProcess manager = node.spawn(5).uid(0);
        FakeProcess script = manager.child(10).inJob(1);
        FakeProcess parent = script.child(11).inJob(1).runs(1);
        FakeProcess orphan = parent.child(12).inJob(1).runs(50);
        node.startAgent();
        script.reaps(parent);
        (subreaper ? manager : node.init).reaps(orphan.runs(2));

        assertThat(used(node.sample())).isEqualTo(2);
    }

    @Test
    void whenTwoAncestorsCouldHaveReapedAnOrphanNeitherIsChargedForIt() throws IOException {
        FakeProcess manager = node.spawn(5).inJob(2);
        FakeProcess script = manager.child(10).inJob(1);
        FakeProcess parent = script.child(11).inJob(1);
        FakeProcess orphan = parent.child(12).inJob(1).runs(10);
        node.startAgent();
        script.reaps(parent).reapsUnseen(12);
        manager.reaps(orphan);

        NodeSample sample = node.sample();

        assertThat(used(sample, "2")).isZero();
        assertThat(used(sample, "1")).isLessThanOrEqualTo(12);
    }

    @Test
    void anOrphanIsFollowedToItsNewParent() throws IOException {
        FakeProcess script = node.spawn(10).inJob(1);
        FakeProcess parent = script.child(11).inJob(1);
        FakeProcess orphan = parent.child(12).inJob(1).runs(10);
        node.startAgent();
        script.reaps(parent);
        orphan.isAdoptedBy(node.init);
        node.sample();
        node.init.reaps(orphan);
        script.reapsUnseen(15);

        NodeSample sample = node.sample();

        assertThat(used(sample, "1")).isEqualTo(15);
        assertThat(used(sample, "")).isZero();
    }

    @Test
    void aZombieIsChargedToItsJobAndNotAgainWhenReaped() throws IOException {
        FakeProcess shell = node.spawn(10);
        FakeProcess child = shell.child(11).inJob(1).runs(40);
        node.startAgent();
        child.runs(2).state('Z').cgroup("0::/");
        assertThat(used(node.sample(), "1")).isEqualTo(2);
        assertThat(used(node.sample())).isZero();

        shell.reaps(child);

        assertThat(used(node.sample())).isZero();
    }

    @Test
    void aChildOfAZombieIsLookedForFurtherUp() throws IOException {
        FakeProcess parent = node.spawn(10);
        FakeProcess child = parent.child(11).runs(40);
        node.startAgent();
        parent.state('Z');
        node.init.reaps(child.runs(1));

        assertThat(used(node.sample())).isEqualTo(1);
    }

    @ParameterizedTest(name = "parent {0}, child {1}, known before: {2}")
    @CsvSource({"10,20,true", "20,10,true", "10,20,false", "20,10,false"})
    void aChildThatDiesBetweenTheTwoReadsIsCountedOnce(int parentPid, int childPid, boolean known) throws IOException {
        node.spareDescriptors(0);
        if (!known) {
            node.startAgent();
        }
        FakeProcess parent = node.spawn(parentPid);
        FakeProcess child = parent.child(childPid);
        if (known) {
            child.runs(50);
            node.startAgent();
        }
        child.runs(3);
        AtomicInteger reads = new AtomicInteger();
        node.beforeOpening = name -> {
            if ((name.equals("10/stat") || name.equals("20/stat")) && reads.incrementAndGet() == 2) {
                parent.reaps(child);
            }
        };

        assertThat(List.of(used(node.sample()), used(node.sample()), used(node.sample())))
                .containsExactlyInAnyOrder(3.0, 0.0, 0.0);
    }

    @Test
    void aChildCaughtWhileItsParentCollectsItIsAlreadyGone() throws IOException {
        FakeProcess parent = node.spawn(10);
        FakeProcess child = parent.child(11).runs(50);
        node.startAgent();
        parent.collects(child.runs(1).state('X'));

        assertThat(used(node.sample())).isEqualTo(1);
    }

    @Test
    void timeThatNeverLandsBecauseSigchldIsIgnoredHidesNothingLater() throws IOException {
        FakeProcess parent = node.spawn(10);
        FakeProcess child = parent.child(11).runs(4);
        node.startAgent();
        child.vanishes();
        parent.runs(5);
        node.init.reapsUnseen(6);
        assertThat(used(node.sample())).isEqualTo(11);
        node.sample();

        parent.reapsUnseen(5);

        assertThat(used(node.sample())).isEqualTo(5);
    }

    @Test
    void moreReapedTimeThanTheNodeCouldHaveBurntIsNotBelieved() throws IOException {
        FakeProcess parent = node.spawn(10);
        node.startAgent();
        parent.runs(1).reapsUnseen(3600);

        assertThat(used(node.sample())).isEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"11/stat", "11/task/11/schedstat", "11/status", "11/cgroup", "11/environ"})
    void aProcessThatVanishesInMidReadIsNoErrorAndNoStray(String file) throws IOException {
        FakeProcess parent = node.spawn(10).environment("SLURM_JOB_ID=1");
        node.startAgent();
        FakeProcess child = parent.child(11).environment("SLURM_JOB_ID=1").runs(2);
        node.beforeOpening = name -> {
            if (name.equals(file)) {
                node.beforeOpening = other -> {};
                parent.reaps(child);
            }
        };

        assertThat(used(node.sample(), "1") + used(node.sample(), "1")).isEqualTo(2);
    }

    @Test
    void afterALongStopTheAgentStartsFromANewBaseline() throws IOException {
        FakeProcess busy = node.spawn(10);
        node.startAgent();
        busy.runs(601);
        assertThat(node.sweepAfter(601)).isEmpty();
        busy.runs(5);

        assertThat(used(node.sample())).isEqualTo(5);
    }

    @Test
    void aStopInMidSweepIsNotTakenForABurst() throws IOException {
        FakeProcess busy = node.spawn(10);
        node.startAgent();
        node.beforeOpening = name -> {
            if (name.equals("10/stat")) {
                node.beforeOpening = other -> {};
                node.passes(60);
                busy.runs(65);
            }
        };
        assertThat(node.sweepAfter(5)).isEmpty();
        busy.runs(5);

        assertThat(used(node.sample())).isEqualTo(5);
    }

    @ParameterizedTest(name = "seed {0}")
    @ValueSource(longs = {1, 2, 3})
    void inAnyFamilyOfOneJobEachSampleHoldsExactlyWhatWasBurnt(long seed) throws IOException {
        Random random = new Random(seed);
        List<FakeProcess> line = new ArrayList<>(List.of(node.spawn(2).inJob(1)));
        node.startAgent();
        for (int sweep = 0; sweep < 40; sweep++) {
            double burnt = 0;
            for (int step = 0; step < 6; step++) {
                FakeProcess youngest = line.get(line.size() - 1);
                if (line.size() == 1 || random.nextBoolean()) {
                    // Pids fall, as after a wrap.
                    line.add(youngest.child(30_000 - sweep * 6 - step).inJob(1));
                } else {
                    line.remove(youngest);
                    line.get(line.size() - 1).reaps(youngest);
                }
                int seconds = random.nextInt(4);
                line.get(random.nextInt(line.size())).runs(seconds);
                burnt += seconds;
            }
            assertThat(used(node.sample(), "1")).as("sweep %d", sweep).isEqualTo(burnt);
        }
    }
}
