package io.corewarden.server.doctor;

import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.bus.Message;
import io.corewarden.bus.decision.Mode;
import io.corewarden.bus.engine.EngineStatus;
import io.corewarden.bus.engine.EngineStatus.Kind;
import io.corewarden.bus.engine.EngineStatus.PolicyStatus;
import io.corewarden.bus.proto.NodeSample;
import io.corewarden.bus.sample.Samples;
import io.corewarden.bus.state.Capacity;
import io.corewarden.bus.state.Job;
import io.corewarden.bus.state.JobState;
import io.corewarden.bus.state.Node;
import io.corewarden.bus.state.StateChange.Polled;
import io.corewarden.bus.usage.NodeUsage;
import io.corewarden.executor.check.Check;
import io.corewarden.executor.scheduler.Listing;
import io.corewarden.server.bus.TopicReader.Entry;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each test begins with a healthy n1. Times are seconds from now. */
class TrafficTest {

    private static final Instant NOW = Instant.parse("2026-03-02T09:00:00Z");

    private final List<Node> nodes = new ArrayList<>(List.of(node("N1.example.org", true)));
    private final List<Job> jobs = new ArrayList<>();
    private Traffic traffic = new Traffic(NOW);

    @BeforeEach
    void aHealthyCluster() {
        poll(-5, -5, null);
        engine(null, null);
        report("n1", -100, 0, sample -> sample);
        usage("n1", 15.8, 0.2, 0.1);
    }

    @Test
    void aHealthyClusterHasOnlyGoodNews() {
        assertThat(checks())
                .extracting(Check::detail)
                .containsExactly(
                        "It polled the scheduler 5s ago.",
                        "It reported 3s ago.",
                        "Of 1 node in service, 1 has an agent that reports.",
                        "Of 16.0 busy CPUs, 0.2 (1%) belong to no job.");
        assertThat(findings()).isEmpty();
    }

    @Test
    void anAgentIsMissedOnlyOnANodeThatIsInService() {
        nodes.addAll(List.of(node("never", true), node("stopped", true), node("drained", false)));
        nodes.add(new Node("cloud", 2, true, List.of(), List.of(), true, null, null));
        report("stopped", -100, -40, sample -> sample);

        assertThat(finding("agents").detail()).endsWith("Missing: never, stopped.");
    }

    @Test
    void aNodeThatIsPoweredDownOrBootsForAJobIsNotMissed() {
        Capacity away = new Capacity(Capacity.SLURM, 2, 2, 0, List.of(Capacity.Sign.OUT_OF_TOUCH));
        nodes.addAll(
                List.of(node("asleep", true).with(away), node("booting", true).with(away)));
        jobs.add(jobOn("booting"));
        assertThat(findings()).isEmpty();

        nodes.add(node("draining", false));
        jobs.add(jobOn("draining"));
        assertThat(finding("agents").detail()).endsWith("Missing: draining.");
    }

    @Test
    void tenThousandMissingAgentsAreOneShortFinding() {
        for (int i = 0; i < 10_000; i++) {
            nodes.add(node("c" + i, true));
        }

        assertThat(finding("agents").detail()).endsWith("and 9992 more.").hasSizeLessThan(200);
    }

    @Test
    void anAgentUnderAnotherNameIsPointedOut() {
        report("ip-10-0-0-7", -100, 0, sample -> sample);

        assertThat(finding("agent-name").detail()).contains("ip-10-0-0-7");
    }

    @Test
    void aClockThatRunsAtHalfPaceIsSkewed() {
        reportOnN2(sample -> sample.setUptimeMillis(sample.getUptimeMillis() / 2));

        assertThat(finding("agent-clock").detail()).contains("n2");
    }

    @ParameterizedTest
    @CsvSource({"3600, n2 (1h ahead)", "-45, n2 (45s behind)"})
    void aWrongTimeOfDayIsANote(long aheadSeconds, String named) {
        reportOnN2(sample -> sample.setSentEpochMillis(sample.getSentEpochMillis() + aheadSeconds * 1000));

        assertThat(finding("agent-time").detail()).contains(named);
        assertThat(finding("agent-time").status()).isEqualTo(Check.Status.NOTE);
    }

