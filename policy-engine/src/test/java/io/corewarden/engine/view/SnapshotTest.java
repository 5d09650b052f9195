package io.corewarden.engine.view;

import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.api.ClusterView;
import io.corewarden.api.JobRun;
import io.corewarden.api.NodeLoad;
import io.corewarden.api.Program;
import io.corewarden.api.RunLoad;
import io.corewarden.bus.decision.Loan;
import io.corewarden.bus.decision.Subject;
import io.corewarden.bus.state.Capacity;
import io.corewarden.bus.state.Job;
import io.corewarden.bus.state.JobState;
import io.corewarden.bus.state.Node;
import io.corewarden.bus.state.OpenLoan;
import io.corewarden.bus.state.Request;
import io.corewarden.bus.state.StateChange;
import io.corewarden.bus.usage.NodeUsage;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Views last from tick to tick, and are mended where something changed. None may show what is no longer so. */
class SnapshotTest {

    private static final int NODES = 3;
    private static final int JOBS = 6;

    private final Random random = new Random(1);
    private final Listings lasting = new Listings();
    private final Map<String, StateChange> listed = new HashMap<>();
    private final Map<String, NodeUsage> windows = new HashMap<>();
    private Instant now = Instant.parse("2027-01-04T10:00:00Z");
    private double minCoverage = 0.8;

    @Test
    void afterAnyChangesItShowsWhatOneMadeFromNothingShows() {
        Listings fresh = new Listings();
        int loadsSeen = 0;
        for (int tick = 0; tick < 10_000; tick++) {
            IntStream.range(0, random.nextInt(4)).forEach(change -> changeSomething());
            now = now.plus(random.nextInt(100) == 0 ? Duration.ofDays(4) : Duration.ofSeconds(3));
            fresh.restart();
            fresh.poll(List.copyOf(listed.values()), now);
            windows.values().forEach(fresh::measure);

            ClusterView view = lasting.view(now, minCoverage, List.of());

            assertThat(describe(view)).as("tick %d", tick).isEqualTo(describe(fresh.view(now, minCoverage, List.of())));
            loadsSeen +=
                    view.runningJobs().stream().anyMatch(run -> !run.loads().isEmpty()) ? 1 : 0;
        }
        assertThat(loadsSeen).isGreaterThan(1_000);
    }

    @Test
    void aWindowDoesNotCountAgainstALaterRunOrOneThatIsListedElsewhere() {
        lasting.poll(List.of(node("n0"), node("n1"), job("1", JobState.RUNNING, "r0", List.of("n0"))), now);
        NodeUsage.Run greedy = new NodeUsage.Run("1", "r0", "alice", 2, 9, 9, 0, 0, 1, List.of());
        lasting.measure(window("n0", 1, List.of(greedy)));
        assertThat(loadOfN0().runs()).singleElement().returns(9.0, RunLoad::usedCpus);

        lasting.poll(List.of(job("1", JobState.RUNNING, "r1", List.of("n0"))), now);
        assertThat(loadOfN0().runs()).isEmpty();
        assertThat(loadOfN0().unaccountedCpus()).isEqualTo(7);

        lasting.poll(List.of(job("1", JobState.RUNNING, "r0", List.of("n1"))), now);
        assertThat(loadOfN0().runs()).isEmpty();
        assertThat(loadOfN0().unaccountedCpus()).isEqualTo(9);
    }

    @Test
    void aFallEndsThoughNothingElseHappensToTheNode() {
        for (int cpus : List.of(16, 8)) {
            Node node = new Node("n0", cpus, true, List.of()).with(new Capacity(Capacity.PBS, 16, 8, 1, List.of()));
            lasting.poll(List.of(new StateChange.NodeListed("g", node)), now);
            assertThat(hasN0Fallen()).isEqualTo(cpus == 8);
        }

        now = now.plus(Duration.ofDays(8));

        assertThat(hasN0Fallen()).isFalse();
    }

    private boolean hasN0Fallen() {
        ClusterView view = lasting.view(now, minCoverage, List.of());
        return view.nodes().get(0).capacity().orElseThrow().past().fall().isPresent();
    }

    private NodeLoad loadOfN0() {
        return lasting.view(now, minCoverage, List.of()).nodes().get(0).load().orElseThrow();
    }

    private void changeSomething() {
        String node = "n" + random.nextInt(NODES);
        String job = String.valueOf(random.nextInt(JOBS));
        int kind = random.nextInt(40);
        if (kind < 16) {
            windows.put(node, window(node, any(1.0, 1.0, 1.0, 0.7), measuredRuns()));
            lasting.measure(windows.get(node));
        } else if (kind < 28) {
            List<String> on = any(List.of(node), List.of(node), List.of("n0", "n1"), List.of("n2", "n1", "n2"));
            JobState state = any(JobState.RUNNING, JobState.RUNNING, JobState.SUSPENDED, JobState.OTHER);
            list(job, job(job, state, any("r0", "r0", "r1"), on));
        } else if (kind < 30) {
            list(job, job(job, any(JobState.QUEUED, JobState.HELD), "", List.of()));
        } else if (kind < 32) {
            unlist(job, new StateChange.JobGone(job));
        } else if (kind < 36) {
            list(node, node(node));
        } else if (kind < 37) {
            unlist(node, new StateChange.NodeGone(node));
        } else if (kind < 38) {
            Subject borrower = new Subject(job, null, "alice", node);
            OpenLoan loan = new OpenLoan(new Loan("loan", node, List.of()), borrower, now, OpenLoan.Phase.RUNNING);
            list("loan", new StateChange.LoanListed("g", loan));
        } else if (kind < 39) {
            unlist("loan", new StateChange.LoanGone("loan"));
        } else {
            minCoverage = any(0.6, 0.8);
        }
    }

