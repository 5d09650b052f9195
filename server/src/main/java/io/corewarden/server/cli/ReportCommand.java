package io.corewarden.server.cli;

import io.corewarden.bus.text.Durations;
import io.corewarden.bus.text.Plural;
import io.corewarden.console.answer.DecisionSummary;
import io.corewarden.console.answer.Intervention;
import io.corewarden.console.answer.Report;
import io.corewarden.server.bus.Bus;
import io.corewarden.server.config.Host;
import io.corewarden.server.history.Reports;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "report", description = "Sum up what was done, or would have been, and who used what.")
final class ReportCommand implements Runnable {
    private static final int MAX_USERS = 20;

    private final Host host;
    private final Terminal terminal;

    @Option(names = "--since", paramLabel = "DURATION", description = "How far back, as in 24h or 30d. Default: 7d.")
    Duration since = Duration.ofDays(7);

    @Option(names = "--json", description = "Print one object, with every user.")
    boolean json;

    @Mixin
    ConfigOption config = new ConfigOption();

    ReportCommand(Host host, Terminal terminal) {
        this.host = host;
        this.terminal = terminal;
    }

    @Override
    public void run() {
        Instant now = Instant.now().truncatedTo(ChronoUnit.MILLIS);
        Report report = Reports.read(Bus.connect(config.site(host)), now.minus(since), now, terminal::note);
        if (json) {
            terminal.json(report);
            return;
        }
        summarize(report);
        printCounts(report.decisions());
        printUsers(report.users());
        printExamples("Jobs that were stopped, or would have been", report.stops());
        printExamples("Nodes, strays and policies", report.others());
        printExamples("What could not be carried out", report.failures());
        printInterventions(report.interventions());
    }

    private void summarize(Report report) {
        Report.Totals totals = report.totals();
        terminal.say(
                "Cluster %s, the last %s: %s to %s"
                        .formatted(
                                report.cluster(),
                                Durations.format(since),
                                Cells.time(report.since()),
                                Cells.time(report.until())),
                Paint.BOLD);
        terminal.say("");
        terminal.say("Flagged   " + Plural.count(totals.flaggedJobs(), "job") + ", in "
                + Plural.count(totals.decisions(), "decision") + " of all kinds");
        terminal.say("Stopped   " + didAndWould(totals.stoppedJobs(), totals.wouldStopJobs()));
        terminal.say("Lent to   " + didAndWould(totals.borrowers(), totals.wouldBeBorrowers()));
        terminal.say("Used      "
                + (report.usageSince() == null
                        ? "not known: no usage was measured"
                        : "%s of %s CPU-hours granted, measured since %s"
                                .formatted(
                                        Cells.cpus(totals.usedCpuHours()),
                                        Cells.cpus(totals.grantedCpuHours()),
                                        Cells.time(report.usageSince()))));
    }

    private static String didAndWould(long did, long would) {
        return Plural.count(did, "job") + (would == 0 ? "" : "; enforcing would have added " + would);
    }

    private void printCounts(List<Report.Count> counts) {
        Columns table = new Columns("POLICY", "MODE", "ACTION", "DECIDED", "APPLIED")
                .withStates("MODE")
                .withFigures("DECIDED", "APPLIED");
        for (Report.Count count : counts) {
            table.add(
                    count.policy(),
                    count.mode().label(),
                    count.action().label(),
                    Cells.text(count.decisions()),
                    Cells.unlessZero(count.applied()));
        }
        print("Decisions", table);
    }

    private void printUsers(List<Report.User> users) {
        Columns table = new Columns("USER", "FLAGGED", "STOPPED", "BORROWED", "LENT", "GRANTED", "USED", "DEMAND")
                .withFigures("FLAGGED", "STOPPED", "BORROWED", "LENT", "GRANTED", "USED", "DEMAND");
        users.stream()
                .limit(MAX_USERS)
                .forEach(user -> table.add(
                        user.user(),
                        Cells.unlessZero(user.flaggedJobs()),
                        Cells.unlessZero(user.stoppedJobs()),
                        Cells.unlessZero(user.borrowingJobs()),
                        Cells.unlessZero(user.lendingJobs()),
                        Cells.cpus(user.grantedCpuHours()),
                        Cells.cpus(user.usedCpuHours()),
                        Cells.cpus(user.demandCpuHours())));
        String which = users.size() > MAX_USERS ? MAX_USERS + " of " + users.size() + " users" : "Users";
        print(which + ": their jobs, dry runs included, and their CPU-hours", table);
    }

    private void printExamples(String title, List<DecisionSummary> decisions) {
        if (!decisions.isEmpty()) {
            terminal.heading(title + newest(decisions));
            new DecisionTable().print(decisions, terminal);
        }
    }

    private void printInterventions(List<Intervention> interventions) {
        Columns table = new Columns("TIME", "BY", "ORDER").endingInSentences();
        interventions.forEach(order ->
                table.add(Cells.time(order.time()), order.by(), order.describe() + Cells.because(order.reason())));
        print("What operators did" + newest(interventions), table);
    }

    private static String newest(List<?> examples) {
        return examples.size() == Report.MAX_EXAMPLES ? ": the newest " + Report.MAX_EXAMPLES : "";
    }

    private void print(String title, Columns table) {
        if (table.unprinted() > 0) {
            terminal.heading(title);
            table.print(terminal);
        }
    }
}
