package io.corewarden.server.cli;

import io.corewarden.bus.text.Plural;
import io.corewarden.console.answer.FindingSummary;
import io.corewarden.console.answer.JobDetail;
import io.corewarden.console.answer.JobSummary;
import io.corewarden.console.answer.Load;
import io.corewarden.console.ask.JobQuery;
import io.corewarden.console.ask.Paging;
import io.corewarden.server.config.Host;
import io.corewarden.server.history.Look;
import java.util.List;
import java.util.SortedSet;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "why", description = "Tell why a job was touched, or why it still waits.")
final class WhyCommand implements Callable<Integer> {
    private static final int MAX_SUGGESTED = 5;

    private final Host host;
    private final Terminal terminal;

    @Parameters(paramLabel = "JOB", description = "Its id, as the scheduler's commands take it. It may have ended.")
    String id = "";

    @Option(names = "--json", description = "Print one object, as the REST API does.")
    boolean json;

    @Mixin
    ConfigOption config = new ConfigOption();

    WhyCommand(Host host, Terminal terminal) {
        this.host = host;
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        String given = id.strip();
        if (given.isEmpty()) {
            throw new UsageException("give the id of a job, as in: corewarden why 1234");
        }
        Look look = Look.at(config.site(host), terminal::note);
        SortedSet<String> meant = look.readAbout(given);
        if (meant.size() > 1) {
            throw new UsageException(given + " could be " + String.join(" or ", meant) + ". Give the whole id.");
        }
        JobDetail job =
                meant.isEmpty() ? null : look.questions().job(meant.first()).orElse(null);
        if (job == null) {
            terminal.note("job " + given + " is not listed by the scheduler, and no decision about it is on record."
                    + suggestions(look, given));
            return ExitCode.SOFTWARE;
        }
        if (json) {
            terminal.json(job);
        } else {
            print(job);
        }
        return ExitCode.OK;
    }

    /** Most often it is an array, of which each task has its own id. */
    private static String suggestions(Look look, String given) {
        JobQuery like = new JobQuery(null, null, null, null, given, false, JobQuery.Sort.ID, false);
        List<String> ids = look.questions().jobs(like, Paging.first(MAX_SUGGESTED)).items().stream()
                .map(JobSummary::id)
                .toList();
        return ids.isEmpty() ? "" : " Jobs like it: " + String.join(", ", ids);
    }

    private void print(JobDetail detail) {
        JobSummary job = detail.job();
        terminal.say(detail.verdict(), Paint.BOLD);
        terminal.say("");
        terminal.say("User      " + job.user());
        if (job.name() != null && job.cpus() != null) {
            terminal.say("Job       " + job.name() + ", " + Plural.count(job.cpus(), "CPU") + " in " + job.queue());
        }
        Load load = job.load();
        if (load != null) {
            terminal.say("Now       granted %s, uses %s, wants %s"
                    .formatted(Cells.cpus(load.granted()), Cells.cpus(load.used()), Cells.cpus(load.demand())));
        }
        detail.findings().forEach(finding -> terminal.say("Next      " + next(finding)));
        detail.exemptions()
                .forEach(exemption -> terminal.say("Exempt    from %s until %s, as %s %s, by %s%s"
                        .formatted(
                                exemption.policy() == null ? "all policies" : exemption.policy(),
                                Cells.time(exemption.until()),
                                exemption.scope().label(),
                                exemption.name(),
                                exemption.by(),
                                Cells.because(exemption.reason()))));
        printReasons(detail.reasons());
        printTimeline(detail.timeline());
    }

    private static String next(FindingSummary finding) {
        String step = finding.stepsTaken() < finding.steps().size()
                ? finding.steps().get(finding.stepsTaken())
                : "no further step";
        return finding.policy() + " (" + finding.mode().label() + "): " + step
                + (finding.behaving() ? "; the job is within its limits just now" : "");
    }

    private void printReasons(List<JobDetail.Reason> reasons) {
        if (!reasons.isEmpty()) {
            Columns table = new Columns("TIME", "POLICY", "CAUSE", "REASON").endingInSentences();
            reasons.forEach(reason -> table.add(
                    Cells.time(reason.time()),
                    reason.policy(),
                    reason.code() != null ? reason.code() : reason.rail(),
                    reason.reason()));
            terminal.heading("Why something was not done");
            table.print(terminal);
        }
    }

    private void printTimeline(List<JobDetail.Event> events) {
        Columns table = new Columns("TIME", "EVENT", "DETAIL").endingInSentences();
        events.forEach(event -> table.add(Cells.time(event.time()), event.title(), event.detail()));
        terminal.heading("Timeline");
        table.print(terminal);
    }
}
