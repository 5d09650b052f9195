package io.corewarden.server.cli;

import io.corewarden.bus.json.Json;
import io.corewarden.bus.state.Job;
import io.corewarden.bus.state.JobState;
import io.corewarden.bus.state.Node;
import io.corewarden.executor.scheduler.Listing;
import io.corewarden.executor.scheduler.SchedulerException;
import io.corewarden.server.config.Host;
import io.corewarden.server.config.Site;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Shows the scheduler as the executor would see it. It only reads. */
@Command(name = "inspect", description = "Show what is understood of the live scheduler, or of saved listings.")
final class InspectCommand implements Callable<Integer> {

    record Report(List<JobRow> jobs, List<Node> nodes, List<String> problems) {}

    /** Without the job's name, so that a report can be attached to a bug. */
    record JobRow(String id, String user, JobState state, int cpus, String queue, List<Job.Placement> placements) {
        static JobRow of(Job job) {
            List<Job.Placement> placements =
                    job.run() == null ? List.of() : job.run().placements();
            return new JobRow(job.id(), job.user(), job.state(), job.cpus(), job.queue(), placements);
        }
    }

    private final Host host;
    private final Terminal terminal;

    @Mixin
    final ConfigOption config = new ConfigOption();

    @Mixin
    final SchedulerOption scheduler = new SchedulerOption();

    @Option(names = "--json", description = "Print one JSON object of jobs, nodes and problems.")
    boolean json;

    @Parameters(
            paramLabel = "FILE",
            description = "Saved listings of jobs or nodes, in any order. With none, the scheduler is asked.")
    List<Path> files = new ArrayList<>();

    InspectCommand(Host host, Terminal terminal) {
        this.host = host;
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        Listing listing;
        try {
            listing = files.isEmpty() ? live() : saved();
        } catch (SchedulerException e) {
            terminal.note("the scheduler could not be read: " + e.getMessage());
            return ExitCode.SOFTWARE;
        }
        Report report =
                new Report(listing.jobs().stream().map(JobRow::of).toList(), listing.nodes(), listing.problems());
        if (json) {
            terminal.out().println(Json.text(report));
        } else {
            show(report);
        }
        return report.problems().isEmpty() ? ExitCode.OK : ExitCode.SOFTWARE;
    }

    private Listing live() throws SchedulerException {
        Site site = config.site(host);
        return Schedulers.of(site, Optional.of(scheduler.require(site)), host.environment())
                .poll();
    }

    private Listing saved() {
        List<Path> paths = files.stream().map(host.workingDirectory()::resolve).toList();
        return scheduler.given == null
                ? SavedFiles.readAny(paths, scheduler.find(config.site(host)))
                : SavedFiles.read(paths, scheduler.given);
    }

    private void show(Report report) {
        Columns jobs = new Columns("JOB", "USER", "STATE", "CPUS", "QUEUE", "GRANTED");
        report.jobs()
                .forEach(job -> jobs.add(
                        job.id(),
                        job.user(),
                        job.state().label(),
                        String.valueOf(job.cpus()),
                        job.queue(),
                        job.placements().stream()
                                .map(on -> on.node() + ":" + on.cpus())
                                .collect(Collectors.joining(" "))));
        Columns nodes = new Columns("NODE", "CPUS", "TAKES JOBS", "QUEUES");
        report.nodes()
                .forEach(node -> nodes.add(
                        node.name(),
                        String.valueOf(node.cpus()),
                        node.available() ? "yes" : "no",
                        String.join(",", node.queues())));
        jobs.print(terminal.out(), "No jobs are listed.");
        terminal.out().println();
        nodes.print(terminal.out(), "No nodes are listed.");
        report.problems().forEach(problem -> terminal.note("problem: " + problem));
    }
}
