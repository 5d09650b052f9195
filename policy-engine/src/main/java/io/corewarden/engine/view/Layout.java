package io.corewarden.engine.view;

import io.corewarden.api.Job.State;
import io.corewarden.api.JobRun;
import io.corewarden.bus.state.Job;
import io.corewarden.bus.state.Node;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The listed nodes, the runs on them, and their windows. It lasts from tick to tick, and a node is joined anew only
 * when it, one of its runs or its window has changed.
 */
final class Layout {

    private record Runs(List<JobRun> running, List<JobRun> suspended) {}

    private final Suspensions suspensions;
    private final Map<String, NodeView> nodes = new LinkedHashMap<>();
    private final Map<String, RunView> runs = new LinkedHashMap<>();

    /** By the name of a node, which need not be listed. */
    private final Map<String, List<RunView>> placed = new HashMap<>();

    private final Map<List<String>, List<String>> lists = new HashMap<>();
    private @Nullable Runs byState;
    private List<NodeView> nodesInOrder = List.of();
    private boolean nodesCameOrWent = true;
    private double minCoverage;

    Layout(Suspensions suspensions) {
        this.suspensions = suspensions;
    }

    void put(Node spelled) {
        Node listed = withSharedLists(spelled);
        NodeView known = nodes.get(listed.name());
        if (known == null) {
            NodeView node = new NodeView(listed);
            nodes.put(node.name(), node);
            nodesCameOrWent = true;
        } else {
            known.relist(listed);
        }
    }

    /** A search asks every node for its queues and features, and most have the same. */
    private Node withSharedLists(Node node) {
        if (lists.size() > 2 * nodes.size()) {
            lists.clear();
        }
        return new Node(
                node.name(),
                node.cpus(),
                node.available(),
                lists.computeIfAbsent(node.queues(), same -> same),
                lists.computeIfAbsent(node.features(), same -> same),
                node.elastic(),
                node.unbookedMemoryBytes(),
                node.capacity());
    }

    void removeNode(String name) {
        if (nodes.remove(name) != null) {
            placedOn(name).forEach(run -> run.setLoad(name, null));
            nodesCameOrWent = true;
        }
    }

    void put(Job job, Job.Run started) {
        RunView run = RunView.of(job, started, suspensions);
        unplace(runs.put(job.id(), run));
        for (String node : run.nodes()) {
            placed.computeIfAbsent(node, name -> new ArrayList<>()).add(run);
            outdate(node);
        }
        byState = null;
    }

    void removeRun(String job) {
        unplace(runs.remove(job));
    }

    private void unplace(@Nullable RunView run) {
        if (run == null) {
            return;
        }
        run.markReplaced();
        for (String node : run.nodes()) {
            placed.computeIfPresent(node, (name, there) -> {
                there.remove(run);
                return there.isEmpty() ? null : there;
            });
            outdate(node);
        }
        byState = null;
    }

    private void outdate(String name) {
        NodeView node = nodes.get(name);
        if (node != null) {
            node.outdate();
        }
    }

    /** Brings every node's load, and its past, up to date. */
    void catchUp(Measurements measurements, double leastCoverage, NodePasts pasts, Set<String> lent, Instant now) {
        if (nodesCameOrWent) {
            nodesCameOrWent = false;
            nodesInOrder = List.copyOf(nodes.values());
            pasts.keepOnly(nodes.keySet());
        }
        pasts.forgetOld(now);
        if (leastCoverage != minCoverage) {
            minCoverage = leastCoverage;
            nodesInOrder.forEach(NodeView::outdate);
        }
        for (NodeView node : nodesInOrder) {
            node.follow(measurements, lent.contains(node.name()));
            if (node.isOutdated()) {
                node.join(placedOn(node.name()), runs, minCoverage);
                node.recall(pasts, now);
            }
        }
    }

    private List<RunView> placedOn(String node) {
        return placed.getOrDefault(node, List.of());
    }

    @Nullable
    RunView run(String job) {
        return runs.get(job);
    }

    @Nullable
    NodeView node(String name) {
        return nodes.get(name);
    }

    /** As of the last {@link #catchUp}. */
    List<NodeView> nodes() {
        return nodesInOrder;
    }

    List<JobRun> running() {
        return byState().running();
    }

    List<JobRun> suspended() {
        return byState().suspended();
    }

    private Runs byState() {
        if (byState == null) {
            List<JobRun> running = new ArrayList<>(runs.size());
            List<JobRun> suspended = new ArrayList<>();
            for (RunView run : runs.values()) {
                if (run.state() == State.RUNNING) {
                    running.add(run);
                } else if (run.state() == State.SUSPENDED) {
                    suspended.add(run);
                }
            }
            byState = new Runs(List.copyOf(running), List.copyOf(suspended));
        }
        return byState;
    }
}
