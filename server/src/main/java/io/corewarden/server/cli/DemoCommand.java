package io.corewarden.server.cli;

import io.corewarden.server.config.Host;
import io.corewarden.server.demo.Demo;
import io.corewarden.simulator.campus.Campus;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.OptionalInt;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "demo",
        description = {
            "Watch a greedy job, a shrinking node and a starved colleague being dealt with, on this machine and in the console.",
            "It needs no root and no scheduler, and leaves nothing behind."
        })
final class DemoCommand implements Callable<Integer>, RunsServices {

    private final Host host;
    private final Terminal terminal;

    @Option(names = "--once", description = "Exit when the stories end, rather than wait for Ctrl-C.")
    boolean once;

    @Option(
            names = "--json",
            description =
                    "Print the data of each decision and outcome, one per line. The narration goes to standard error.")
    boolean json;

    @Option(
            names = "--nodes",
            paramLabel = "N",
            description = "Instead of telling the stories, fill the console with a simulated cluster of N nodes ("
                    + Campus.MIN_NODES + " to " + Campus.MAX_NODES
                    + "). With --once, exit when each story has happened in it.")
    @Nullable
    Integer nodes;

    DemoCommand(Host host, Terminal terminal) {
        this.host = host;
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        if (nodes != null && (nodes < Campus.MIN_NODES || nodes > Campus.MAX_NODES)) {
            throw new UsageException("--nodes takes " + Campus.MIN_NODES + " to " + Campus.MAX_NODES + ", not " + nodes
                    + ". Try --nodes 500.");
        }
        OptionalInt size = nodes == null ? OptionalInt.empty() : OptionalInt.of(nodes);
        return json
                ? new Demo(host, terminal.err(), terminal.out(), once, size).run()
                : new Demo(host, terminal.out(), new PrintWriter(Writer.nullWriter()), once, size).run();
    }
}
