package io.corewarden.simulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.corewarden.api.InvalidSettingException;
import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Outcome;
import io.corewarden.bus.decision.Subject;
import io.corewarden.bus.state.Capacity.Sign;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the capacity policy finds, and what it says. */
class ShrinkingNodeTest {

    private final DriftStory story = new DriftStory("mode: enforce");

    @Test
    void theAdminIsToldWhatTheHookDidWhatItCostsAndWhatMendsIt() {
        story.healthy("cloud1");
        story.minutes(5);
        story.shrunk("cloud1");
        story.minutes(30);

        Decision notice = story.only();
        assertThat(notice.code()).isEqualTo("cores-counted");
        assertThat(notice.subject().node()).isEqualTo("cloud1");
        assertThat(notice.reason())
                .isEqualTo("cloud1 advertises 1 of its 2 CPUs because the cgroups hook is most likely counting cores"
                        + " instead of threads, which costs the cluster 1 CPU; setting use_hyperthreads to true in the"
                        + " hook's configuration mends that for good, while qmgr alone will not last, since the hook"
                        + " overwrites ncpus whenever MoM restarts or gets SIGHUP. It advertised 2 until 2026-01-05"
                        + " 09:05 UTC, and its memory has gone from 8.0 GiB to 6.8 GiB as the hook keeps a reserve.");
        assertThat(notice.advice())
                .contains("import hook pbs_cgroups", "restart pbs_mom")
                .endsWith("accept.");
        assertThat(notice.evidence()).containsEntry("cpusLost", 1).containsEntry("advertisedBefore", 2);
        assertThat(story.cluster.outcomes()).extracting(Outcome::status).containsExactly(Outcome.Status.APPLIED);
        assertThat(story.cpus("cloud1")).as("repair is opt-in").isEqualTo(1);
    }

    @Test
    void fiveHundredLikeNodesGiveOneFinding() {
        IntStream.range(0, 500).forEach(n -> story.shrunk("cloud%03d".formatted(n)));
        story.minutes(4);

        Decision notice = story.only();
        assertThat(notice.subject()).isEqualTo(Subject.ofNodeGroup("cores-counted/1-of-2/hook"));
        assertThat(notice.reason())
                .startsWith("Each of 500 nodes (cloud000, cloud001, cloud002 and 497 more) advertises 1 of its 2")
                .contains("costs the cluster 500 CPUs");
        assertThat(notice.evidence()).containsEntry("nodeCount", 500);
    }

    @Test
    void aGroupKeepsItsEpisodeWhileEveryMemberIsReplacedAndThroughAnHourWithNone() {
        for (int n = 0; n < 4; n++) {
            story.shrunk("cloud" + n);
            story.minutes(4);
            story.cluster.queue().removeNode("cloud" + n);
            story.minutes(n == 1 ? 60 : 0);
        }
        story.shrunk("cloud0");
        story.minutes(4);
        assertThat(story.steps()).containsExactly("notify cores-counted");

        story.pbs("cloud0", 2, 2, 6928, Sign.SET_BY_NODE);
        story.minutes(4);
        assertThat(story.steps()).containsExactly("notify cores-counted", "all-clear cores-counted");
    }

    @Test
    @Tag("slow")
    void aGroupWhoseNodesNeverComeBackEndsWithoutAnAllClear() {
        story.shrunk("cloud1");
        story.minutes(4);
        story.cluster.queue().removeNode("cloud1");
        story.minutes(25 * 60);
        story.shrunk("cloud2");
        story.minutes(4);

        assertThat(story.steps()).containsExactly("notify cores-counted", "notify cores-counted");
    }

    @Test
    void nodesThatAreEachWrongOnlyWhileTheyBootRaiseNoAlarm() {
        for (int n = 0; n < 10; n++) {
            story.shrunk("cloud" + n);
            story.minutes(1);
            story.healthy("cloud" + n);
        }
        story.minutes(5);

        assertThat(story.steps()).isEmpty();
    }

    @Test
    void aSmallerMachineUnderAUsedNameHasNotShrunk() {
        List.of("deleted", "stopped", "swapped").forEach(name -> story.pbs(name, 8, 8, 32768));
        story.list("powered", 8, true, DriftStory.slurmConf(8, 8));
        story.minutes(3);
        story.cluster.queue().removeNode("deleted");
        story.pbs("stopped", 8, 8, 32768, Sign.OUT_OF_TOUCH);
        story.list("powered", 8, true, DriftStory.slurmConf(8, 8, Sign.OUT_OF_TOUCH));
        story.minutes(1);
        story.pbs("deleted", 4, 4, 32768);
        story.pbs("stopped", 4, 4, 32768);
        story.pbs("swapped", 4, 4, 16384);
        story.list("powered", 4, true, DriftStory.slurmConf(4, 4));
        story.minutes(10);

        assertThat(story.steps()).isEmpty();
    }

