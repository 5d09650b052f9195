package io.corewarden.engine.proposal;

import io.corewarden.api.ClusterView;
import io.corewarden.api.Node;
import io.corewarden.bus.decision.Subject;
import io.corewarden.bus.state.Job;
import io.corewarden.bus.state.JobState;
import io.corewarden.bus.text.NodeNames;
import io.corewarden.engine.view.SchedulerState;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds whom a proposal means. The scheduler's word counts, so naming another owner dodges no exemption. */
final class Identification {

    /** The proposal names nothing that can be judged. */
    static final class Unknown extends Exception {

        private static final long serialVersionUID = 1;

        Unknown(String why) {
            super(why, null, false, false);
        }
    }

    private final SchedulerState scheduler;
    private final ClusterView view;
    private final Map<String, String> nodes = new HashMap<>();

    Identification(SchedulerState scheduler, ClusterView view) {
        this.scheduler = scheduler;
        this.view = view;
    }

    Subject of(Subject named, Instant arrived) throws Unknown {
        String node = named.node() == null ? null : listed(named.node());
        String id = named.job();
        if (id == null) {
            return new Subject(null, null, named.user(), node);
        }
        Job job = scheduler.job(id).orElseThrow(() -> new Unknown("the scheduler lists no job " + id));
        Job.Run run = job.run();
        if (run == null || job.state() != JobState.RUNNING) {
            throw new Unknown(
                    "job " + id + " is not running: it is " + job.state().label());
        }
        if (named.run() == null ? run.started().isAfter(arrived) : !named.run().equals(run.id())) {
            throw new Unknown("job " + id + " has started anew, so the proposal is about another run");
        }
        if (named.user() != null && !named.user().equals(job.user())) {
            throw new Unknown("job " + id + " is not " + named.user() + "'s");
        }
        List<String> on =
                run.placements().stream().map(Job.Placement::node).distinct().toList();
        if (node != null && !on.contains(node)) {
            throw new Unknown("job " + id + " does not run on " + node);
        }
        return new Subject(id, run.id(), job.user(), on.size() == 1 ? on.get(0) : node);
    }

    private String listed(String name) throws Unknown {
        if (nodes.isEmpty()) {
            for (Node node : view.nodes()) {
                nodes.put(NodeNames.canonical(node.name()), node.name());
            }
        }
        String listed = nodes.get(NodeNames.canonical(name));
        if (listed == null) {
            throw new Unknown("the scheduler lists no node " + name);
        }
        return listed;
    }
}
