package io.corewarden.engine.view;

import io.corewarden.api.Hardware;
import io.corewarden.api.Job;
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

/** A window, with only those of its runs that the listing bears out. */
record NodeLoadView(
        Instant start,
        Instant end,
        List<RunLoad> runs,
        List<StrayLoad> strays,
        double unaccountedCpus,
        List<RunLoad> suspendedRuns,
        OptionalLong availableMemoryBytes,
        Optional<Hardware> hardware)
        implements NodeLoad {

    private record OfStray(
            String user, long uid, Node node, double usedCpus, double demandCpus, List<Program> topProcesses)
            implements StrayLoad {}

    @Nullable
    RunLoad of(RunView run) {
        List<RunLoad> among = run.state() == Job.State.RUNNING ? runs : suspendedRuns;
        for (int index = 0; index < among.size(); index++) {
            if (among.get(index).run().equals(run)) {
                return among.get(index);
            }
        }
        return null;
    }

    static NodeLoadView join(NodeView node, Window window, Map<String, RunView> started, double minCoverage) {
        NodeUsage totals = window.totals();
        List<RunLoad> running = new ArrayList<>(window.runs.size());
        List<RunLoad> suspended = new ArrayList<>();
        double unaccounted = totals.unattributed() + totals.pending();
        for (LoadView load : window.runs) {
            RunView run = load.join(started, node);
            if (run == null) {
                unaccounted += Math.max(0, load.usedCpus());
                continue;
            }
            boolean runs = run.state() == Job.State.RUNNING;
            boolean known = load.counts(minCoverage);
            if (!runs || !known) {
                // A job that is not running, though it burns CPU, has no grant to set against that.
                unaccounted += Math.max(0, load.usedCpus() - (runs ? load.grantedCpus() : 0));
            }
            if (known && (runs || run.wasSuspendedSince(totals.start()))) {
                (runs ? running : suspended).add(load);
            }
        }
        List<StrayLoad> strays = new ArrayList<>();
        for (NodeUsage.Stray stray : totals.strays()) {
            List<Program> top =
                    stray.topProcesses().stream().map(ProgramView::of).toList();
            strays.add(new OfStray(stray.user(), stray.uid(), node, stray.used(), stray.demand(), top));
        }
        NodeUsage.Hardware told = totals.hardware();
        return new NodeLoadView(
                totals.start(),
                totals.end(),
                List.copyOf(running),
                List.copyOf(strays),
                unaccounted,
                List.copyOf(suspended),
                told.memoryBytes() > 0 ? OptionalLong.of(told.availableMemoryBytes()) : OptionalLong.empty(),
                HardwareView.of(told));
    }
}
