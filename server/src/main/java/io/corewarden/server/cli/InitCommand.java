package io.corewarden.server.cli;

import io.corewarden.executor.gridengine.Setup;
import io.corewarden.executor.scheduler.SchedulerException;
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
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The first set-up. It never overwrites a file, and changes the scheduler only when told to. */
@Command(name = "init", description = "Write a first configuration, and show or make the scheduler's one-time setup.")
final class InitCommand implements Callable<Integer> {

    private static final String FIRST_FILE = """
            # Every key has a default. After an edit, run: corewarden check-config corewarden.yaml
            scheduler: %s

            policies:
              # Finds jobs that use more CPUs than they asked for.
              overuse:
                mode: observe   # only publishes what it would do; 'enforce' acts
              # Lets a user who is under their share start at once, in the space of suspended jobs.
              fair-share:
                mode: observe
                # shares: {alice: 2}   # anyone else weighs 1
            """;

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
        Path file = host.workingDirectory().resolve(config.file == null ? Path.of(Site.FILE_NAME) : config.file);
        boolean isNew = config.file != null && Files.notExists(file, LinkOption.NOFOLLOW_LINKS);
        Site site = isNew ? Site.find(host) : config.site(host);
        SchedulerKind kind = scheduler.require(site);
        if (!remove && (isNew || site.file().isEmpty())) {
            write(file, kind);
        } else if (!remove) {
            terminal.out().println("Kept " + site.file().orElseThrow() + " as it is.");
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

    private void write(Path file, SchedulerKind kind) {
        try {
            Files.writeString(file, FIRST_FILE.formatted(kind.label()), StandardOpenOption.CREATE_NEW);
        } catch (IOException e) {
            throw new UsageException("cannot write " + file + " (" + e + "). Name another place with --config.", e);
        }
        terminal.out().println("Wrote " + file + ". Its policies only observe until you set 'mode: enforce'.");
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
