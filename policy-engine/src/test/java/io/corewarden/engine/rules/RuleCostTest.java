package io.corewarden.engine.rules;

import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.api.Policy;
import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Mode;
import io.corewarden.bus.state.Job;
import io.corewarden.bus.state.JobState;
import io.corewarden.bus.state.Node;
import io.corewarden.bus.state.StateChange;
import io.corewarden.bus.usage.NodeUsage;
import io.corewarden.engine.Engine;
import io.corewarden.engine.settings.EngineSettings;
import io.corewarden.engine.settings.PolicySettings;
import io.corewarden.engine.settings.SettingsFile;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The CPU time of one rule in one tick, on 10,000 nodes with 100,000 running jobs of 1,000 users. */
@Tag("slow")
class RuleCostTest {

    private static final int NODES = 10_000;
    private static final int JOBS_PER_NODE = 10;
    private static final int TICKS = 9;
    private static final Instant NOW = Instant.parse("2027-01-04T10:00:00Z");
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    /** Each is true of the first job alone, or of its user. */
    private static final String RULES = """
            rules:
              idle-cpus:
                when: job.cpus >= 4 && job.used < 0.1 * job.granted
                message: &message Found.
                steps: &steps [{after: 0s, do: notify}]
              banned-program:
                {when: "job.programs.exists(name, name in ['xmrig', 'minerd'])", message: *message, steps: *steps}
              pattern: {when: "job.name.matches(r'^run-0+$')", message: *message, steps: *steps}
              daytime-limit:
                about: user
                time-zone: Europe/Berlin
                when: now.weekday <= 5 && now.hour >= 8 && now.hour < 18 && user.runningCpus > 400
                message: *message
                steps: *steps
            """;

    private final Map<String, List<Long>> nanos = new TreeMap<>();

    @Test
    void eachRuleFindsItsOneSubject() {
        EngineSettings written =
                EngineSettings.read(SettingsFile.parse("site.yaml", RULES).root(), List.of());
        EngineSettings settings =
                new EngineSettings(written.policies().stream().map(this::timed).toList(), written.rails(), List.of());
        Engine engine = new Engine("cost", Clock.fixed(NOW, ZoneOffset.UTC), () -> settings);
        for (int node = 0; node < NODES; node++) {
            fill(engine, node);
        }
        engine.accept(new StateChange.Polled("g", NOW, NOW, NODES * JOBS_PER_NODE, NODES, null));

        List<Decision> decisions = new ArrayList<>();
        for (int tick = 0; tick < TICKS; tick++) {
            decisions.addAll(engine.decide());
        }

        assertThat(decisions).extracting(Decision::policy).containsExactlyInAnyOrderElementsOf(nanos.keySet());
        nanos.forEach((rule, times) -> System.out.println(
                "MEASURED " + rule + ": " + times.stream().sorted().toList().get(TICKS / 2) / 1_000_000 + " ms"));
    }

    private PolicySettings timed(PolicySettings rule) {
        Policy timed = (view, findings) -> {
            long before = THREADS.getCurrentThreadCpuTime();
            rule.policy().evaluate(view, findings);
            nanos.computeIfAbsent(rule.name(), name -> new ArrayList<>())
                    .add(THREADS.getCurrentThreadCpuTime() - before);
        };
        return new PolicySettings(rule.name(), timed, Mode.OBSERVE, rule.steps(), rule.clearAfter());
    }

    private static void fill(Engine engine, int index) {
        String node = "node" + index;
        List<NodeUsage.Run> runs = new ArrayList<>();
        for (int number = index * JOBS_PER_NODE; number < (index + 1) * JOBS_PER_NODE; number++) {
            String id = String.valueOf(number);
            String user = "user" + number % 1_000;
            int cpus = number == 0 ? 8 : 4;
            double used = number == 0 ? 0.5 : 3.9;
            Job.Run run = new Job.Run("1", id, NOW.minus(Duration.ofHours(1)), List.of(new Job.Placement(node, cpus)));
            engine.accept(new StateChange.JobListed(
                    "g",
                    new Job(
                            id,
                            "run-" + id,
                            user,
                            null,
                            null,
                            null,
                            "batch",
                            JobState.RUNNING,
                            cpus,
                            run.started(),
                            run)));
            NodeUsage.Program program = new NodeUsage.Program(number == 0 ? "xmrig" : "vasp", 1, 1, 4, used, used);
            runs.add(new NodeUsage.Run(id, "1", user, cpus, used, used, 15 * used, 1 << 30, 1, List.of(program)));
        }
        NodeUsage.Hardware hardware = new NodeUsage.Hardware(64, 64, 64, 1, 1L << 38, 1L << 37);
        engine.accept(new StateChange.NodeListed("g", new Node(node, 64, true, List.of("batch"))));
        engine.accept(new NodeUsage(node, NOW.minusSeconds(15), NOW, 1, hardware, runs, 0, 0, List.of()));
    }
}
