package io.corewarden.server.cli;

import io.corewarden.server.config.Host;
import io.corewarden.server.demo.Demo;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "demo",
        description = {
            "Watch a greedy job being caught and a starved colleague being served, on this machine.",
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

    DemoCommand(Host host, Terminal terminal) {
        this.host = host;
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        return json
                ? new Demo(host, terminal.err(), terminal.out(), once).run()
                : new Demo(host, terminal.out(), new PrintWriter(Writer.nullWriter()), once).run();
    }
}
