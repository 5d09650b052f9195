package io.corewarden.testkit;

import io.corewarden.api.InvalidSettingException;
import io.corewarden.bus.text.NodeNames;
import io.corewarden.engine.settings.EngineSettings;
import io.corewarden.simulator.Setup;
import io.corewarden.simulator.SimulatedCluster;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Imaginary nodes and jobs under Corewarden's real aggregator, engine and executor, with their default timings.
 * Nothing happens until {@link #advance} is called, and the same calls always give the same decisions. Use one
 * cluster from one thread.
 *
 * <pre>{@code
 * TestCluster cluster = TestCluster.configured("policies: {overuse: {mode: enforce}}")
 *         .withNode("node01", 16)
 *         .start();
 * TestJob job = cluster.submit(job("alice").requestsCpus(4).usesCpus(16));
 *
 * cluster.advance(Duration.ofMinutes(2));
 *
 * assertEquals(List.of("notify"), job.actions());
 * }</pre>
 */
public final class TestCluster {

    /** A cluster that has not started. */
    public static final class Builder {

        private static final long USUAL_MEMORY_BYTES = 256L << 30;

        private record Hardware(int cpus, long memoryBytes) {}

        private final EngineSettings settings;
        private final Map<String, Hardware> nodes = new LinkedHashMap<>();
        private Instant start = SimulatedCluster.START;

        private Builder(EngineSettings settings) {
            this.settings = settings;
        }

        /** Adds a node with 256 GiB of memory. */
        public Builder withNode(String name, int cpus) {
            return withNode(name, cpus, USUAL_MEMORY_BYTES);
        }

        public Builder withNode(String name, int cpus, long memoryBytes) {
            Checks.name("a node's name", name);
            Checks.cpus("a node's CPUs", cpus, 1);
            Checks.memory(memoryBytes);
            Checks.require(
                    nodes.keySet().stream().map(NodeNames::canonical).noneMatch(NodeNames.canonical(name)::equals),
                    "there is a node called " + name + " already");
            nodes.put(name, new Hardware(cpus, memoryBytes));
            return this;
        }

        /** Without this, the clock starts on Monday, 5 January 2026, at 09:00 UTC. */
        public Builder startingAt(Instant time) {
            start = time;
            return this;
        }

        public TestCluster start() {
            Checks.require(!nodes.isEmpty(), "a cluster needs a node: call withNode() first");
            SimulatedCluster cluster = new SimulatedCluster(settings, Setup.from(start));
            nodes.forEach((name, node) -> cluster.withNode(name, node.cpus(), 1, node.memoryBytes()));
            return new TestCluster(cluster);
        }
    }

    private final SimulatedCluster cluster;
    private final Instant start;

    private TestCluster(SimulatedCluster cluster) {
        this.cluster = cluster;
        this.start = cluster.now();
    }

    /**
     * Begins with the sections {@code policies}, {@code rules}, {@code rails} and {@code exemptions} of a
     * {@code corewarden.yaml}. Plugins are found on the class path by their service files, and the built-in policies
     * observe unless told otherwise.
     *
     * @throws InvalidSettingException with the message that an admin would get
     */
    public static Builder configured(String yaml) {
        return new Builder(SimulatedCluster.read(yaml));
    }

    /**
     * Replaces the settings, as when an admin saves the file.
     *
     * @throws InvalidSettingException and then the old ones stay
     */
    public void reconfigure(String yaml) {
        cluster.reload(yaml);
    }

    /** Queues a job. Jobs start in order, each on the first node that has room for all of it. */
    public TestJob submit(JobSpec job) {
        Checks.require(
                cluster.queue().listing().nodes().stream().anyMatch(node -> node.cpus() >= job.cpus),
                "no node has " + job.cpus + " CPUs, so the job would never start");
        String id = cluster.submit(job.user, job.name, job.cpus, job.workload());
        cluster.queue().file(id, job.queue, job.group, job.account);
        return new TestJob(id, job.workload(), cluster, this);
    }

    /**
     * Lets whole seconds pass.
     *
     * @throws AssertionError if a policy has failed in a way that would get it disabled
     */
    public void advance(Duration time) {
        Checks.require(!time.isNegative() && time.toNanosPart() == 0, "time passes in whole seconds, unlike " + time);
        cluster.advance(time);
        List<String> failures = cluster.services().policyFailures();
        if (!failures.isEmpty()) {
            throw new AssertionError(String.join("\n", failures));
        }
    }

    /** From now on the node sends no measurements, so that what its jobs use is unknown. */
    public void stopAgent(String node) {
        cluster.setSilent(known(node), true);
    }

    public void startAgent(String node) {
        cluster.setSilent(known(node), false);
    }

    private String known(String name) {
        Checks.require(
                cluster.queue().listing().nodes().stream()
                        .anyMatch(node -> node.name().equals(name)),
                "there is no node called " + name);
        return name;
    }

    public Instant now() {
        return cluster.now();
    }

    /** Every decision so far, of every policy, oldest first. */
    public List<TestDecision> decisions() {
        return cluster.decisions().stream()
                .map(decision -> new TestDecision(decision, start))
                .toList();
    }

    /** Why findings led to nothing, such as an exemption or a spent budget: sentences for a person, which may change. */
    public List<String> refusals() {
        return cluster.refusals().stream()
                .map(refusal -> refusal.policy() + " did not act on "
                        + refusal.subject().describe() + ": " + refusal.reason())
                .distinct()
                .toList();
    }
}
