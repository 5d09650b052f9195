package io.corewarden.server.cli;

import io.corewarden.bus.control.Exemption;
import io.corewarden.console.answer.ExemptionSummary;
import io.corewarden.console.answer.Intervention;
import io.corewarden.console.ask.Questions;
import io.corewarden.console.ask.Steering;
import io.corewarden.server.config.Host;
import io.corewarden.server.history.Look;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "exempt",
        description = {
            "Leave something alone for a time, end that, or with no arguments list the exemptions.",
            "Example: corewarden exempt user alice --for 2d --reason 'ticket 42'"
        })
final class ExemptCommand implements Runnable {
    private final Host host;
    private final Terminal terminal;

    @Parameters(
            index = "0",
            arity = "0..1",
            paramLabel = "KIND",
            completionCandidates = Choices.Scopes.class,
            description = "user, group, account, queue, node or job.")
    Exemption.@Nullable Scope scope;

    @Parameters(index = "1", arity = "0..1", paramLabel = "NAME", description = "Its name, or the job's or array's id.")
    @Nullable
    String name;

    @Option(names = "--for", paramLabel = "DURATION", description = "For how long, as in 2h or 7d; at most 366d.")
    @Nullable
    Duration duration;

    @Option(names = "--end", description = "End the exemption now.")
    boolean end;

    @Option(names = "--policy", paramLabel = "NAME", description = "From this policy only. Default: from all.")
    @Nullable
    String policy;

    @Mixin
    OrderOptions order = new OrderOptions();

    @Mixin
    ConfigOption config = new ConfigOption();

    ExemptCommand(Host host, Terminal terminal) {
        this.host = host;
        this.terminal = terminal;
    }

    @Override
    public void run() {
        if (scope == null && duration == null && !end && policy == null && order.reason.isEmpty()) {
            list();
        } else if (scope == null || name == null) {
            throw new UsageException("say what to exempt, as in: corewarden exempt user alice --for 2d");
        } else if (end == (duration != null)) {
            throw new UsageException("give either --for, since every exemption expires, or --end.");
        } else {
            give(scope, name);
        }
    }

    private void give(Exemption.Scope kind, String exempted) {
        Steering steering = look().steering(OrderOptions.operator(host));
        if (duration == null) {
            Intervention record = steering.endExemption(kind, exempted, policy, order.reason);
            order.confirm(terminal, record, "You " + record.describe() + ".");
        } else {
            Instant until = Instant.now().plus(duration);
            Intervention record = steering.exempt(kind, exempted, policy, until, order.reason);
            order.confirm(terminal, record, "You " + record.describe() + " until " + Cells.time(until) + ".");
        }
    }

    private void list() {
        Columns table = new Columns("KIND", "NAME", "POLICY", "UNTIL", "BY", "REASON").endingInSentences();
        Questions questions = look().questions();
        ListOptions list = new ListOptions();
        list.json = order.json;
        list.print(
                terminal,
                questions::exemptions,
                table,
                (ExemptionSummary exemption) -> table.add(
                        exemption.scope().label(),
                        exemption.name(),
                        exemption.policy() == null ? "all" : exemption.policy(),
                        Cells.time(exemption.until()),
                        exemption.by(),
                        exemption.reason()),
                "exemption");
    }

    private Look look() {
        return Look.at(config.site(host), terminal::note).withOrders();
    }
}
