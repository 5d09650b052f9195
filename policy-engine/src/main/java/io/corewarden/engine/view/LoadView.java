package io.corewarden.engine.view;

import io.corewarden.api.JobRun;
import io.corewarden.api.Node;
import io.corewarden.api.Program;
import io.corewarden.api.RunLoad;
import io.corewarden.bus.usage.NodeUsage;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One run's figures in a {@link Window}. Policies see it once it has been joined to the listing. */
final class LoadView implements RunLoad {

    private String jobId = "";
    private String runId = "";
    private double granted;
    private double used;
    private double demand;
    private double coverage;
    private long memoryBytes;
    private List<ProgramView> programs = List.of();
    private @Nullable RunView run;
    private @Nullable NodeView node;
    private boolean ofThatRun;

    void replaceWith(NodeUsage.Run measured) {
        if (!jobId.equals(measured.job()) || !runId.equals(measured.run())) {
            jobId = measured.job();
            runId = measured.run();
            run = null;
        }
        granted = measured.granted();
        used = measured.used();
        demand = measured.demand();
        coverage = measured.coverage();
        memoryBytes = measured.memoryBytes();
        List<NodeUsage.Program> top = measured.topProcesses();
        if (programs.size() != top.size()) {
            programs =
                    List.of(Stream.generate(ProgramView::new).limit(top.size()).toArray(ProgramView[]::new));
        }
        for (int index = 0; index < top.size(); index++) {
            programs.get(index).replaceWith(top.get(index));
        }
    }

    /** The job's present run; null unless the listing places one on this node. */
    @Nullable
    RunView join(Map<String, RunView> started, NodeView on) {
        if (run == null || run.isReplaced() || !on.equals(node)) {
            RunView listed = started.get(jobId);
            if (listed == null || !listed.isOn(on.name())) {
                return null;
            }
            run = listed;
            node = on;
            ofThatRun = listed.run().equals(runId);
        }
        return run;
    }

    /** Whether it is of the run that it was joined to and not of an earlier one, and enough of it was measured. */
    boolean counts(double minCoverage) {
        return ofThatRun && coverage >= minCoverage;
    }

    @Override
    public JobRun run() {
        return Objects.requireNonNull(run);
    }

    @Override
    public Node node() {
        return Objects.requireNonNull(node);
    }

    @Override
    public double grantedCpus() {
        return granted;
    }

    @Override
    public double usedCpus() {
        return used;
    }

    @Override
    public double demandCpus() {
        return demand;
    }

    @Override
    public long memoryBytes() {
        return memoryBytes;
    }

    @Override
    public List<Program> topProcesses() {
        return List.copyOf(programs);
    }
}