    @Test
    void aNodeThatIsDownOrOffersNothingIsNotJudged() {
        story.pbs("down", 1, 2, 8192, Sign.OUT_OF_TOUCH);
        story.gridEngine("login", 0, 8, 8);
        story.minutes(10);

        assertThat(story.steps()).isEmpty();
    }

    @Test
    void withNothingButThePastToGoByAFallIsFoundAlsoAcrossARestartOfTheEngine() {
        story.slurm("n1", 8, 8, 8);
        story.minutes(3);
        story.cluster.services().stopEngine();
        story.slurm("n1", 4, 4, 4);
        story.minutes(1);
        story.cluster.services().startEngine();
        story.minutes(4);
        story.cluster.services().startEngine();
        story.minutes(4);

        assertThat(story.only().code()).isEqualTo("cpus-fell");
        assertThat(story.only().reason()).startsWith("n1 advertises 4 CPUs where it had 8");
    }

    @Test
    void slurmsOwnComplaintIsEnoughAndItsCureIsNoFall() {
        story.slurm("n1", 8, 8, 8, Sign.TOO_FEW_CPUS);
        story.minutes(4);
        assertThat(story.only().advice()).contains("slurmd -C", "NodeName=n1 State=RESUME");
        story.slurm("n1", 4, 4, 4);
        story.minutes(10);

        assertThat(story.steps()).containsExactly("notify too-many-cpus", "all-clear too-many-cpus");
    }

    @ParameterizedTest(name = "{0} advertised, {1} present, {2} online, {3} allowed, {4} cores: {5}")
    @CsvSource({
        "16,  8,  8,  0, 8, too-many-cpus, 0,  8, larger machine",
        " 6,  8,  8,  0, 8, too-few-cpus,  2,  0, stale",
        " 8, 16, 16,  0, 8, cores-counted, 8,  0, cores instead of threads",
        " 8,  8,  6,  6, 6, offline-cpus,  2,  2, 2 of its 8 CPUs offline",
        " 6,  8,  6,  0, 6, offline-cpus,  2,  0, 2 of its 8 CPUs offline",
        " 8,  8,  8,  2, 8, cpuset,        6,  6, leaves 2 to jobs",
    })
    void theAgentsHardwareNamesTheCause(
            int advertised,
            int present,
            int online,
            int allowed,
            int cores,
            String code,
            int lost,
            int over,
            String words) {
        story.slurm("n1", advertised, advertised, advertised);
        story.agent("n1", present, online, allowed, cores);
        story.minutes(4);

        assertThat(story.only().code()).isEqualTo(code);
        assertThat(story.only().reason()).contains(words);
        assertThat(story.only().evidence()).containsEntry("cpusLost", lost).containsEntry("cpusOver", over);
    }

    @Test
    void aSlurmNodeConfiguredWithOneCpuForEachCoreIsAsItsAdminMeant() {
        story.slurm("n1", 8, 16, 8);
        story.agent("n1", 16, 16, 16, 8);
        story.minutes(10);

        assertThat(story.steps()).isEmpty();
    }

    @Test
    void anAgentThatFallsSilentDoesNotClearWhatItFound() {
        story.slurm("n1", 8, 8, 8);
        story.agent("n1", 8, 6, 6, 6);
        story.minutes(4);
        story.silence("n1");
        story.minutes(90);

        assertThat(story.steps()).containsExactly("notify offline-cpus");
    }

    @Test
    void anAcceptedDifferenceIsPassedOverUntilItChanges() {
        DriftStory site = new DriftStory("accept: [{nodes: ['gpu*'], cpus: 6}, {cause: cores-counted}]");
        site.gridEngine("GPU1.example.org", 6, 8, 8);
        site.gridEngine("n1", 8, 16, 8);
        site.minutes(10);
        assertThat(site.steps()).isEmpty();

        site.gridEngine("GPU1.example.org", 5, 8, 8);
        site.minutes(4);
        assertThat(site.steps()).containsExactly("notify too-few-cpus");
    }

    @Test
    void anExemptNodeIsLeftOutOfItsGroup() {
        DriftStory site = new DriftStory("", "exemptions: [{node: cloud2, until: 2030-01-01}]");
        site.shrunk("cloud1");
        site.shrunk("cloud2");
        site.minutes(4);

        assertThat(site.only().evidence()).containsEntry("nodes", List.of("cloud1"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "accept: [{}]                       | names nodes, a cause or a count",
                "accept: [{nodes: [], cpus: 2}]     | names nodes, a cause or a count",
                "accept: [{cause: hyperthreads}]    | cores-counted",
                "accept: [{nodes: \"n[01-10]\"}]    | wildcards",
                "steps: [{after: 1m, do: terminate}] | notify",
            })
    void aBadSettingIsRefusedWithItsCure(String settings, String cure) {
        assertThatThrownBy(() -> new DriftStory(settings))
                .isInstanceOf(InvalidSettingException.class)
                .hasMessageContaining(cure);
    }
}
