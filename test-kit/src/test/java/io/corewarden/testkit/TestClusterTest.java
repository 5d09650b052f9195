package io.corewarden.testkit;

import static io.corewarden.testkit.JobSpec.job;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.corewarden.api.InvalidSettingException;
import io.corewarden.api.Policy;
import io.corewarden.api.PolicyFactory;
import io.corewarden.api.Settings;
import io.corewarden.testkit.TestJob.Change;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.time.Duration;
import java.time.Instant;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TestClusterTest {

    private static final String SUSPENDING = """
            policies:
              overuse:
                mode: enforce
                steps: [{after: 1m, do: notify}, {after: 10m, do: suspend, for: 5m}]
            """;

    /** Found by its service file, as an integrator's plugin is. */
    public static final class Fragile implements PolicyFactory {
        @Override
        public String name() {
            return "fragile";
        }

        @Override
        public Policy create(Settings settings) {
            return (view, findings) -> {
                if (view.runningJobs().stream().anyMatch(run -> run.name().equals("poison"))) {
                    throw new IllegalStateException("no such account");
                }
            };
        }
    }

    private static TestCluster cluster(String yaml) {
        return TestCluster.configured(yaml).withNode("node01", 16).start();
    }

    @Test
    void aGreedyJobIsWarnedSuspendedAndResumed() {
        TestCluster cluster = cluster(SUSPENDING);
        TestJob job = cluster.submit(job("alice").requestsCpus(4).usesCpus(16).runs("vasp"));

        cluster.advance(ofMinutes(11));
        assertThat(job.isRunning()).isFalse();
        cluster.advance(ofMinutes(6));

        assertThat(job.changes()).containsExactly(Change.SUSPENDED, Change.RESUMED);
        assertThat(job.notices().get(0)).contains("is using 16.0");
        TestDecision notice = job.decisions().get(0);
        assertThat(notice.reason()).contains("'vasp'");
        assertThat(notice.at()).isBetween(ofMinutes(1), ofMinutes(2));
        assertThat(notice.enforced()).isTrue();
        assertThat(notice.code()).isEqualTo("uses-more");
        assertThat(notice.evidence()).containsEntry("used", 16.0);
        assertThat(notice.toString()).contains("overuse: notify job 1 of alice on node01");
    }

    @Test
    void aConfinedJobShowsInDemandAndIsClearedOnceItMends() {
        TestCluster cluster = cluster(SUSPENDING);
        TestJob job = cluster.submit(job("alice").usesCpus(8).confined());
        cluster.advance(ofMinutes(2));

        job.usesCpus(1);
        cluster.advance(ofMinutes(2));

        assertThat(job.actions()).containsExactly("notify", "all-clear");
        assertThat(job.decisions().get(0).code()).isEqualTo("wants-more");
    }

    @Test
    void aRuleSeesAllThatWasSaidOfAJobButNothingWhileTheAgentIsAway() {
        TestCluster cluster = TestCluster.configured("""
                        rules:
                          echo:
                            time-zone: Asia/Tokyo
                            when: job.memoryGiB > 1
                            message: ${[job.name, job.queue, job.group, job.account]} ${job.programs} ${now.hour}
                        """)
                .withNode("node01", 4)
                .startingAt(Instant.parse("2027-03-01T00:00:00Z"))
                .start();
        cluster.stopAgent("node01");
        cluster.submit(job("bob").named("n").inQueue("q").inGroup("g").inAccount("a"))
                .usesMemory(2L << 30)
                .runs("orca");
        cluster.advance(ofMinutes(3));
        assertThat(cluster.decisions()).isEmpty();

        cluster.startAgent("node01");
        cluster.advance(ofMinutes(2));

        assertThat(cluster.decisions()).extracting(TestDecision::reason).containsExactly("n, q, g, a orca 9");
    }

    @Test
    void theRailsHoldAndSayWhy() {
        TestCluster cluster = cluster(SUSPENDING);
        cluster.reconfigure(SUSPENDING + "exemptions: [{user: alice, until: 2026-12-31}]");
        cluster.submit(job("alice").usesCpus(16));

        cluster.advance(ofMinutes(2));

        assertThat(cluster.decisions()).isEmpty();
        assertThat(cluster.refusals()).singleElement().asString().contains("user alice is exempt");
    }

    @Test
    void aPolicyThatThrowsFailsTheTest() {
        TestCluster cluster = cluster("");
        cluster.submit(job("alice").named("poison"));

        assertThatThrownBy(() -> cluster.advance(ofMinutes(1)))
                .isInstanceOf(AssertionError.class)
                .hasMessageContainingAll("fragile", "no such account");
    }

    @Test
    void whatCouldOnlyMakeATestPassForNoReasonIsRefused() {
        TestCluster cluster = cluster("");

        assertThatThrownBy(() -> cluster("policies: {fragile: {limit: 1}}"))
                .isInstanceOf(InvalidSettingException.class);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> cluster.submit(job("bob").requestsCpus(17)));
        assertThatIllegalArgumentException().isThrownBy(() -> job("bob").usesCpus(Double.NaN));
        assertThatIllegalArgumentException().isThrownBy(() -> cluster.stopAgent("node1"));
        assertThatIllegalArgumentException().isThrownBy(() -> cluster.advance(Duration.ofMillis(500)));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> TestCluster.configured("").start());
    }

    @Test
    void theKitShowsNothingOfTheServices() {
        Stream<Method> methods = Stream.of(
                        TestCluster.class, TestCluster.Builder.class, JobSpec.class, TestJob.class, TestDecision.class)
                .flatMap(type -> Stream.of(type.getDeclaredMethods()));

        assertThat(methods.filter(method -> Modifier.isPublic(method.getModifiers())))
                .extracting(Method::toGenericString)
                .isNotEmpty()
                .noneMatch(signature -> signature.matches(".*io\\.corewarden\\.(?!testkit\\.|api\\.).*"));
    }
}