    private void list(String key, StateChange change) {
        listed.put(key, change);
        lasting.poll(List.of(change), now);
    }

    private void unlist(String key, StateChange change) {
        listed.remove(key);
        lasting.poll(List.of(change), now);
    }

    private StateChange node(String name) {
        List<Capacity.Sign> signs = random.nextInt(8) == 0 ? List.of(Capacity.Sign.OUT_OF_TOUCH) : List.of();
        Capacity capacity = new Capacity(Capacity.PBS, 16, 8, 1L << 34, signs);
        return new StateChange.NodeListed("g", new Node(name, any(8, 16), true, List.of(any("a", "b"))).with(capacity));
    }

    private StateChange job(String id, JobState state, String runId, List<String> on) {
        List<Job.Placement> placements =
                on.stream().map(node -> new Job.Placement(node, any(1, 2))).toList();
        Job.Run run = on.isEmpty() ? null : new Job.Run(runId, id, Instant.EPOCH, placements);
        Job job = new Job(id, "n", any("alice", "bob"), null, null, null, "a", state, 2, now, run);
        return new StateChange.JobListed("g", job.with(run == null ? Request.ANY_NODE : null, List.of()));
    }

    private NodeUsage window(String node, double coverage, List<NodeUsage.Run> runs) {
        NodeUsage.Hardware hardware = new NodeUsage.Hardware(any(16, 16, 8), 16, 8, 1, 100, random.nextInt(100));
        return new NodeUsage(node, now.minusSeconds(2), now, coverage, hardware, runs, 0, 0, List.of());
    }

    private List<NodeUsage.Run> measuredRuns() {
        List<NodeUsage.Run> runs = new ArrayList<>();
        for (int job = 0; job < JOBS; job++) {
            List<NodeUsage.Program> programs = IntStream.range(0, random.nextInt(3))
                    .mapToObj(pid -> new NodeUsage.Program(any("x", "y"), pid, any(1, 2), any(3, 4), any(5, 6), 7))
                    .toList();
            if (random.nextInt(4) > 0) {
                runs.add(new NodeUsage.Run(
                        String.valueOf(job),
                        any("r0", "r0", "r1"),
                        "alice",
                        any(1, 2),
                        random.nextInt(9),
                        random.nextInt(9),
                        0,
                        random.nextInt(9),
                        any(1.0, 1.0, 0.7),
                        programs));
            }
        }
        return runs;
    }

    @SafeVarargs
    private <T> T any(T... choices) {
        return choices[random.nextInt(choices.length)];
    }

    /** In lines whose order does not depend on the order of listing. */
    private static List<String> describe(ClusterView view) {
        List<String> lines = new ArrayList<>();
        view.jobs().forEach(job -> lines.add(line("job", job.id(), job.user(), job.state())));
        view.runningJobs().forEach(run -> lines.add(line("running", describe(run))));
        view.suspendedJobs().forEach(run -> lines.add(line("suspended", describe(run))));
        view.backlogs().forEach(backlog -> {
            assertThat(backlog.first()).isSameAs(backlog.jobs().iterator().next());
            backlog.jobs().forEach(job -> lines.add(line("waiting", job.id(), job.user(), job.state())));
        });
        for (io.corewarden.api.Node node : view.nodes()) {
            String name = node.name();
            lines.add(line(name, node.cpus(), node.queues(), node.lent(), node.grantedCpus()));
            node.runs().forEach(run -> lines.add(line(name, describe(run))));
            node.capacity()
                    .map(capacity -> capacity.past())
                    .ifPresent(past -> lines.add(line(name, past.steadySince(), past.agentSilentSince(), past.fall())));
            node.load().ifPresent(load -> {
                lines.add(line(name, load.end(), load.unaccountedCpus(), load.availableMemoryBytes(), load.hardware()));
                load.runs().forEach(run -> lines.add(line(name, "measured", describe(run))));
                load.suspendedRuns().forEach(run -> lines.add(line(name, "burning", describe(run))));
            });
        }
        lines.sort(null);
        return lines;
    }

    private static String describe(JobRun run) {
        return line(
                run.id(),
                run.run(),
                run.state(),
                run.suspensions(),
                run.nodes().stream().map(node -> line(node, run.cpusOn(node))).toList(),
                run.loads().stream().map(SnapshotTest::describe).toList());
    }

    private static String describe(RunLoad load) {
        assertThat(load.node().runs()).contains(load.run());
        return line(
                load.run().id(),
                load.node().name(),
                load.grantedCpus(),
                load.usedCpus(),
                load.demandCpus(),
                load.memoryBytes(),
                load.topProcesses().stream().map(SnapshotTest::describe).toList());
    }

    private static String describe(Program top) {
        return line(top.name(), top.pid(), top.processes(), top.threads(), top.usedCpus(), top.demandCpus());
    }

    private static String line(Object... parts) {
        return Arrays.toString(parts);
    }
}
