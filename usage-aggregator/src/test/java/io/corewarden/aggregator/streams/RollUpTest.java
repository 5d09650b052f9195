package io.corewarden.aggregator.streams;

import static io.corewarden.aggregator.streams.Rig.ALICE;
import static io.corewarden.aggregator.streams.Rig.BOB;
import static io.corewarden.aggregator.streams.Rig.ZERO;
import static io.corewarden.aggregator.streams.Rig.claim;
import static io.corewarden.aggregator.streams.Rig.grant;
import static io.corewarden.aggregator.streams.Rig.sample;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.corewarden.aggregator.AggregatorSettings;
import io.corewarden.bus.Topic;
import io.corewarden.bus.proto.Claim;
import io.corewarden.bus.state.Allocation;
import io.corewarden.bus.usage.JobUsage;
import io.corewarden.bus.usage.UserUsage;
import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class RollUpTest {

    @AutoClose
    private final Rig rig = new Rig(new AggregatorSettings(
            Duration.ofSeconds(15), Duration.ofMinutes(1), Duration.ofMinutes(1), AggregatorSettings.Count.THREADS));

    @Test
    void aRunIsSummedOverItsNodesAndAUserOverTheirRuns() {
        rig.allocate(0, "n1", grant("1", "r", ALICE, 4), grant("2", "r", ALICE, 2));
        rig.allocate(0, "n2", grant("1", "r", ALICE, 2), grant("3", "r", BOB, 1));
        for (int second = 0; second < 60; second += 5) {
            if (second < 30) {
                rig.run("n1", second, second + 5, claim("1", ALICE, 4), claim("2", ALICE, 1));
            } else {
                rig.run("n1", second, second + 5, claim("1", ALICE, 2));
            }
            rig.run("n2", second, second + 5, claim("1", ALICE, 2), claim("3", BOB, 0.5));
        }
        assertThat(rig.read(Topic.JOB_USAGE, JobUsage.class)).isEmpty();

        rig.run("n1", 60, 75);

        assertThat(rig.read(Topic.JOB_USAGE, JobUsage.class))
                .extracting(
                        JobUsage::job,
                        JobUsage::nodes,
                        JobUsage::granted,
                        JobUsage::used,
                        JobUsage::cpuSeconds,
                        JobUsage::coverage)
                .containsExactlyInAnyOrder(
                        tuple("1", 2, 6.0, 5.0, 300.0, 1.0),
                        tuple("2", 1, 2.0, 1.0, 30.0, 0.5),
                        tuple("3", 1, 1.0, 0.5, 30.0, 1.0));
        assertThat(rig.read(Topic.USER_USAGE, UserUsage.class))
                .containsExactlyInAnyOrder(
                        new UserUsage("alice", ZERO, ZERO.plusSeconds(60), 2, 7, 5.5, 5.5, 330, 330, 60),
                        new UserUsage("bob", ZERO, ZERO.plusSeconds(60), 1, 1, 0.5, 0.5, 30, 30, 60));
    }

    @Test
    void aLargeRollUpWaitsForTheLullBetweenNodeWindows() {
        int jobs = 250;
        rig.allocate(
                0,
                "n1",
                IntStream.range(0, jobs)
                        .mapToObj(job -> new Allocation.Grant("" + job, "r", "" + job, "user" + job, (long) ALICE, 1))
                        .toArray(Allocation.Grant[]::new));
        rig.run(
                "n1",
                45,
                60,
                IntStream.range(0, jobs)
                        .mapToObj(job -> claim("" + job, ALICE, 1))
                        .toArray(Claim.Builder[]::new));

        IntStream.range(0, 300).forEach(node -> rig.run("other" + node, 70, 75));
        int whileWindowsClose = rig.read(Topic.JOB_USAGE, JobUsage.class).size();
        IntStream.range(0, 300).forEach(node -> rig.run("other" + node, 75, 80));

        assertThat(whileWindowsClose).isLessThan(jobs);
        assertThat(rig.read(Topic.JOB_USAGE, JobUsage.class)).hasSize(jobs - whileWindowsClose);
    }

    @Test
    void olderUseCountsLess() {
        rig.allocate(0, "n1", grant("1", "r", ALICE, 1));
        rig.run("n1", 0, 195, claim("1", ALICE, 1));

        assertThat(rig.read(Topic.USER_USAGE, UserUsage.class))
                .extracting(UserUsage::decayedCpuSeconds)
                .containsExactly(60.0, 90.0, 105.0);
    }

    @Test
    void whatArrivesAfterItsWindowWasPublishedIsNotLost() {
        rig.allocate(0, "n1", grant("1", "r", ALICE, 1));
        rig.run("n1", 0, 30, claim("1", ALICE, 1));
        rig.run("n2", 30, 200);
        for (int second = 35; second <= 60; second += 5) {
            rig.send(200, sample("n1", second, claim("1", ALICE, 1)).setHeldMillis((200 - second) * 1000));
        }
        rig.run("n2", 200, 230);

        assertThat(rig.read(Topic.JOB_USAGE, JobUsage.class))
                .extracting(JobUsage::start, JobUsage::cpuSeconds)
                .containsExactly(tuple(ZERO, 30.0), tuple(ZERO, 30.0));
    }
}
