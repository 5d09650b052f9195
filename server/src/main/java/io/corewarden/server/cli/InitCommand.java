package io.corewarden.server.cli;

import io.corewarden.executor.gridengine.Setup;
import io.corewarden.executor.scheduler.SchedulerException;
import io.corewarden.server.config.BusSettings;
import io.corewarden.server.config.Endpoint;
import io.corewarden.server.config.Host;
import io.corewarden.server.config.SchedulerKind;
import io.corewarden.server.config.Site;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The first set-up. It never overwrites a file, and changes the scheduler only when told to. */
@Command(name = "init", description = "Write a first configuration, and show or make the scheduler's one-time setup.")
final class InitCommand implements Callable<Integer> {

    /** Beside the system's configuration, where the units look for it. */
    private static final String ENVIRONMENT_FILE = "server.env";

    private static final String FOR_PBS = """
            PBS needs no one-time setup. To act, the account that runs the server must be an operator:

              qmgr -c 'set server operators += ACCOUNT@HOST'

            To check that, run: corewarden doctor""";

    private final Host host;
    private final Terminal terminal;

    @Mixin
    final ConfigOption config = new ConfigOption();

    @Mixin
    final SchedulerOption scheduler = new SchedulerOption();

    @Option(
            names = "--advertise",
            paramLabel = "NAME",
            description = "Open the bus to the nodes, which know this machine by this name. Default: loopback only.")
    @Nullable
    String advertise;

    @Option(names = "--apply", description = "Make the one-time setup in the scheduler.")
    boolean apply;

    @Option(names = "--remove", description = "Take the one-time setup out again. Refused while a loan is open.")
    boolean remove;

    InitCommand(Host host, Terminal terminal) {
        this.host = host;
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        if (apply && remove) {
            throw new UsageException("give --apply or --remove, not both.");
        }
        checkAdvertise();
        Path file = host.workingDirectory().resolve(config.file == null ? usualFile() : config.file);
        boolean isNew = config.file != null && Files.notExists(file, LinkOption.NOFOLLOW_LINKS);
        Site site = isNew ? Site.find(host) : config.site(host);
        SchedulerKind kind = scheduler.require(site);
        if (!remove && (isNew || site.file().isEmpty())) {
            write(file, kind);
        } else if (!remove) {
            terminal.out().println("Kept " + site.file().orElseThrow() + " as it is.");
            if (advertise != null) {
                terminal.note("--advertise is for a new file. In this one, set bus.listen and bus.advertise yourself.");
            }
        }
        if (kind == SchedulerKind.SLURM) {
            terminal.out().println("Slurm needs no one-time setup.");
            return ExitCode.OK;
        }
        if (kind == SchedulerKind.PBS) {
            terminal.out().println(FOR_PBS);
            return ExitCode.OK;
        }
        try {
            setUp(new Setup(
                    site.executor().commands(host.environment()),
                    site.executor().gridEngine(),
                    host.environment()));
            return ExitCode.OK;
        } catch (SchedulerException e) {
            terminal.note(e.getMessage());
            return ExitCode.SOFTWARE;
        }
    }

    private void checkAdvertise() {
        try {
            if (advertise != null
                    && Endpoint.parse(advertise, BusSettings.DEFAULT_PORT).isWildcard()) {
                throw new UsageException("--advertise: nodes cannot connect to that. Give this machine's name.");
            }
        } catch (IllegalArgumentException e) {
            throw new UsageException("--advertise: " + e.getMessage(), e);
        }
    }

    /** The packages make the system's directory. */
    private Path usualFile() {
        boolean installed = Files.isDirectory(host.systemFile().resolveSibling(""));
        return host.isRoot() && installed ? host.systemFile() : Path.of(Site.FILE_NAME);
    }

    private void write(Path file, SchedulerKind kind) {
        FirstConfiguration first = new FirstConfiguration(host, kind, advertise);
        try {
            Files.writeString(file, first.yaml(file), StandardOpenOption.CREATE_NEW);
        } catch (IOException e) {
            throw new UsageException("cannot write " + file + " (" + e + "). Name another place with --config.", e);
        }
        terminal.out().println("Wrote " + file + ". Its policies only observe until you set 'mode: enforce'.");
        if (file.equals(host.systemFile()) && !first.environment().isEmpty()) {
            writeEnvironment(file.resolveSibling(ENVIRONMENT_FILE), first.environment());
        }
    }

    private void writeEnvironment(Path file, String lines) {
        try {
            Files.writeString(file, lines, StandardOpenOption.CREATE_NEW);
            terminal.out().println("Wrote " + file + ", which gives the service the scheduler's variables.");
        } catch (IOException e) {
            terminal.note(
                    "see that " + file + " has these lines, or the service will not find the scheduler:\n" + lines);
        }
    }

    private void setUp(Setup setup) throws SchedulerException {
        PrintWriter out = terminal.out();
        if (remove) {
            setup.remove();
            out.println("Grid Engine no longer has Corewarden's complexes.");
            return;
        }
        out.println("To lend CPUs, suspend and hold, Grid Engine needs these complexes (qconf -mc):");
        out.println();
        Setup.LINES.forEach(line -> out.println("  " + line));
        out.println();
        if (setup.isMade()) {
            out.println("They are in place.");
        } else if (apply) {
            setup.make();
            out.println("They were added. To take them out again: corewarden init --remove");
        } else {
            out.println("They affect no job by themselves. To add them, run as a manager: corewarden init --apply");
        }
        setup.advice().forEach(terminal::note);
    }
}
