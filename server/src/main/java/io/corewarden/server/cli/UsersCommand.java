package io.corewarden.server.cli;

import io.corewarden.console.answer.Load;
import io.corewarden.console.answer.ShareSummary;
import io.corewarden.console.answer.UserSummary;
import io.corewarden.console.ask.Questions;
import io.corewarden.console.ask.UserQuery;
import io.corewarden.server.config.Host;
import io.corewarden.server.history.Look;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "users", description = "List who has the cluster: holdings against guarantees, and who waits.")
final class UsersCommand implements Runnable {
    private final Host host;
    private final Terminal terminal;
    private final Columns table = new Columns(
                    "USER", "RUNNING", "SUSPENDED", "WAITING", "WAITED", "CPUS", "USED", "DEMAND", "FINDINGS", "SHARE")
            .withFigures("RUNNING", "SUSPENDED", "WAITING", "WAITED", "CPUS", "USED", "DEMAND", "FINDINGS")
            .endingInSentences();

    @Option(names = "--search", paramLabel = "TEXT", description = "Only those with this in their name.")
    @Nullable
    String search;

    @Option(names = "--waiting", description = "Only those who have a waiting job.")
    boolean waiting;

    @Option(names = "--sort", paramLabel = "KEY", description = "By cpus (the default), name, used or wait.")
    UserQuery.Sort sort = UserQuery.Sort.CPUS;

    @Mixin
    ListOptions list = new ListOptions();

    @Mixin
    ConfigOption config = new ConfigOption();

    UsersCommand(Host host, Terminal terminal) {
        this.host = host;
        this.terminal = terminal;
    }

    @Override
    public void run() {
        list.check();
        UserQuery query = new UserQuery(search, waiting, sort, list.reverse);
        Questions questions =
                Look.at(config.site(host), terminal::note).withCluster().questions();
        list.print(terminal, paging -> questions.users(query, paging), table, this::addRow, "user");
    }

    private void addRow(UserSummary user) {
        Load load = user.load();
        table.add(
                user.user(),
                Cells.text(user.running()),
                Cells.text(user.suspended()),
                Cells.text(user.waiting()),
                Cells.age(user.waitingSince()),
                Cells.text(user.runningCpus()),
                load == null ? "" : Cells.cpus(load.used()),
                load == null ? "" : Cells.cpus(load.demand()),
                Cells.unlessZero(user.findings()),
                user.shares().stream().map(UsersCommand::describe).collect(Collectors.joining("; ")));
    }

    private static String describe(ShareSummary share) {
        return (share.group() ? "group " + share.owner() + " " : "") + "holds " + share.held() + " of a guaranteed "
                + Cells.cpus(share.guarantee()) + " in " + share.pool();
    }
}
