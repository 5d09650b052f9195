package io.corewarden.testkit;

import io.corewarden.simulator.SimulatedCluster;
import io.corewarden.simulator.Workload;
import java.util.List;

/** A job that has been submitted: change what it does, and see what was done to it. */
public final class TestJob {

    /** What the scheduler can do to a job. Later releases may add to these. */
    public enum Change {
        /** Again, after it was requeued. */
        STARTED,
        SUSPENDED,
        RESUMED,
        REQUEUED,
        TERMINATED,
        HELD,
        RELEASED
    }

    private final String id;
    private final SimulatedCluster simulation;
    private final TestCluster cluster;
    private Workload workload;

    TestJob(String id, Workload workload, SimulatedCluster simulation, TestCluster cluster) {
        this.id = id;
        this.workload = workload;
        this.simulation = simulation;
        this.cluster = cluster;
    }

    public String id() {
        return id;
    }

    /** From now on. */
    public TestJob usesCpus(double cpus) {
        return becomes(workload.running(workload.program(), Checks.cpus("a job's use", cpus, 0)));
    }

    /** From now on. */
    public TestJob usesMemory(long bytes) {
        return becomes(workload.holding(Checks.memory(bytes)));
    }

    /** From now on. */
    public TestJob runs(String program) {
        return becomes(workload.running(Checks.name("a program's name", program), workload.cpus()));
    }

    private TestJob becomes(Workload next) {
        workload = next;
        simulation.change(id, next);
        return this;
    }

    /** It ends by itself. */
    public void finish() {
        simulation.queue().finish(id);
    }

    /** False while it waits or is suspended, and once it has ended. */
    public boolean isRunning() {
        return simulation.isRunning(id);
    }

    /** The decisions about it, oldest first. */
    public List<TestDecision> decisions() {
        return cluster.decisions().stream()
                .filter(decision -> decision.job().filter(id::equals).isPresent())
                .toList();
    }

    /** The {@link TestDecision#action()} of each of its {@link #decisions()}. */
    public List<String> actions() {
        return decisions().stream().map(TestDecision::action).toList();
    }

    /** What the scheduler has really done to it since it first started: nothing, while a policy only observes. */
    public List<Change> changes() {
        return simulation.changesTo(id).stream()
                .map(change -> Change.valueOf(change.name()))
                .toList();
    }

    /** The notices written into its output. */
    public List<String> notices() {
        return simulation.outputOf(id);
    }

    @Override
    public String toString() {
        return "job " + id;
    }
}
