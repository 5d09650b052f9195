package io.corewarden.engine.rules;

import io.corewarden.api.ClusterView;
import io.corewarden.api.Finding;
import io.corewarden.api.Findings;
import io.corewarden.api.Node;
import io.corewarden.api.NodeLoad;
import io.corewarden.api.RunLoad;
import io.corewarden.bus.decision.Action;
import java.util.Collection;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The nodes that the scheduler lists. */
enum Nodes implements Subjects<Node> {
    ALL;

    @Override
    public String word() {
        return "node";
    }

    @Override
    public List<Fact<Node>> facts() {
        return List.of(
                Fact.text("node.name", Node::name),
                Fact.count("node.cpus", Node::cpus),
                Fact.count("node.grantedCpus", Node::grantedCpus),
                Fact.flag("node.available", Node::available),
                Fact.flag("node.elastic", Node::elastic),
                Fact.texts("node.queues", Node::queues),
                Fact.texts("node.features", Node::features),
                new Fact<>("node.used", Fact.Type.NUMBER, true, (node, now) -> used(node)),
                new Fact<>("node.freeMemoryGiB", Fact.Type.NUMBER, true, (node, now) -> freeMemory(node)));
    }

    @Override
    public List<Action> actions() {
        return List.of(Action.NOTIFY, Action.DRAIN_NODE);
    }

    @Override
    public Collection<Node> in(ClusterView view, boolean measuring) {
        return view.nodes().stream()
                .filter(node -> !measuring || isMeasured(node))
                .toList();
    }

    @Override
    public boolean isMeasured(Node node) {
        return node.load().isPresent();
    }

    @Override
    public Finding about(Node node, boolean measuring, Findings findings, String code) {
        return measuring ? findings.about(node, node.load().orElseThrow(), code) : findings.about(node, code);
    }

    /** Unknown while a job there was not measured, since the window leaves out what that used within its grant. */
    private static @Nullable Double used(Node node) {
        NodeLoad load = node.load().orElseThrow();
        int measuredCpus = Stream.concat(load.runs().stream(), load.suspendedRuns().stream())
                .mapToInt(run -> run.run().cpusOn(node.name()))
                .sum();
        if (measuredCpus < node.grantedCpus()) {
            return null;
        }
        return load.unaccountedCpus()
                + load.runs().stream().mapToDouble(RunLoad::usedCpus).sum();
    }

    private static @Nullable Double freeMemory(Node node) {
        OptionalLong bytes = node.load().orElseThrow().availableMemoryBytes();
        return bytes.isPresent() ? Double.valueOf(bytes.getAsLong() / Fact.GIB) : null;
    }
}
