package io.corewarden.server.cli;

import io.corewarden.bus.decision.Outcome;
import io.corewarden.bus.json.Json;
import io.corewarden.bus.state.OpenLoan;
import io.corewarden.bus.text.Durations;
import io.corewarden.bus.text.Text;
import io.corewarden.executor.core.Restoration;
import io.corewarden.executor.core.Restorer;
import io.corewarden.executor.journal.DamagedJournalException;
import io.corewarden.executor.journal.FileJournal;
import io.corewarden.executor.journal.Heartbeat;
import io.corewarden.executor.journal.Journal;
import io.corewarden.executor.journal.JournalInUseException;
import io.corewarden.executor.journal.MemoryJournal;
import io.corewarden.executor.scheduler.Scheduler;
import io.corewarden.server.bus.Failures;
import io.corewarden.server.config.Host;
import io.corewarden.server.config.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Gives back what a dead executor had taken. It talks to the scheduler and the journal, and to nothing else. */
@Command(name = "restore", description = "With no server running, end Corewarden's suspensions and undo its loans.")
final class RestoreCommand implements Callable<Integer> {

    /** What {@code --json} prints; {@code ran} is false if the scheduler was not even asked. */
    record Report(boolean ran, List<Outcome> outcomes, List<OpenLoan> loans, List<String> problems) {

        static Report idle(String... problems) {
            return new Report(false, List.of(), List.of(), List.of(problems));
        }
    }

    private static final int MAX_LINE = 2_000;

    private final Host host;
    private final Terminal terminal;

    @Mixin
    final ConfigOption config = new ConfigOption();

    @Option(
            names = "--if-dead-for",
            paramLabel = "DURATION",
            description = "For a timer: do nothing unless an executor has run here, and has been dead for this long,"
                    + " such as 5m.")
    @Nullable
    Duration deadFor;

    @Option(
            names = "--recall",
            description = "Also suspend the borrowers that run, so that their victims go on. Default: leave such"
                    + " loans open.")
    boolean recall;

    @Option(names = "--json", description = "Print one JSON object of outcomes, open loans and problems.")
    boolean json;

    RestoreCommand(Host host, Terminal terminal) {
        this.host = host;
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        Site site = config.site(host);
        Report report = report(Schedulers.of(site, site.scheduler(), host.environment()), site.dataDir());
        if (json) {
            terminal.out().println(Json.text(report));
        } else {
            show(report);
        }
        return report.problems().isEmpty() ? ExitCode.OK : ExitCode.SOFTWARE;
    }

    Report report(Scheduler scheduler, Path dataDir) {
        Path directory = dataDir.resolve("journal");
        try {
            if (deadFor != null && (!hasHadAnExecutor(directory) || wasAliveWithin(deadFor, directory))) {
                return Report.idle();
            }
            requireOwner(Files.exists(directory) ? directory : dataDir);
            if (!hasHadAnExecutor(directory)) {
                terminal.note("there is no journal in " + directory + ", so only the scheduler's marks are used.");
            }
            return restore(scheduler, FileJournal.openToRestore(directory));
        } catch (JournalInUseException e) {
            return Report.idle(
                    deadFor == null
                            ? "An executor is running, and ends its suspensions and loans itself. To restore anyway,"
                                    + " stop the server first. It holds the journal in " + directory + "."
                            : "No executor has shown a sign of life for " + Durations.format(deadFor)
                                    + ", but a process holds the journal in " + directory
                                    + ". Unless that is another restore, end it.");
        } catch (DamagedJournalException e) {
            // No executor can start on it, so its jobs have nobody else.
            return restore(scheduler, new MemoryJournal(), "Only the scheduler's marks were used. " + e.getMessage());
        } catch (IOException e) {
            return Report.idle("The journal in " + directory + " cannot be opened (" + Failures.reason(e)
                    + "). Run restore as the account that runs the server.");
        }
    }

    private Report restore(Scheduler scheduler, Journal journal, String... problems) {
        try (journal) {
            Restoration done = new Restorer(
                            scheduler, journal, Clock.systemUTC(), pause -> LockSupport.parkNanos(pause.toNanos()))
                    .restore(recall);
            List<String> all =
                    Stream.concat(Stream.of(problems), done.problems().stream()).toList();
            return new Report(true, done.outcomes(), done.loans(), all);
        }
    }

    /** Where none has run, the scheduler's marks may be those of a live one on another machine. */
    static boolean hasHadAnExecutor(Path directory) {
        return !Files.notExists(directory.resolve("journal"));
    }

    /** A beat far in the future is from before the clock was set back. */
    private static boolean wasAliveWithin(Duration length, Path directory) throws IOException {
        return Heartbeat.last(directory)
                .filter(beat -> Duration.between(beat, Instant.now()).abs().compareTo(length) < 0)
                .isPresent();
    }

    /** Anybody else is stopped by the directory's mode. Root would leave files that the server cannot write. */
    static void requireOwner(Path directory) throws IOException {
        if ("root".equals(System.getProperty("user.name")) && Files.exists(directory)) {
            String owner = Files.getOwner(directory).getName();
            if (!owner.equals("root")) {
                throw new UsageException(directory + " belongs to " + owner + ", so run this as that account.");
            }
        }
    }

    private void show(Report report) {
        for (Outcome outcome : report.outcomes()) {
            print(outcome.subject().describe() + ": " + outcome.detail());
        }
        for (OpenLoan loan : report.loans()) {
            String open =
                    loan.borrower().describe() + ": The loan " + loan.terms().id() + " stays open";
            if (loan.phase() == OpenLoan.Phase.RUNNING) {
                print(open + ", since its borrower runs. Once that has ended, restore or the server resumes the"
                        + " victims. To resume them now, add --recall.");
            } else if (loan.phase() == OpenLoan.Phase.RECALLED) {
                print(open + ", recalled. Once the borrower has room, restore or the server resumes it.");
            }
        }
        if (report.outcomes().isEmpty()
                && report.loans().isEmpty()
                && report.problems().isEmpty()) {
            print(
                    report.ran()
                            ? "Nothing is suspended or lent."
                            : "Nothing was done: an executor was alive lately, or none has run here.");
        }
        report.problems().forEach(terminal::note);
    }

    private void print(String line) {
        terminal.out().println(Text.printable(line, MAX_LINE));
    }
}
