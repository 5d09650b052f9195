package io.corewarden.engine.view;

import io.corewarden.api.ClusterView;
import io.corewarden.api.Job;
import io.corewarden.api.JobRun;
import io.corewarden.api.Node;
import io.corewarden.bus.state.JobState;
import io.corewarden.bus.text.NodeNames;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The view for one tick. Poorly covered measurements are left out here, so no policy can act on them. */
public final class Snapshot implements ClusterView {

    private final Instant asOf;
    private final Measurements measurements;
    private final List<Job> jobs = new ArrayList<>();
    private final Map<String, RunView> running = new LinkedHashMap<>();
    private final Map<String, Node> nodes = new LinkedHashMap<>();

    public Snapshot(Instant asOf, SchedulerState scheduler, Measurements measurements, double minCoverage) {
        this.asOf = asOf;
        this.measurements = measurements;
        scheduler.jobs().forEach(job -> {
            if (job.state() == JobState.RUNNING && job.run() != null) {
                RunView run = new RunView(job, job.run());
                running.put(job.id(), run);
                jobs.add(run);
            } else {
                jobs.add(new JobView(job));
            }
        });
        scheduler.nodes().forEach(listed -> {
            NodeView node = new NodeView(listed);
            measurements
                    .node(NodeNames.canonical(listed.name()))
                    .filter(usage -> usage.coverage() >= minCoverage)
                    .ifPresent(usage -> node.measure(usage, running, minCoverage));
            nodes.put(listed.name(), node);
        });
    }

    @Override
    public Instant asOf() {
        return asOf;
    }

    @Override
    public List<Job> jobs() {
        return Collections.unmodifiableList(jobs);
    }

    @Override
    public List<JobRun> runningJobs() {
        return List.copyOf(running.values());
    }

    @Override
    public List<Node> nodes() {
        return List.copyOf(nodes.values());
    }

    @Override
    public double recentCpuSeconds(String user) {
        return measurements.recentCpuSeconds(user, asOf);
    }

    public Optional<JobRun> runningJob(String id) {
        return Optional.ofNullable(running.get(id));
    }

    public Optional<Node> node(String name) {
        return Optional.ofNullable(nodes.get(name));
    }
}
