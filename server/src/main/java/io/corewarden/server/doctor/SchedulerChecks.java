package io.corewarden.server.doctor;

import io.corewarden.bus.text.Plural;
import io.corewarden.executor.check.Check;
import io.corewarden.executor.check.Checkup;
import io.corewarden.executor.scheduler.Listing;
import io.corewarden.executor.scheduler.SchedulerException;
import io.corewarden.server.doctor.Doctor.Adapter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** The scheduler's commands, its answers, our rights in it, and its settings that defeat loans. */
record SchedulerChecks(Adapter adapter, boolean lends, Consumer<Check> report) {

    static final String COMMANDS = "scheduler-commands";

    private static final String ANSWERS = "scheduler-answers";
    private static final String LOANS = "loan-settings";

    /** Prints the account, and then each missing program. It is a script since they may be on another machine. */
    private static final String LOOK_AROUND = """
            echo "$(command -p id -un)"
            for program; do
                found=$(command -v "$program") && [ -f "$found" ] && [ -x "$found" ] || printf '%s\\n' "$program"
            done
            """;

    private interface Question {
        List<Check> ask() throws SchedulerException;
    }

    /** Gives what the scheduler lists, if it answers. */
    Optional<Listing> run() {
        Optional<String> account = accountWithAllCommands();
        Optional<Listing> listing = account.isPresent() ? poll() : Optional.empty();
        if (listing.isEmpty()) {
            report.accept(Check.skipped(Checkup.RIGHTS, "Rights and settings can be seen only in the scheduler."));
            return listing;
        }
        ask(Checkup.RIGHTS, () -> adapter.checkup().rights(account.orElseThrow()));
        ask(LOANS, this::loans);
        return listing;
    }

    private Optional<String> accountWithAllCommands() {
        List<String> programs = adapter.checkup().programs();
        List<String> argv = new ArrayList<>(List.of("/bin/sh", "-c", LOOK_AROUND, "sh"));
        argv.addAll(programs);
        List<String> lines;
        try {
            lines = adapter.commands()
                    .run(argv, Map.of("PATH", adapter.searchPath()))
                    .out()
                    .lines()
                    .toList();
        } catch (SchedulerException e) {
            report.accept(Check.problem(COMMANDS, e.getMessage(), "Look at executor.command-prefix."));
            return Optional.empty();
        }
        List<String> missing = lines.stream().skip(1).toList();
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
        return missing.isEmpty() ? lines.stream().findFirst() : Optional.empty();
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
        String lists = "It lists " + Plural.count(listing.jobs().size(), "job") + " and "
                + Plural.count(listing.nodes().size(), "node") + ".";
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
