package io.corewarden.server.cli;

import io.corewarden.console.answer.JobPhase;
import io.corewarden.console.answer.JobSummary;
import io.corewarden.console.answer.Load;
import io.corewarden.console.ask.JobQuery;
import io.corewarden.console.ask.Questions;
import io.corewarden.server.config.Host;
import io.corewarden.server.history.Look;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "jobs", description = "List the jobs, with the CPUs that each was granted, uses and wants.")
final class JobsCommand implements Runnable {
    private final Host host;
    private final Terminal terminal;
    private final Columns table = new Columns(
                    "JOB",
                    "USER",
                    "STATE",
                    "FOR",
                    "CPUS",
                    "GRANTED",
                    "USED",
                    "DEMAND",
                    "FINDINGS",
                    "QUEUE",
                    "NODES",
                    "NAME")
            .withStates("STATE")
            .withFigures("FOR", "CPUS", "GRANTED", "USED", "DEMAND", "FINDINGS");

    @Option(names = "--user", paramLabel = "NAME", description = "Only this user's.")
    @Nullable
    String user;

    @Option(names = "--state", paramLabel = "STATE", description = "Only queued, held, running, suspended or other.")
    @Nullable
    JobPhase state;

    @Option(names = "--queue", paramLabel = "NAME", description = "Only those in this queue or partition.")
    @Nullable
    String queue;

    @Option(names = "--node", paramLabel = "NAME", description = "Only those on this node.")
    @Nullable
    String node;

    @Option(names = "--search", paramLabel = "TEXT", description = "Only those with this in their id, name or user.")
    @Nullable
    String search;

    @Option(names = "--flagged", description = "Only those with an open finding.")
    boolean flagged;

    @Option(
            names = "--sort",
            paramLabel = "KEY",
            description =
                    "By id (the default), user, submitted, cpus, used, demand or excess (demand per CPU granted).")
    JobQuery.Sort sort = JobQuery.Sort.ID;

    @Mixin
    ListOptions list = new ListOptions();

    @Mixin
    ConfigOption config = new ConfigOption();

    JobsCommand(Host host, Terminal terminal) {
        this.host = host;
        this.terminal = terminal;
    }

    @Override
    public void run() {
        list.check();
        if (state == JobPhase.ENDED) {
            throw new UsageException("jobs that have ended are not listed. Ask about one with: corewarden why JOB");
        }
        JobQuery query = new JobQuery(user, state, queue, node, search, flagged, sort, list.reverse);
        Questions questions =
                Look.at(config.site(host), terminal::note).withCluster().questions();
        list.print(terminal, paging -> questions.jobs(query, paging), table, this::addRow, "job");
    }

    private void addRow(JobSummary job) {
        Load load = job.load();
        table.add(
                job.id(),
                job.user(),
                job.state().label(),
                Cells.age(job.started() != null ? job.started() : job.submitted()),
                Cells.text(job.cpus()),
                load == null ? "" : Cells.cpus(load.granted()),
                load == null ? "" : Cells.cpus(load.used()),
                load == null ? "" : Cells.cpus(load.demand()),
                Cells.unlessZero(job.findings()),
                Cells.text(job.queue()),
                job.nodes().isEmpty()
                        ? ""
                        : job.nodes().get(0) + (job.nodeCount() > 1 ? " +" + (job.nodeCount() - 1) : ""),
                Cells.text(job.name()));
    }
}
