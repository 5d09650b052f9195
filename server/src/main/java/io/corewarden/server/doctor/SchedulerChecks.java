package io.corewarden.server.doctor;

import io.corewarden.executor.check.Check;
import io.corewarden.executor.check.Checkup;
import io.corewarden.executor.scheduler.Listing;
import io.corewarden.executor.scheduler.SchedulerException;
import io.corewarden.server.doctor.Doctor.Adapter;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The scheduler's commands, its answers, our rights in it, and its settings that defeat loans. */
record SchedulerChecks(Adapter adapter, boolean lends, Consumer<Check> report) {

    static final String COMMANDS = "scheduler-commands";

    private static final String ANSWERS = "scheduler-answers";
    private static final String LOANS = "loan-settings";

    private interface Question {
        List<Check> ask() throws SchedulerException;
    }

    /** Gives what the scheduler lists, if it answers. */
    Optional<Listing> run() {
        Optional<Listing> listing = commandsAreThere() ? poll() : Optional.empty();
        if (listing.isEmpty()) {
            report.accept(Check.skipped(Checkup.RIGHTS, "Rights and settings can be seen only in the scheduler."));
            return listing;
        }
        ask(Checkup.RIGHTS, () -> adapter.checkup().rights(adapter.account()));
        ask(LOANS, this::loans);
        return listing;
    }

    private boolean commandsAreThere() {
        List<String> programs = adapter.checkup().programs();
        List<String> missing =
                programs.stream().filter(program -> !canRun(program)).toList();
        String key = "executor." + adapter.kind().label() + ".bin-dir";
        report.accept(
                missing.isEmpty()
                        ? Check.ok(
                                COMMANDS,
                                "All " + programs.size() + " commands of "
                                        + adapter.kind().label() + " are there.")
                        : Check.problem(
                                COMMANDS,
                                "Missing, or not executable: " + Words.some(missing) + ".",
                                "Put the scheduler's commands on the server's PATH, or set " + key
                                        + " to their directory."));
        return missing.isEmpty();
    }

    private boolean canRun(String program) {
        Stream<Path> places = program.contains(File.separator)
                ? Stream.of(Path.of(program))
                : Stream.of(adapter.searchPath().split(File.pathSeparator)).map(place -> Path.of(place, program));
        return places.anyMatch(file -> Files.isRegularFile(file) && Files.isExecutable(file));
    }

    private Optional<Listing> poll() {
        Listing listing;
        try {
            listing = adapter.scheduler().poll();
        } catch (SchedulerException e) {
            report.accept(
                    Check.problem(ANSWERS, e.getMessage(), adapter.checkup().cureForSilence()));
            return Optional.empty();
        }
        String lists = "It lists " + Words.count(listing.jobs().size(), "job") + " and "
                + Words.count(listing.nodes().size(), "node") + ".";
        if (listing.nodes().isEmpty()) {
            report.accept(Check.problem(ANSWERS, lists, "Check that this account may see the nodes."));
        } else if (listing.problems().isEmpty()) {
            report.accept(Check.ok(ANSWERS, lists));
        } else {
            report.accept(Check.problem(
                    ANSWERS,
                    lists + " Not all was understood: " + listing.problems().get(0),
                    "See all of it with: corewarden inspect. If it lasts, report it as a bug, with the listing."));
        }
        return Optional.of(listing);
    }

    private List<Check> loans() throws SchedulerException {
        if (!lends) {
            return List.of(Check.skipped(LOANS, "The fair-share policy is off."));
        }
        List<Check> found = adapter.checkup().loans();
        return found.isEmpty() ? List.of(Check.ok(LOANS, "No setting is in the way of loans.")) : found;
    }

    private void ask(String code, Question question) {
        try {
            question.ask().forEach(report);
        } catch (SchedulerException e) {
            report.accept(Check.skipped(code, "The scheduler would not say: " + e.getMessage()));
        }
    }
}
