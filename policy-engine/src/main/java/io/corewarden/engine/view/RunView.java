package io.corewarden.engine.view;

import io.corewarden.api.JobRun;
import io.corewarden.api.RunLoad;
import io.corewarden.bus.state.Job;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** A running job, with the loads that its nodes have added. */
final class RunView extends JobView implements JobRun {

    private final Job.Run run;
    private final List<RunLoad> loads = new ArrayList<>(1);

    RunView(Job job, Job.Run run) {
        super(job);
        this.run = run;
    }

    void add(RunLoad load) {
        loads.add(load);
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
        return run.placements().stream().map(Job.Placement::node).toList();
    }

    @Override
    public List<RunLoad> loads() {
        return Collections.unmodifiableList(loads);
    }
}
