package io.corewarden.server.cli;

import io.corewarden.console.answer.NodeState;
import io.corewarden.console.answer.NodeSummary;
import io.corewarden.console.ask.NodeQuery;
import io.corewarden.console.ask.Questions;
import io.corewarden.server.config.Host;
import io.corewarden.server.history.Look;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "nodes", description = "List the nodes: advertised against real CPUs, their load, and strays.")
final class NodesCommand implements Runnable {
    private final Host host;
    private final Terminal terminal;
    private final Columns table = new Columns(
                    "NODE", "STATE", "CPUS", "THREADS", "JOBS", "GRANTED", "USED", "DEMAND", "STRAY", "FINDINGS")
            .withStates("STATE")
            .withFigures("CPUS", "THREADS", "JOBS", "GRANTED", "USED", "DEMAND", "STRAY", "FINDINGS");

    @Option(
            names = "--state",
            paramLabel = "STATE",
            description = "Only unavailable, silent, overloaded, busy or idle.")
    @Nullable
    NodeState state;

    @Option(names = "--queue", paramLabel = "NAME", description = "Only those that serve this queue or partition.")
    @Nullable
    String queue;

    @Option(names = "--search", paramLabel = "TEXT", description = "Only those with this in their name.")
    @Nullable
    String search;

    @Option(names = "--flagged", description = "Only those with an open finding.")
    boolean flagged;

    @Option(names = "--sort", paramLabel = "KEY", description = "By name (the default), cpus, used, demand or stray.")
    NodeQuery.Sort sort = NodeQuery.Sort.NAME;

    @Mixin
    ListOptions list = new ListOptions();

    @Mixin
    ConfigOption config = new ConfigOption();

    NodesCommand(Host host, Terminal terminal) {
        this.host = host;
        this.terminal = terminal;
    }

    @Override
    public void run() {
        list.check();
        NodeQuery query = new NodeQuery(state, queue, search, flagged, sort, list.reverse);
        Questions questions =
                Look.at(config.site(host), terminal::note).withCluster().questions();
        list.print(terminal, paging -> questions.nodes(query, paging), table, this::addRow, "node");
    }

    private void addRow(NodeSummary node) {
        table.add(
                node.name(),
                node.state().label(),
                Cells.text(node.cpus()),
                Cells.text(node.threads()),
                Cells.text(node.jobs()),
                Cells.text(node.granted()),
                Cells.cpus(node.used()),
                Cells.cpus(node.demand()),
                Cells.cpus(node.stray()),
                Cells.unlessZero(node.findings()));
    }
}
