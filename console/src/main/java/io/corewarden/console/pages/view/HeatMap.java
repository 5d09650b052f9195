package io.corewarden.console.pages.view;

import io.corewarden.bus.text.Text;
import io.corewarden.console.answer.NodeState;
import io.corewarden.console.answer.NodeSummary;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;

/** Every node as {@code heat.js} reads it: lines with tabs, which need a third of the bytes of escaped JSON. */
public record HeatMap(List<NodeSummary> nodes) {

    private static final int MAX_NAME = 253;

    public boolean empty() {
        return nodes.isEmpty();
    }

    @Override
    public String toString() {
        StringJoiner lines = new StringJoiner("\n");
        for (NodeSummary node : nodes) {
            int cpus = Objects.requireNonNullElse(node.cpus(), Objects.requireNonNullElse(node.threads(), 0));
            lines.add(mark(node) + "\t" + cpus + "\t" + used(node) + "\t" + Text.printable(node.name(), MAX_NAME));
        }
        return lines.toString();
    }

    private static String mark(NodeSummary node) {
        if (node.findings() > 0) {
            return "f";
        }
        return node.state() == NodeState.SILENT ? "s" : node.state() == NodeState.UNAVAILABLE ? "u" : "o";
    }

    /** A node that strays fill must not look idle. */
    private static String used(NodeSummary node) {
        if (node.used() == null) {
            return "";
        }
        return Double.toString(Math.round(10 * (node.used() + Objects.requireNonNullElse(node.stray(), 0.0))) / 10.0);
    }
}
