package io.corewarden.server.cli;

import io.corewarden.bus.json.Json;
import io.corewarden.executor.check.Check;
import io.corewarden.executor.check.Checkup;
import io.corewarden.executor.command.Commands;
import io.corewarden.executor.gridengine.GridEngineCheckup;
import io.corewarden.executor.pbs.PbsCheckup;
import io.corewarden.executor.slurm.SlurmCheckup;
import io.corewarden.server.config.ExecutorSection;
import io.corewarden.server.config.Host;
import io.corewarden.server.config.SchedulerKind;
import io.corewarden.server.config.Site;
import io.corewarden.server.doctor.Doctor;
import java.io.PrintWriter;
import java.time.Clock;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "doctor",
        description = "Check the scheduler, the bus, the agents and the notices, and say how to mend what is wrong.",
        footer = "%nRun it on the server's host, as the server's account. It changes nothing."
                + "%nExit status: 0 no problem, 1 a problem, 2 bad usage or input.")
final class DoctorCommand implements Callable<Integer> {

    record Report(boolean healthy, List<Check> checks) {}

    private static final String ROW = "%-7s  %-22s  %s%n";

    private final Host host;
    private final Terminal terminal;

    @Mixin
    final ConfigOption config = new ConfigOption();

    @Mixin
    final SchedulerOption scheduler = new SchedulerOption();

    @Option(names = "--json", description = "Print one JSON object with all the checks.")
    boolean json;

    @Option(
            names = "--send-test-notice",
            description = "Send a test to the admins' addresses and to each webhook. Without this, nothing is sent.")
    boolean sendTestNotice;

    DoctorCommand(Host host, Terminal terminal) {
        this.host = host;
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        Site site = config.site(host);
        List<Check> checks = new ArrayList<>();
        Doctor doctor = new Doctor(site, Clock.system(ZoneId.systemDefault()), check -> {
            checks.add(check);
            if (!json) {
                show(check);
            }
        });
        doctor.examine(scheduler.find(site).map(kind -> adapter(site, kind)), sendTestNotice);
        long problems = checks.stream()
                .filter(check -> check.status() == Check.Status.PROBLEM)
                .count();
        if (json) {
            terminal.out().println(Json.text(new Report(problems == 0, checks)));
        } else {
            terminal.out().println();
            terminal.out()
                    .println((problems == 0 ? "No problem" : problems == 1 ? "1 problem" : problems + " problems")
                            + " found.");
        }
        return problems == 0 ? ExitCode.OK : ExitCode.SOFTWARE;
    }

    private Doctor.Adapter adapter(Site site, SchedulerKind kind) {
        ExecutorSection executor = site.executor();
        Commands commands = executor.commands(host.environment());
        Checkup checkup = switch (kind) {
            case SLURM -> new SlurmCheckup(commands, executor.settings(), host.environment());
            case PBS -> new PbsCheckup(commands, executor.pbs(), host.environment());
            case GRIDENGINE -> new GridEngineCheckup(commands, executor.gridEngine(), host.environment());
        };
        return new Doctor.Adapter(
                kind, Schedulers.of(site, Optional.of(kind), host.environment()), checkup, commands, host.searchPath());
    }

    private void show(Check check) {
        PrintWriter out = terminal.out();
        String status = check.status().label();
        out.printf(
                Locale.ROOT,
                ROW,
                check.status() == Check.Status.PROBLEM ? status.toUpperCase(Locale.ROOT) : status,
                check.code(),
                check.detail());
        if (check.cure() != null) {
            out.printf(Locale.ROOT, ROW, "", "", "Cure: " + check.cure());
        }
        out.flush();
    }
}
