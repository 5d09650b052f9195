package io.corewarden.console.live;

import io.corewarden.bus.state.Job;
import io.corewarden.bus.text.NodeNames;
import io.corewarden.bus.usage.NodeUsage;
import io.corewarden.console.answer.Load;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A job and its latest load on each node. There are very many, so they share their words and change in place. */
public final class ListedJob {
    private static final int GRANTED = 0;
    private static final int USED = 1;
    private static final int DEMAND = 2;
    private static final int MEMORY = 3;
    private static final int FRESH_UNTIL = 4;
    private static final int FIGURES = 5;
    private static final String[] NO_NODES = {};

    private final Job job;
    private final String[] nodes;
    private final double[] figures;
    String generation;

    ListedJob(Job listed, String generation, @Nullable ListedJob before) {
        this.job = lean(listed);
        this.generation = generation;
        Job.Run run = job.run();
        nodes = run == null ? NO_NODES : nodesOf(job).toArray(String[]::new);
        boolean sameRun = before != null && run != null && run.equals(before.job.run());
        figures = before != null && sameRun ? before.figures : new double[FIGURES * nodes.length];
    }

    /** Canonical, distinct and sorted. */
    public static List<String> nodesOf(Job job) {
        Job.Run run = job.run();
        return run == null
                ? List.of()
                : run.placements().stream()
                        .map(placement -> NodeNames.canonical(placement.node()).intern())
                        .distinct()
                        .sorted()
                        .toList();
    }

    public Job job() {
        return job;
    }

    public boolean isOn(String canonicalNode) {
        return Arrays.binarySearch(nodes, canonicalNode) >= 0;
    }

    /** Summed over the nodes that measured it lately; null if none did. */
    public @Nullable Load load(Instant now) {
        double granted = 0;
        double used = 0;
        double demand = 0;
        double memory = 0;
        boolean measured = false;
        for (int at = 0; at < figures.length; at += FIGURES) {
            if (figures[at + FRESH_UNTIL] > (double) now.getEpochSecond()) {
                granted += figures[at + GRANTED];
                used += figures[at + USED];
                demand += figures[at + DEMAND];
                memory += figures[at + MEMORY];
                measured = true;
            }
        }
        return measured ? new Load(granted, used, demand, (long) memory) : null;
    }

    void measured(String node, NodeUsage.Run usage, Instant freshUntil) {
        int at = FIGURES * Arrays.binarySearch(nodes, node);
        Job.Run run = job.run();
        if (at >= 0 && run != null && run.id().equals(usage.run())) {
            figures[at + GRANTED] = usage.granted();
            figures[at + USED] = usage.used();
            figures[at + DEMAND] = usage.demand();
            figures[at + MEMORY] = (double) usage.memoryBytes();
            figures[at + FRESH_UNTIL] = (double) freshUntil.getEpochSecond();
        }
    }

    private static Job lean(Job job) {
        Job.Run run = job.run();
        return new Job(
                job.id(),
                job.name(),
                job.user().intern(),
                job.uid(),
                job.group() == null ? null : job.group().intern(),
                job.account() == null ? null : job.account().intern(),
                job.queue().intern(),
                job.state(),
                job.cpus(),
                job.submitted(),
                run == null
                        ? null
                        : new Job.Run(
                                run.id(),
                                run.localId().equals(job.id()) ? job.id() : run.localId(),
                                run.started(),
                                run.placements().stream()
                                        .map(on -> new Job.Placement(on.node().intern(), on.cpus()))
                                        .toList()),
                job.request(),
                job.hazards());
    }
}
