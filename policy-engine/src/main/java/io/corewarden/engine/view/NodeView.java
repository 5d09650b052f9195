package io.corewarden.engine.view;

import io.corewarden.api.Capacity;
import io.corewarden.api.Hardware;
import io.corewarden.api.Job;
import io.corewarden.api.JobRun;
import io.corewarden.api.Node;
import io.corewarden.api.NodeLoad;
import io.corewarden.api.Program;
import io.corewarden.api.RunLoad;
import io.corewarden.api.StrayLoad;
import io.corewarden.bus.usage.NodeUsage;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** A listed node, joined to its latest window. */
final class NodeView implements Node {

    private record Window(
            Instant start,
            Instant end,
            List<RunLoad> runs,
            List<StrayLoad> strays,
            double unaccountedCpus,
            List<RunLoad> suspendedRuns,
            OptionalLong availableMemoryBytes,
            Optional<Hardware> hardware)
            implements NodeLoad {}

    private record OfRun(
            JobRun run,
            Node node,
            double grantedCpus,
            double usedCpus,
            double demandCpus,
            long memoryBytes,
            List<Program> topProcesses)
            implements RunLoad {}

    private record OfStray(
            String user, long uid, Node node, double usedCpus, double demandCpus, List<Program> topProcesses)
            implements StrayLoad {}

    private record Top(String name, int pid, int processes, int threads, double usedCpus, double demandCpus)
            implements Program {}

    private final io.corewarden.bus.state.Node listed;
    private final @Nullable Capacity capacity;
    private final boolean lent;
    private @Nullable NodeLoad load;
    private int grantedCpus;

    NodeView(io.corewarden.bus.state.Node listed, @Nullable Capacity capacity, boolean lent) {
        this.listed = listed;
        this.capacity = capacity;
        this.lent = lent;
    }

    void grant(int cpus) {
        grantedCpus += cpus;
    }

    void measure(NodeUsage usage, Map<String, RunView> started, double minCoverage) {
        List<RunLoad> runs = new ArrayList<>();
        List<RunLoad> suspended = new ArrayList<>();
        double unaccounted = usage.unattributed() + usage.pending();
        for (NodeUsage.Run measured : usage.runs()) {
            RunView run = started.get(measured.job());
            boolean known = run != null && run.run().equals(measured.run()) && measured.coverage() >= minCoverage;
            boolean running = run != null && known && run.state() == Job.State.RUNNING;
            if (!running) {
                // A job that is not running, though it burns CPU, has no grant to set against that.
                boolean hasGrant = run != null && run.state() == Job.State.RUNNING;
                unaccounted += Math.max(0, measured.used() - (hasGrant ? measured.granted() : 0));
            }
            if (run == null || !known || !(running || run.wasSuspendedThroughout(usage))) {
                continue;
            }
            RunLoad runLoad = new OfRun(
                    run,
                    this,
                    measured.granted(),
                    measured.used(),
                    measured.demand(),
                    measured.memoryBytes(),
                    programs(measured.topProcesses()));
            run.add(runLoad);
            (running ? runs : suspended).add(runLoad);
        }
        List<StrayLoad> strays = usage.strays().stream()
                .<StrayLoad>map(stray -> new OfStray(
                        stray.user(), stray.uid(), this, stray.used(), stray.demand(), programs(stray.topProcesses())))
                .toList();
        OptionalLong memory = usage.hardware().memoryBytes() > 0
                ? OptionalLong.of(usage.hardware().availableMemoryBytes())
                : OptionalLong.empty();
        load = new Window(
                usage.start(),
                usage.end(),
                List.copyOf(runs),
                strays,
                unaccounted,
                List.copyOf(suspended),
                memory,
                HardwareView.of(usage.hardware()));
    }

    private static List<Program> programs(List<NodeUsage.Program> measured) {
        return measured.stream()
                .<Program>map(
                        top -> new Top(top.name(), top.pid(), top.processes(), top.threads(), top.used(), top.demand()))
                .toList();
    }

    @Override
    public String name() {
        return listed.name();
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
        return Optional.ofNullable(load);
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
    public int grantedCpus() {
        return grantedCpus;
    }

    @Override
    public Optional<Capacity> capacity() {
        return Optional.ofNullable(capacity);
    }

    @Override
    public boolean lent() {
        return lent;
    }
}
