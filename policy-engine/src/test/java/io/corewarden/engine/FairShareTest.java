package io.corewarden.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Subject;
import io.corewarden.bus.state.Job;
import io.corewarden.bus.state.JobState;
import io.corewarden.bus.state.Node;
import io.corewarden.bus.state.Request;
import io.corewarden.bus.state.StateChange;
import io.corewarden.engine.settings.EngineSettings;
import io.corewarden.engine.settings.SettingsFile;
import java.lang.management.ManagementFactory;
import java.time.Clock;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the simulator's queue cannot list: shared groups, jobs on several nodes, jobs between states. */
class FairShareTest {

    private Instant now = Instant.parse("2026-01-05T10:00:00Z");
    private final Clock clock = ((InstantSource) () -> now).withZone(ZoneOffset.UTC);
    private EngineSettings settings = settings("");
    private final Engine engine = new Engine("lab", clock, () -> settings);
    private int jobs;
    private int nodes;

    private static EngineSettings settings(String keys) {
        SettingsFile file = SettingsFile.parse("site.yaml", "policies: {fair-share: {memory: ignore, " + keys + "}}");
        EngineSettings read = EngineSettings.read(file.root());
        file.rejectUnknownKeys();
        return read;
    }

    private void hosts(int count, int cpus) {
        for (int host = 0; host < count; host++) {
            engine.accept(new StateChange.NodeListed("g", new Node("n" + ++nodes, cpus, true, List.of("q"))));
        }
        poll();
    }

    /** One CPU on each node. */
    private String started(String user, JobState state, String... on) {
        Job.Run run = new Job.Run(
                "r",
                "",
                now.minusSeconds(3600),
                Stream.of(on).map(node -> new Job.Placement(node, 1)).toList());
        return list(user, state, on.length, now, run, null);
    }

    private String queued(String user, int cpus) {
        return list(user, JobState.QUEUED, cpus, now, null, Request.ANY_NODE);
    }

    private String list(String user, JobState state, int cpus, Instant submitted, Job.Run run, Request request) {
        String id = String.valueOf(++jobs);
        String group = user.equals("carol") ? "physics" : "chemistry";
        engine.accept(new StateChange.JobListed(
                "g", new Job(id, "n", user, null, group, null, "q", state, cpus, submitted, run, request, List.of())));
        return id;
    }

    private void poll() {
        engine.accept(new StateChange.Polled("g", now, now.plusSeconds(15), jobs, nodes, null));
    }

    private List<Decision> loansAfter(int seconds) {
        poll();
        now = now.plusSeconds(seconds);
        poll();
        return engine.decide().stream()
                .filter(decision -> decision.action() == Action.LEND)
                .toList();
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            share-by: user               | 2
            share-by: group              | 3
            group-shares: {chemistry: 5} | 1
            """)
    void theMembersOfAGroupShareOneGuarantee(String keys, int loans) {
        settings = settings(keys);
        hosts(1, 6);
        for (int pair = 0; pair < 3; pair++) {
            started("alice", JobState.RUNNING, "n1");
            started("bob", JobState.RUNNING, "n1");
            queued("carol", 1);
            queued("carol", 1);
        }

        assertThat(loansAfter(30)).hasSize(loans);
    }

    @Test
    void aJobOnSeveralNodesIsAVictimOnlyByChoiceAndWithinOnePool() {
        hosts(2, 2);
        started("alice", JobState.RUNNING, "n1", "n2");
        started("alice", JobState.RUNNING, "n1", "n2");
        queued("carol", 1);
        assertThat(loansAfter(30)).isEmpty();

        settings = settings("also-suspend: multi-node, shares: {carol: 9}, pools: {other: {nodes: n2}}");
        assertThat(loansAfter(1)).isEmpty();

        settings = settings("also-suspend: multi-node");
        assertThat(loansAfter(1)).hasSize(1);
    }

    @ParameterizedTest
    @EnumSource(names = {"OTHER", "SUSPENDED"})
    void theCpusOfAJobThatIsNotRunningAreNotFree(JobState state) {
        hosts(1, 4);
        started("alice", state, "n1");
        List<String> running = Stream.generate(() -> started("alice", JobState.RUNNING, "n1"))
                .limit(3)
                .toList();
        queued("carol", 1);

        assertThat(loansAfter(30))
                .singleElement()
                .satisfies(loan -> assertThat(loan.loan().victims())
                        .singleElement()
                        .extracting(Subject::job)
                        .isIn(running));
    }

    @Test
    void nobodyIsSuspendedWhileAHostHasRoomOrForAJobWhoseNeedsAreUnknown() {
        settings = settings("shares: {carol: 9}");
        hosts(2, 2);
        Stream.of("n1", "n1", "n2").forEach(node -> started("alice", JobState.RUNNING, node));
        queued("carol", 1);
        list("carol", JobState.QUEUED, 2, now, null, null);

        assertThat(loansAfter(30)).isEmpty();
        queued("carol", 2);
        assertThat(loansAfter(30)).hasSize(1);
    }

    @ParameterizedTest(name = "off by {0} s")
    @ValueSource(ints = {-3600, 3600})
    void aSchedulersWrongClockNeitherHastensNorDelaysALoan(int skew) {
        hosts(1, 2);
        started("alice", JobState.RUNNING, "n1");
        started("alice", JobState.RUNNING, "n1");
        list("carol", JobState.QUEUED, 1, now.plusSeconds(skew), null, Request.ANY_NODE);

        assertThat(loansAfter(29)).isEmpty();
        assertThat(loansAfter(1)).hasSize(1);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            steps: [{after: 1m, do: notify}] | steps: fair-share has no ladder
            shares: {alice: 0}               | shares.alice: '0' is out of range
            also-suspend: unstoppable        | Write one of: multi-node, interactive, gpu, licence, wall-clock
            pools: {big: {}}                 | pools.big: names no nodes
            pools: {big: {nodes: 'n[1-4]'}}  | pools.big.nodes: takes names
            max-lone: 1h                     | Did you mean 'max-loan'?
            """)
    void aMistakeIsNamed(String keys, String complaint) {
        assertThatThrownBy(() -> settings(keys))
                .hasMessageStartingWith("site.yaml:1: policies.fair-share.")
                .hasMessageContaining(complaint);
    }

    @Tag("slow")
    @Test
    void aBusyClusterIsTickedAHundredThousandTimes() {
        hosts(70, 2);
        for (int job = 0; job < 140; job++) {
            started("user" + job % 5, JobState.RUNNING, "n" + (1 + job / 2));
        }
        for (int job = 0; job < 3000; job++) {
            queued("user" + job % 5, 1 + job % 2);
        }
        queued("carol", 2);

        long began = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
        int loans = 0;
        for (int tick = 0; tick < 100_000; tick++) {
            loans += loansAfter(60).size();
        }
        System.out.println(
                "MEASURED " + (ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - began) / 100_000_000
                        + " microseconds of CPU a tick");

        assertThat(loans).isEqualTo(1);
    }
}
