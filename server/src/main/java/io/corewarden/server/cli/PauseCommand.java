package io.corewarden.server.cli;

import io.corewarden.server.config.Host;
import io.corewarden.server.history.Look;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "pause", description = "Stop deciding anything, except to undo, until unpause.")
final class PauseCommand implements Runnable {
    private final Host host;
    private final Terminal terminal;

    @Mixin
    OrderOptions order = new OrderOptions();

    @Mixin
    ConfigOption config = new ConfigOption();

    PauseCommand(Host host, Terminal terminal) {
        this.host = host;
        this.terminal = terminal;
    }

    @Override
    public void run() {
        order.confirm(
                terminal,
                Look.at(config.site(host), terminal::note)
                        .steering(OrderOptions.operator(host))
                        .pause(order.reason),
                "Paused. Nothing new is decided; suspensions and loans still end as planned. To go on: corewarden"
                        + " unpause");
    }
}