    @Test
    void anAgentThatTellsNoTimeOfDayHasNoWrongOne() {
        reportOnN2(NodeSample.Builder::clearSentEpochMillis);

        assertThat(findings()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {5, 25})
    void aFirstOrLastSampleThatWasSlowOnItsWayIsNoBadClock(int sequence) {
        reportOnN2(sample -> sample.getSequence() != sequence
                ? sample
                : sample.setUptimeMillis(sample.getUptimeMillis() - 40_000)
                        .setSentEpochMillis(sample.getSentEpochMillis() - 40_000));

        assertThat(findings()).isEmpty();
    }

    @Test
    void anEngineThatStandsDownIsAProblemAndAPausedOneANote() {
        engine("the last poll failed", null);
        assertThat(finding("engine").status()).isEqualTo(Check.Status.PROBLEM);
        assertThat(finding("engine").detail()).endsWith("the last poll failed");

        engine(null, "paused by alice");
        assertThat(finding("engine").status()).isEqualTo(Check.Status.NOTE);
    }

    @Test
    void aPolicyThatTheEngineHasDisabledIsNamed() {
        engine(
                null,
                null,
                new PolicyStatus("overuse", Kind.BUILT_IN, Mode.OBSERVE, "", null, null, 0, 0),
                new PolicyStatus("idle", Kind.PLUGIN, Mode.OBSERVE, "", "it threw", null, 0, 0));

        assertThat(finding("policy-disabled").detail()).isEqualTo("idle no longer runs: it threw");
    }

    @Test
    void aBacklogIsLateButItsClockIsRight() {
        reportOnN2(sample -> sample.setHeldMillis(45_000));

        assertThat(finding("agent-late").detail()).contains("n2");
    }

    @Test
    void anAgentOfANewerReleaseIsNotCalledMissing() {
        reportOnN2(sample -> sample.setFormat(2));

        assertThat(finding("agent-release").detail()).contains("n2");
    }

    @Test
    void twoAgentsWithOneNameAreFoundAndARebootIsNot() {
        reportOnN2(sample -> sample.getSequence() < 15
                ? sample
                : sample.setBootId("second").setUptimeMillis(sample.getUptimeMillis() - 900_000));
        assertThat(findings()).isEmpty();

        report("n2", -20, 0, sample -> sample.setBootId("boot" + sample.getSequence() % 2));
        assertThat(finding("agent-twice").detail()).contains("n2");
    }

    @Test
    void cpuWhoseJobCannotBeNamedIsToldFromCpuThatHasNone() {
        usage("n2", 0, 6, 0);
        usage("n3", 1, 3, 3);

        assertThat(findings())
                .extracting(Check::detail)
                .containsExactly(
                        "Of 26.0 busy CPUs, 9.2 (35%) belong to no job. Jobs could not be named or confirmed on n2"
                                + " (6.0 CPUs).",
                        "CPU is used outside every job on n3 (3.0 CPUs, most of all bob's mpirun).");
    }

    @ParameterizedTest
    @CsvSource({"-300, -300, , executor", "-5, -5, squeue failed, executor", "120, -5, , clock", "-200, -5, , clock"})
    void aPollThatIsOldOrFailedOrOutOfStepIsAProblem(long began, long appended, String failure, String code) {
        poll(began, appended, failure);

        assertThat(finding(code).status()).isEqualTo(Check.Status.PROBLEM);
    }

    @Test
    void samplesThatNobodyReadsShowThatTheServicesAreMissing() {
        traffic = new Traffic(NOW);
        report("n1", -100, 0, sample -> sample);

        assertThat(findings()).extracting(Check::code).containsExactly("executor", "engine", "aggregator");
    }

    private void reportOnN2(UnaryOperator<NodeSample.Builder> fault) {
        nodes.add(node("n2", true));
        report("n2", -100, 0, fault);
    }

    private void report(String node, int from, int to, UnaryOperator<NodeSample.Builder> fault) {
        for (int second = from; second <= to; second += 5) {
            NodeSample.Builder sample = NodeSample.newBuilder()
                    .setFormat(Samples.FORMAT)
                    .setNode(node)
                    .setBootId("first")
                    .setSequence(25 + second / 5)
                    .setUptimeMillis(1_000_000 + second * 1000L)
                    .setSentEpochMillis(NOW.plusSeconds(second).toEpochMilli())
                    .setElapsedMillis(5000);
            add(Samples.message(fault.apply(sample).build()), second);
        }
    }

    private void usage(String node, double inJobs, double unattributed, double stray) {
        NodeUsage.Program program = new NodeUsage.Program("mpirun", 9, 1, 1, stray, stray);
        add(
                new NodeUsage(
                                node,
                                NOW.minusSeconds(15),
                                NOW,
                                1,
                                new NodeUsage.Hardware(16, 16, 16, 1, 0, 0),
                                List.of(new NodeUsage.Run("1", "0", "alice", 16, inJobs, inJobs, 0, 0, 1, List.of())),
                                0,
                                unattributed,
                                List.of(new NodeUsage.Stray("bob", 1002, stray, stray, List.of(program))))
                        .toMessage(),
                0);
    }

    private void poll(long began, long appended, String failure) {
        add(new Polled("g", NOW.plusSeconds(began), NOW.plusSeconds(began + 20), 0, 1, failure).toMessage(), appended);
    }

    private void engine(String standingDown, String paused, PolicyStatus... policies) {
        add(
                new EngineStatus(NOW.minusSeconds(3), standingDown, paused, 0, List.of(policies), false, List.of())
                        .toMessage(),
                -3);
    }

    private static Job jobOn(String node) {
        Job.Run run = new Job.Run("0", node, NOW, List.of(new Job.Placement(node, 2)));
        return new Job(node, "job", "alice", null, null, null, "batch", JobState.RUNNING, 2, NOW, run, null, List.of());
    }

    private void add(Message message, long second) {
        traffic.add(new Entry(message, NOW.plusSeconds(second), 0, 0));
    }

    private List<Check> checks() {
        return traffic.checks(Optional.of(new Listing(jobs, nodes, List.of())));
    }

    private List<Check> findings() {
        return checks().stream().filter(check -> check.cure() != null).toList();
    }

    private Check finding(String code) {
        assertThat(findings()).extracting(Check::code).containsExactly(code);
        return findings().get(0);
    }

    private static Node node(String name, boolean available) {
        return new Node(name, 2, available, List.of());
    }
}
