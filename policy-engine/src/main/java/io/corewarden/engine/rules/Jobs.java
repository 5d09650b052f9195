package io.corewarden.engine.rules;

import io.corewarden.api.ClusterView;
import io.corewarden.api.Finding;
import io.corewarden.api.Findings;
import io.corewarden.api.JobRun;
import io.corewarden.api.Node;
import io.corewarden.api.NodeLoad;
import io.corewarden.api.Program;
import io.corewarden.api.RunLoad;
import io.corewarden.bus.decision.Action;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** The running jobs. Measurements are summed over a job's nodes. */
enum Jobs implements Subjects<JobRun> {
    ALL;

    /** A job that uses more than this is running something, whether or not its name was caught. */
    private static final double ACTIVE_CPUS = 0.1;

    @Override
    public String word() {
        return "job";
    }

    @Override
    public List<Fact<JobRun>> facts() {
        return List.of(
                Fact.text("job.id", JobRun::id),
                Fact.text("job.name", JobRun::name),
                Fact.text("job.user", JobRun::user),
                Fact.text("job.group", run -> run.group().orElse("")),
                Fact.text("job.account", run -> run.account().orElse("")),
                Fact.text("job.queue", JobRun::queue),
                Fact.count("job.cpus", JobRun::cpus),
                Fact.texts("job.nodes", JobRun::nodes),
                new Fact<>("job.hours", Fact.Type.NUMBER, false, Jobs::hours),
                Fact.measurement("job.granted", run -> sum(run, RunLoad::grantedCpus)),
                Fact.measurement("job.used", run -> sum(run, RunLoad::usedCpus)),
                Fact.measurement("job.demand", run -> sum(run, RunLoad::demandCpus)),
                Fact.measurement("job.memoryGiB", run -> sum(run, RunLoad::memoryBytes) / Fact.GIB),
                new Fact<>("job.programs", Fact.Type.TEXTS, true, (run, now) -> programs(run)));
    }

    /** Not {@code drain-node}: of a job's nodes, a rule cannot say which is to blame. */
    @Override
    public List<Action> actions() {
        return List.of(Action.NOTIFY, Action.SUSPEND, Action.HOLD, Action.REQUEUE, Action.TERMINATE);
    }

    @Override
    public Collection<JobRun> in(ClusterView view, boolean measuring) {
        if (!measuring) {
            return view.runningJobs();
        }
        // By node, since that is how the loads lie in memory.
        List<JobRun> measured = new ArrayList<>(view.runningJobs().size());
        Set<JobRun> spread = new HashSet<>();
        for (Node node : view.nodes()) {
            for (RunLoad load : node.load().map(NodeLoad::runs).orElse(List.of())) {
                if (load.run().nodes().size() == 1 || spread.add(load.run())) {
                    measured.add(load.run());
                }
            }
        }
        return measured;
    }

    @Override
    public boolean isMeasured(JobRun run) {
        return !run.loads().isEmpty() && run.loads().size() == run.nodes().size();
    }

    @Override
    public Finding about(JobRun run, boolean measuring, Findings findings, String code) {
        return measuring ? findings.about(run.loads().get(0), code) : findings.about(run, code);
    }

    static double sum(JobRun run, ToDoubleFunction<RunLoad> figure) {
        double sum = 0;
        for (RunLoad load : run.loads()) {
            sum += figure.applyAsDouble(load);
        }
        return sum;
    }

    private static double hours(JobRun run, ZonedDateTime now) {
        return Math.max(0, now.toEpochSecond() - run.started().getEpochSecond()) / 3600.0;
    }

    private static @Nullable List<String> programs(JobRun run) {
        List<String> names = new ArrayList<>(4);
        for (RunLoad load : run.loads()) {
            if (load.topProcesses().isEmpty() && load.usedCpus() > ACTIVE_CPUS) {
                return null;
            }
            for (Program program : load.topProcesses()) {
                if (!names.contains(program.name())) {
                    names.add(program.name());
                }
            }
        }
        return names;
    }
}
