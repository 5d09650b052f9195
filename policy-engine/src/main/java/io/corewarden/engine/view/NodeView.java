package io.corewarden.engine.view;

import io.corewarden.api.Capacity;
import io.corewarden.api.Job;
import io.corewarden.api.JobRun;
import io.corewarden.api.Node;
import io.corewarden.api.NodeLoad;
import io.corewarden.bus.text.NodeNames;
import io.corewarden.bus.usage.NodeUsage;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** A listed node, joined to its latest window. */
final class NodeView implements Node {

    private final String name;
    private final String canonicalName;
    private io.corewarden.bus.state.Node listed;
    private boolean lent;
    private List<JobRun> runs = List.of();
    private int grantedCpus;
    private Optional<Capacity> capacity = Optional.empty();
    private Optional<NodeLoad> load = Optional.empty();

    private @Nullable Window window;
    private @Nullable NodeUsage joined;
    private boolean outdated = true;

    NodeView(io.corewarden.bus.state.Node listed) {
        this.name = listed.name().intern();
        this.canonicalName = NodeNames.canonical(name);
        this.listed = listed;
    }

    void relist(io.corewarden.bus.state.Node changed) {
        if (!changed.equals(listed)) {
            listed = changed;
            outdate();
        }
    }

    void outdate() {
        outdated = true;
    }

    boolean isOutdated() {
        return outdated;
    }

    /** Notices a window, or a loan, that has come or gone. */
    @SuppressWarnings("ReferenceEquality") // Equal totals may have come with other runs.
    void follow(Measurements measurements, boolean lentNow) {
        if (window == null || window.isForgotten()) {
            window = measurements.node(canonicalName);
        }
        if (lent != lentNow || joined != (window == null ? null : window.totals())) {
            lent = lentNow;
            outdate();
        }
    }

    /** A poorly covered window is left out here, so no policy can act on it. */
    void join(List<RunView> placed, Map<String, RunView> started, double minCoverage) {
        joined = window == null ? null : window.totals();
        NodeLoadView measured = window != null && window.totals().coverage() >= minCoverage
                ? NodeLoadView.join(this, window, started, minCoverage)
                : null;
        load = Optional.ofNullable(measured);
        runs = runs.equals(placed) ? runs : List.copyOf(placed);
        outdated = false;
        grantedCpus = 0;
        for (RunView run : placed) {
            grantedCpus += run.cpusOn(name);
            run.setLoad(name, measured == null ? null : measured.of(run));
            // Whether its load counts depends on the tally of its suspensions too.
            outdated |= run.state() == Job.State.SUSPENDED;
        }
    }

    /** A window that policies are not shown counts as silence, or they would take the node for one with no agent. */
    void recall(NodePasts pasts, Instant now) {
        capacity = pasts.follow(listed, load.flatMap(NodeLoad::hardware), lent, now);
        // A fall ends with time alone.
        outdated |= capacity.flatMap(known -> known.past().fall()).isPresent();
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public int cpus() {
        return listed.cpus();
    }

    @Override
    public boolean available() {
        return listed.available();
    }

    @Override
    public List<String> queues() {
        return listed.queues();
    }

    @Override
    public Optional<NodeLoad> load() {
        return load;
    }

    @Override
    public List<String> features() {
        return listed.features();
    }

    @Override
    public boolean elastic() {
        return listed.elastic();
    }

    @Override
    public OptionalLong unbookedMemoryBytes() {
        Long bytes = listed.unbookedMemoryBytes();
        return bytes == null ? OptionalLong.empty() : OptionalLong.of(bytes);
    }

    @Override
    public List<JobRun> runs() {
        return runs;
    }

    @Override
    public int grantedCpus() {
        return grantedCpus;
    }

    @Override
    public Optional<Capacity> capacity() {
        return capacity;
    }

    @Override
    public boolean lent() {
        return lent;
    }
}
