package io.corewarden.server.cli;

import io.corewarden.executor.core.Withdrawal;
import io.corewarden.executor.core.Withdrawal.Report;
import io.corewarden.executor.gridengine.Setup;
import io.corewarden.executor.journal.DamagedJournalException;
import io.corewarden.executor.journal.FileJournal;
import io.corewarden.executor.journal.Journal;
import io.corewarden.executor.journal.JournalInUseException;
import io.corewarden.executor.journal.MemoryJournal;
import io.corewarden.executor.scheduler.Scheduler;
import io.corewarden.executor.scheduler.SchedulerException;
import io.corewarden.server.bus.Failures;
import io.corewarden.server.config.BusSettings;
import io.corewarden.server.config.Host;
import io.corewarden.server.config.SchedulerKind;
import io.corewarden.server.config.Site;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.locks.LockSupport;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The last command that a site runs. The packages run it before they are removed. */
@Command(
        name = "withdraw",
        description = {
            "Before removal, take all that is Corewarden's out of the scheduler.",
            "With no server running, it ends every suspension, hold and loan, and removes the marks and what init"
                    + " --apply added. Victims are resumed even beside a borrower that still runs."
        })
final class WithdrawCommand implements Callable<Integer> {

    private final Host host;
    private final Terminal terminal;

    @Mixin
    final ConfigOption config = new ConfigOption();

    @Option(
            names = "--without-journal",
            description = "Go by the scheduler's marks although no executor has run with this data directory, as"
                    + " after a lost disk. Make sure that none runs elsewhere.")
    boolean withoutJournal;

    @Option(names = "--json", description = "Print one JSON object of what was done, and problems.")
    boolean json;

    WithdrawCommand(Host host, Terminal terminal) {
        this.host = host;
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        Site site = config.site(host);
        Path directory = site.dataDir().resolve("journal");
        boolean ours = withoutJournal || RestoreCommand.hasHadAnExecutor(directory);
        Report report = new Report(List.of(), List.of());
        if (ours) {
            report = withdraw(Schedulers.of(site, site.scheduler(), host.environment()), directory);
        } else {
            terminal.note("no executor has run with " + site.dataDir() + ", so any loans and marks are another"
                    + " machine's, and stay. If its data was lost, add --without-journal.");
        }
        // A site with its own Kafka may have its executor on another machine, and that one needs the setup.
        if ((ours || site.bus() instanceof BusSettings.Embedded)
                && report.problems().isEmpty()
                && site.scheduler().equals(Optional.of(SchedulerKind.GRIDENGINE))) {
            report = removeSetup(site, report);
        }
        if (json) {
            terminal.json(report);
        } else {
            report.done().forEach(terminal::say);
            report.problems().forEach(terminal::note);
            if (ours && report.problems().isEmpty()) {
                terminal.say("Nothing is suspended, held or lent by Corewarden.");
            }
        }
        return report.problems().isEmpty() ? ExitCode.OK : ExitCode.SOFTWARE;
    }

    Report withdraw(Scheduler scheduler, Path directory) {
        try {
            if (!RestoreCommand.hasHadAnExecutor(directory)) {
                return withdraw(scheduler, new MemoryJournal());
            }
            RestoreCommand.requireOwner(directory);
            return withdraw(scheduler, FileJournal.openToRestore(directory));
        } catch (JournalInUseException e) {
            return failure("An executor or a restore holds the journal in " + directory + ". Stop the server first.");
        } catch (DamagedJournalException e) {
            terminal.note("only the scheduler's marks are used. " + e.getMessage());
            return withdraw(scheduler, new MemoryJournal());
        } catch (IOException e) {
            return failure("The journal in " + directory + " cannot be opened (" + Failures.reason(e)
                    + "). Run withdraw as the account that runs the server.");
        }
    }

    private static Report withdraw(Scheduler scheduler, Journal journal) {
        try (journal) {
            return new Withdrawal(
                            scheduler, journal, Clock.systemUTC(), pause -> LockSupport.parkNanos(pause.toNanos()))
                    .withdraw();
        }
    }

    private Report removeSetup(Site site, Report soFar) {
        Setup setup = new Setup(
                site.executor().commands(host.environment()), site.executor().gridEngine(), host.environment());
        try {
            setup.remove();
        } catch (SchedulerException e) {
            return new Report(soFar.done(), List.of("The complexes may be left in Grid Engine: " + e.getMessage()));
        }
        List<String> done = new ArrayList<>(soFar.done());
        done.add("Grid Engine no longer has Corewarden's complexes.");
        return new Report(done, List.of());
    }

    private static Report failure(String problem) {
        return new Report(List.of(), List.of(problem));
    }
}
