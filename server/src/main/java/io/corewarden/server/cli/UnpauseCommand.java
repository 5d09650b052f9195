package io.corewarden.server.cli;

import io.corewarden.console.answer.Intervention;
import io.corewarden.console.answer.Status;
import io.corewarden.server.config.Host;
import io.corewarden.server.history.Look;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "unpause", description = "End a pause.")
final class UnpauseCommand implements Runnable {
    private final Host host;
    private final Terminal terminal;

    @Mixin
    OrderOptions order = new OrderOptions();

    @Mixin
    ConfigOption config = new ConfigOption();

    UnpauseCommand(Host host, Terminal terminal) {
        this.host = host;
        this.terminal = terminal;
    }

    @Override
    public void run() {
        Look look = Look.at(config.site(host), terminal::note).withOrders();
        Intervention record = look.steering(OrderOptions.operator(host)).unpause(order.reason);
        Status.Paused paused = look.questions().status().paused();
        order.confirm(
                terminal,
                record,
                paused != null && paused.configured()
                        ? "That pause is over, but the configuration pauses Corewarden too."
                        : "The pause is over.");
    }
}
