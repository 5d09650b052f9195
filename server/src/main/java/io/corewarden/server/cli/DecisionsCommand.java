package io.corewarden.server.cli;

import io.corewarden.bus.BusAddress;
import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Mode;
import io.corewarden.console.ask.DecisionQuery;
import io.corewarden.console.ask.Period;
import io.corewarden.console.index.Facets;
import io.corewarden.server.bus.Bus;
import io.corewarden.server.config.Host;
import io.corewarden.server.history.DecisionLog;
import io.corewarden.server.history.Row;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "decisions", description = "Show what was decided and what came of it, oldest first.")
final class DecisionsCommand implements Runnable {

    private final Host host;
    private final Terminal terminal;
    private final DecisionTable table = new DecisionTable();

    @Option(names = "--json", description = "Print each decision's data on one line, with its outcome.")
    boolean json;

    @Option(names = "--follow", description = "Go on printing new decisions until interrupted.")
    boolean follow;

    @Option(names = "--since", paramLabel = "DURATION", description = "Only those of the last 90s, 2h, 7d and so on.")
    @Nullable
    Duration since;

    @Option(names = "--job", paramLabel = "ID", description = "Only those about this job, also as a loan's victim.")
    @Nullable
    String job;

    @Option(names = "--user", paramLabel = "NAME", description = "Only those about this user or their jobs.")
    @Nullable
    String user;

    @Option(names = "--node", paramLabel = "NAME", description = "Only those about this node.")
    @Nullable
    String node;

    @Option(names = "--policy", paramLabel = "NAME", description = "Only this policy's.")
    @Nullable
    String policy;

    @Option(names = "--code", paramLabel = "CODE", description = "Only those with this code, such as wants-more.")
    @Nullable
    String code;

    @Option(names = "--action", paramLabel = "ACTION", description = "Only those to notify, terminate, lend and so on.")
    @Nullable
    Action action;

    @Option(names = "--mode", paramLabel = "MODE", description = "Only observe or enforce.")
    @Nullable
    Mode mode;

    @Option(names = "--limit", paramLabel = "N", description = "Only the newest N, up to " + DecisionLog.MAX_HELD + ".")
    @Nullable
    Integer limit;

    @Mixin
    ConfigOption config = new ConfigOption();

    DecisionsCommand(Host host, Terminal terminal) {
        this.host = host;
        this.terminal = terminal;
    }

    @Override
    public void run() {
        if (limit != null && (limit < 1 || limit > DecisionLog.MAX_HELD)) {
            throw new UsageException(
                    "--limit must be from 1 to " + DecisionLog.MAX_HELD + ". Leave it out to see every decision.");
        }
        BusAddress bus = Bus.connect(config.site(host));
        DecisionQuery filters = new DecisionQuery(Period.ALL, job, user, node, policy, code, action, mode, null);
        DecisionLog.Query query = new DecisionLog.Query(
                since == null ? Instant.EPOCH : Instant.now().minus(since),
                decision -> Facets.match(filters, decision),
                limit == null ? OptionalInt.empty() : OptionalInt.of(limit));
        try (DecisionLog log = DecisionLog.open(bus, query, terminal::note)) {
            if (log.readPast(this::print) == 0) {
                boolean filtered = since != null || !filters.equals(DecisionQuery.ALL);
                terminal.note((filtered ? "no decisions match." : "no decisions yet.")
                        + (follow ? " Waiting for new ones." : ""));
            }
            // Writing fails once the reader of a pipe has gone.
            while (follow
                    && !terminal.out().checkError()
                    && !Thread.currentThread().isInterrupted()) {
                print(log.pollNew());
            }
        }
    }

    private void print(List<Row> rows) {
        if (json) {
            rows.forEach(row -> terminal.json(row.data()));
        } else {
            table.print(rows.stream().map(Row::summary).toList(), terminal);
        }
    }
}
