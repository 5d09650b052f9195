package io.corewarden.engine.view;

import io.corewarden.api.JobRun;
import io.corewarden.api.RunLoad;
import io.corewarden.bus.state.Job;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A job that has started, with the loads that its nodes have given it. It is made when the job changes. */
abstract sealed class RunView extends JobView implements JobRun {

    /** A window's first sample reaches back to before the window began. */
    private static final Duration SAMPLE_REACH = Duration.ofSeconds(5);

    private final Job.Run run;
    private final Suspensions suspensions;
    private boolean replaced;

    private RunView(Job job, Job.Run run, Suspensions suspensions) {
        super(job);
        this.run = run;
        this.suspensions = suspensions;
    }

    static RunView of(Job job, Job.Run run, Suspensions suspensions) {
        return run.placements().size() == 1 ? new OnOneNode(job, run, suspensions) : new Spread(job, run, suspensions);
    }

    /** The listing has another view of the job now, or none. */
    final void markReplaced() {
        replaced = true;
    }

    final boolean isReplaced() {
        return replaced;
    }

    abstract boolean isOn(String node);

    /** For one of its nodes; null for unknown. It is mostly the same, and each store is work for the collector. */
    abstract void setLoad(String node, @Nullable RunLoad load);

    final boolean wasSuspendedSince(Instant windowStart) {
        return state() == State.SUSPENDED
                && suspensions
                        .since(id())
                        .filter(since -> !since.plus(SAMPLE_REACH).isAfter(windowStart))
                        .isPresent();
    }

    @Override
    public final String run() {
        return run.id();
    }

    @Override
    public final Instant started() {
        return run.started();
    }

    @Override
    public final int suspensions() {
        return suspensions.count(id());
    }

    /** Most are, and what a tick asks of each is then in this one object. */
    private static final class OnOneNode extends RunView {

        private final String node;
        private final int cpus;
        private @Nullable RunLoad load;

        OnOneNode(Job job, Job.Run run, Suspensions suspensions) {
            super(job, run, suspensions);
            this.node = run.placements().get(0).node().intern();
            this.cpus = run.placements().get(0).cpus();
        }

        @Override
        boolean isOn(String name) {
            return node.equals(name);
        }

        @Override
        void setLoad(String name, @Nullable RunLoad measured) {
            if (!Objects.equals(load, measured)) {
                load = measured;
            }
        }

        @Override
        public List<String> nodes() {
            return List.of(node);
        }

        @Override
        public int cpusOn(String name) {
            return isOn(name) ? cpus : 0;
        }

        @Override
        public List<RunLoad> loads() {
            return load == null ? List.of() : List.of(load);
        }
    }

    private static final class Spread extends RunView {

        private final List<String> nodes;
        private final Map<String, Integer> places = new HashMap<>();
        private final int[] cpus;
        private final @Nullable RunLoad[] loads;

        Spread(Job job, Job.Run run, Suspensions suspensions) {
            super(job, run, suspensions);
            this.nodes = run.placements().stream()
                    .map(placement -> placement.node().intern())
                    .distinct()
                    .toList();
            this.cpus = new int[nodes.size()];
            this.loads = new RunLoad[nodes.size()];
            nodes.forEach(node -> places.put(node, places.size()));
            run.placements().forEach(placement -> cpus[placeOf(placement.node())] += placement.cpus());
        }

        private int placeOf(String node) {
            return Objects.requireNonNull(places.get(node));
        }

        @Override
        boolean isOn(String node) {
            return places.containsKey(node);
        }

        @Override
        void setLoad(String node, @Nullable RunLoad load) {
            loads[placeOf(node)] = load;
        }

        @Override
        public List<String> nodes() {
            return nodes;
        }

        @Override
        public int cpusOn(String node) {
            Integer place = places.get(node);
            return place == null ? 0 : cpus[place];
        }

        @Override
        public List<RunLoad> loads() {
            List<RunLoad> known = new ArrayList<>(loads.length);
            for (RunLoad load : loads) {
                if (load != null) {
                    known.add(load);
                }
            }
            return Collections.unmodifiableList(known);
        }
    }
}
