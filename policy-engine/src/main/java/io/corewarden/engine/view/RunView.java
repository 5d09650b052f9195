package io.corewarden.engine.view;

import io.corewarden.api.JobRun;
import io.corewarden.api.RunLoad;
import io.corewarden.bus.usage.NodeUsage;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;

/** A job that has started, with the loads that its nodes have added. */
final class RunView extends JobView implements JobRun {

    /** A window's first sample reaches back to before the window began. */
    private static final Duration SAMPLE_REACH = Duration.ofSeconds(5);

    private final io.corewarden.bus.state.Job.Run run;
    private final Suspensions suspensions;
    private final List<String> nodes;
    private List<RunLoad> loads = List.of();

    RunView(io.corewarden.bus.state.Job job, Suspensions suspensions) {
        super(job);
        this.run = Objects.requireNonNull(job.run());
        this.suspensions = suspensions;
        this.nodes = run.placements().size() == 1
                ? List.of(run.placements().get(0).node())
                : run.placements().stream()
                        .map(placement -> placement.node())
                        .distinct()
                        .toList();
    }

    void add(RunLoad load) {
        if (loads.isEmpty()) {
            loads = new ArrayList<>(nodes.size());
        }
        loads.add(load);
    }

    boolean wasSuspendedThroughout(NodeUsage window) {
        return state() == State.SUSPENDED
                && suspensions
                        .since(id())
                        .filter(since -> !since.plus(SAMPLE_REACH).isAfter(window.start()))
                        .isPresent();
    }

    @Override
    public String run() {
        return run.id();
    }

    @Override
    public Instant started() {
        return run.started();
    }

    @Override
    public List<String> nodes() {
        return nodes;
    }

    @Override
    public int cpusOn(String node) {
        int cpus = 0;
        for (io.corewarden.bus.state.Job.Placement placement : run.placements()) {
            cpus += placement.node().equals(node) ? placement.cpus() : 0;
        }
        return cpus;
    }

    @Override
    public int suspensions() {
        return suspensions.count(id());
    }

    @Override
    public List<RunLoad> loads() {
        return loads.isEmpty() ? loads : Collections.unmodifiableList(loads);
    }
}
