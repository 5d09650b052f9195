package io.corewarden.server.cli;

import io.corewarden.bus.json.Json;
import io.corewarden.engine.settings.SettingsFile;
import io.corewarden.server.config.Host;
import io.corewarden.server.config.Site;
import io.corewarden.simulator.replay.Replay;
import io.corewarden.simulator.replay.Scenario;
import io.corewarden.simulator.result.Comparison;
import io.corewarden.simulator.result.HtmlReport;
import io.corewarden.simulator.result.Tables;
import io.corewarden.simulator.trace.StarvedColleague;
import io.corewarden.simulator.trace.Trace;
import io.corewarden.simulator.trace.TraceException;
import io.corewarden.simulator.trace.TraceFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Tries a site's policies on a history. It needs no scheduler and no bus, and writes only the report. */
@Command(name = "simulate", description = "Replay a history of jobs without and with your policies, and compare.")
final class SimulateCommand implements Callable<Integer> {

    private static final int USERS_SHOWN = 10;

    private final Host host;
    private final Terminal terminal;

    @Parameters(
            paramLabel = "TRACE",
            arity = "0..1",
            description = "Standard Workload Format, sacct output, Grid Engine's accounting file or PBS accounting"
                    + " logs; plain or gzipped.")
    @Nullable
    Path trace;

    @Option(
            names = "--generate",
            paramLabel = "SEED",
            description = "Instead of a trace, generate 180 days in which two users' serial jobs starve a third"
                    + " user's 2-CPU jobs, by default on 32 hosts of 2 CPUs.")
    @Nullable
    Long seed;

    @Option(names = "--hosts", paramLabel = "N", description = "How many hosts the cluster has.")
    @Nullable
    Integer hosts;

    @Option(names = "--cpus-per-host", paramLabel = "N", description = "How many CPUs each of them has.")
    @Nullable
    Integer cpusPerHost;

    @Option(
            names = "--config",
            paramLabel = "FILE",
            description = "Take fair share's settings, the rules and the plugins from this configuration, and enforce"
                    + " them even where they only observe. Default: the default settings.")
    @Nullable
    Path config;

    @Option(names = "--json", description = "Print one JSON object instead of the tables.")
    boolean json;

    @Option(names = "--html", paramLabel = "FILE", description = "Also write a report with plots.")
    @Nullable
    Path html;

    SimulateCommand(Host host, Terminal terminal) {
        this.host = host;
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        if ((trace == null) == (seed == null)) {
            throw new UsageException("give either a trace, or --generate with a seed such as 1.");
        }
        Scenario scenario = scenario();
        scenario.remarks().forEach(terminal::note);
        Path report = html == null ? null : writable(html);
        Trace history = history(scenario);
        history.skipped().forEach(cause -> terminal.note("left out " + cause.describe()));
        Comparison comparison = Replay.compare(history, scenario, terminal::note);
        if (json) {
            terminal.out().println(Json.text(comparison.summary()));
        } else {
            show(comparison);
        }
        List<String> failures = comparison.corewarden().failures();
        failures.forEach(terminal::note);
        boolean written = report == null || write(report, comparison);
        return written && failures.isEmpty() ? ExitCode.OK : ExitCode.SOFTWARE;
    }

    private Scenario scenario() {
        int count = size("--hosts", hosts, StarvedColleague.HOSTS, Scenario.MAX_HOSTS);
        int cpus = size("--cpus-per-host", cpusPerHost, StarvedColleague.CPUS_PER_HOST, Scenario.MAX_CPUS_PER_HOST);
        if (config == null) {
            return Scenario.of(count, cpus);
        }
        Site site = Site.read(config, host);
        return new Scenario(
                count,
                cpus,
                SettingsFile.read(resolve(config)).root(),
                site.engine(),
                site.executor().settings().pollInterval(),
                site.usage().halfLife());
    }

    private int size(String option, @Nullable Integer given, int whenGenerated, int most) {
        if (given == null && trace != null) {
            throw new UsageException(option + " is missing. Describe the cluster like --hosts 70 --cpus-per-host 2.");
        }
        if (given != null && (given < 1 || given > most)) {
            throw new UsageException(option + " must be between 1 and " + most + ".");
        }
        return given == null ? whenGenerated : given;
    }

    private Trace history(Scenario scenario) {
        try {
            Trace whole = trace == null
                    ? StarvedColleague.generate(Objects.requireNonNull(seed))
                    : TraceFile.read(resolve(trace));
            return whole.fitting(scenario.capacity());
        } catch (TraceException e) {
            throw new UsageException(name() + ": " + e.getMessage(), e);
        }
    }

    /** Checked first, so that a long replay is not wasted and no input is overwritten. */
    private Path writable(Path given) {
        Path file = resolve(given);
        Path folder = file.getParent();
        if (folder == null
                || Files.isDirectory(file)
                || !Files.isDirectory(folder)
                || !Files.isWritable(Files.exists(file) ? file : folder)) {
            throw new UsageException(given + " cannot be written. Give --html a file in a directory of yours.");
        }
        if (isSame(file, trace) || isSame(file, config)) {
            throw new UsageException("the report would overwrite " + given + ". Give --html another file.");
        }
        return file;
    }

    private boolean isSame(Path file, @Nullable Path input) {
        try {
            return input != null && Files.isSameFile(file, resolve(input));
        } catch (IOException oneIsMissing) {
            return false;
        }
    }

    private void show(Comparison comparison) {
        Tables tables = new Tables(comparison);
        terminal.out().println(comparison.describe());
        print(tables.overall());
        if (!comparison.corewarden().deeds().isEmpty()) {
            print(tables.deeds());
        }
        print(tables.users(USERS_SHOWN));
        int others = comparison.baseline().figures().users().size() - USERS_SHOWN;
        if (others > 0) {
            terminal.out().println("And " + others + " more, whom --json and --html list.");
        }
    }

    private void print(List<List<String>> rows) {
        Columns columns = new Columns(rows.get(0).toArray(String[]::new));
        rows.stream().skip(1).forEach(row -> columns.add(row.toArray(String[]::new)));
        terminal.out().println();
        columns.print(terminal.out(), "");
    }

    private boolean write(Path report, Comparison comparison) {
        try {
            Files.writeString(report, HtmlReport.of(name(), comparison));
            terminal.note("wrote " + report);
            return true;
        } catch (IOException e) {
            terminal.note("the report could not be written: " + e.getMessage());
            return false;
        }
    }

    private String name() {
        return trace == null ? "the starved colleague's workload" : trace.toString();
    }

    private Path resolve(Path path) {
        return host.workingDirectory().resolve(path);
    }
}
