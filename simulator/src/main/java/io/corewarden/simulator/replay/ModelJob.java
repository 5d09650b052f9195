package io.corewarden.simulator.replay;

import io.corewarden.bus.state.Hazard;
import io.corewarden.bus.state.Job;
import io.corewarden.bus.state.JobState;
import io.corewarden.bus.state.Request;
import io.corewarden.simulator.trace.TraceJob;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A job of the history on its way through the model. Times are in seconds. */
final class ModelJob {

    static final String QUEUE = "simulated";

    /** Counts submissions. A history's own ids may repeat, so this is what the services see. */
    final int number;

    final String id;
    final TraceJob source;
    final Owner owner;

    /** Its CPUs on each host, once it has started. */
    final Map<Host, Integer> placements = new LinkedHashMap<>(2);

    JobState state = JobState.QUEUED;
    boolean ended;
    boolean polled;
    boolean withinShare;
    long started;

    /** While it is suspended, this is when it would have ended. */
    long endsAt;

    long suspendedAt;

    /** The loan whose CPUs it shares. */
    @Nullable
    Fence fence;

    private final int fewestHosts;
    private @Nullable Job listed;

    ModelJob(int number, TraceJob source, Owner owner, int fewestHosts) {
        this.number = number;
        this.id = String.valueOf(number);
        this.source = source;
        this.owner = owner;
        this.fewestHosts = fewestHosts;
    }

    int cpus() {
        return source.cpus();
    }

    int cpusOn(Host host) {
        return placements.getOrDefault(host, 0);
    }

    Job listed() {
        if (listed == null || listed.state() != state) {
            listed = describe();
        }
        return listed;
    }

    private Job describe() {
        boolean queued = state == JobState.QUEUED;
        return new Job(
                id,
                "",
                source.user(),
                null,
                source.group(),
                null,
                QUEUE,
                state,
                cpus(),
                Instant.ofEpochSecond(source.submitted()),
                queued ? null : run(),
                queued ? new Request(List.of(), fewestHosts, null, List.of(), List.of(), List.of(), null) : null,
                fewestHosts > 1 ? List.of(Hazard.MULTI_NODE) : List.of());
    }

    private Job.Run run() {
        return new Job.Run(
                id,
                id,
                Instant.ofEpochSecond(started),
                placements.entrySet().stream()
                        .map(on -> new Job.Placement(on.getKey().name, on.getValue()))
                        .toList());
    }
}
