package io.corewarden.server.cli;

import io.corewarden.bus.decision.Mode;
import io.corewarden.bus.text.Plural;
import io.corewarden.console.answer.FindingSummary;
import io.corewarden.console.answer.Health;
import io.corewarden.console.answer.Status;
import io.corewarden.console.ask.Paging;
import io.corewarden.console.ask.Questions;
import io.corewarden.server.config.Host;
import io.corewarden.server.history.Look;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "status", description = "Show whether all is well. Exits with 1 if a stage is down.")
final class StatusCommand implements Callable<Integer> {
    private static final int MAX_FINDINGS = 10;

    private final Host host;
    private final Terminal terminal;

    @Option(names = "--json", description = "Print one object, as the REST API does.")
    boolean json;

    @Mixin
    ConfigOption config = new ConfigOption();

    StatusCommand(Host host, Terminal terminal) {
        this.host = host;
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        Questions questions = Look.at(config.site(host), terminal::note)
                .withCluster()
                .withSurvey()
                .questions();
        Status status = questions.status();
        if (json) {
            terminal.json(status);
        } else {
            summarize(status);
            printStages(status);
            printPolicies(status);
            printFindings(questions, status.openFindings());
        }
        return status.health() == Health.DOWN ? ExitCode.SOFTWARE : ExitCode.OK;
    }

    private void summarize(Status status) {
        String health = switch (status.health()) {
            case OK -> "all is well.";
            case WARNING -> "something needs a look.";
            case DOWN -> "a stage is down.";
        };
        terminal.say(
                "Cluster " + status.cluster() + ": " + health,
                Paint.of(status.health().label()));
        Status.Paused paused = status.paused();
        if (paused != null) {
            String since = paused.since() == null ? "" : " since " + Cells.time(paused.since());
            terminal.say("Paused by " + paused.by() + since + Cells.because(paused.reason()), Paint.DOUBTFUL);
        } else if (status.mode() == Mode.OBSERVE) {
            terminal.say("Every policy only observes: nothing is touched, and users are not told.");
        }
        Status.NodeCounts nodes = status.nodes();
        Status.JobCounts jobs = status.jobs();
        Status.CpuTotals cpus = status.cpus();
        terminal.say("");
        terminal.say("Nodes   %d in all: %d reporting, %d silent, %d unavailable"
                .formatted(nodes.total(), nodes.reporting(), nodes.silent(), nodes.unavailable()));
        terminal.say("Jobs    %d running, %d suspended, %d waiting"
                .formatted(jobs.running(), jobs.suspended(), jobs.waiting()));
        terminal.say("CPUs    %d of %d granted".formatted(cpus.granted(), cpus.capacity())
                + (cpus.used() == null
                        ? ""
                        : "; jobs use %s and want %s, and all else uses %s"
                                .formatted(
                                        Cells.cpus(cpus.used()),
                                        Cells.cpus(cpus.demand()),
                                        Cells.cpus(cpus.unattributed()))));
        terminal.say("Open    %s, %s, %s"
                .formatted(
                        Plural.count(status.openFindings(), "finding"),
                        Plural.count(status.openLoans(), "loan"),
                        Plural.count(status.exemptions(), "exemption")));
    }

    private void printStages(Status status) {
        Columns table =
                new Columns("STAGE", "HEALTH", "DETAIL").withStates("HEALTH").endingInSentences();
        status.stages().forEach(stage -> table.add(stage.name(), stage.health().label(), stage.detail()));
        terminal.say("");
        table.print(terminal);
    }

    private void printPolicies(Status status) {
        Columns table = new Columns("POLICY", "MODE", "FINDINGS", "LADDER")
                .withStates("MODE")
                .withFigures("FINDINGS")
                .endingInSentences();
        for (Status.PolicyMode policy : status.policies()) {
            table.add(
                    policy.name(),
                    policy.mode().label(),
                    Cells.unlessZero(policy.openFindings()),
                    policy.problem() != null ? "Not working: " + policy.problem() : policy.ladder());
        }
        if (!status.policies().isEmpty()) {
            terminal.say("");
            table.print(terminal);
        }
    }

    private void printFindings(Questions questions, int open) {
        if (open == 0) {
            return;
        }
        Columns table = new Columns("FOR", "POLICY", "SUBJECT", "REASON").endingInSentences();
        for (FindingSummary finding :
                questions.findings(Paging.first(MAX_FINDINGS)).items()) {
            table.add(
                    Cells.age(finding.since()),
                    finding.policy(),
                    finding.subject().describe(),
                    finding.reason());
        }
        terminal.heading(open > MAX_FINDINGS ? "The newest " + MAX_FINDINGS + " open findings" : "Open findings");
        table.print(terminal);
    }
}
