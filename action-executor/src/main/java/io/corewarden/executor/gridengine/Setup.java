package io.corewarden.executor.gridengine;

import io.corewarden.executor.check.Check;
import io.corewarden.executor.command.Commands;
import io.corewarden.executor.scheduler.RefusedException;
import io.corewarden.executor.scheduler.SchedulerException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The three complexes that Corewarden adds to a cell, once. They affect no job until a loan sets a value. */
public final class Setup {

    static final String FENCE = "corewarden_loan";
    static final String NOTE = "corewarden_note";
    static final String MARKS = "corewarden_marks";

    /** As {@code qconf -mc} shows them. */
    public static final List<String> LINES = List.of(
            FENCE + "   " + FENCE + "   INT     ==  FORCED  NO  0     0",
            NOTE + "   " + NOTE + "   STRING  ==  NO      NO  NONE  0",
            MARKS + "  " + MARKS + "  STRING  ==  NO      NO  NONE  0");

    private static final Resources WANTED = Resources.parse(String.join("\n", LINES));

    private final Client client;

    public Setup(Commands commands, GridEngineSettings settings, Map<String, String> environment) {
        this(new Client(commands, settings, environment));
    }

    Setup(Client client) {
        this.client = client;
    }

    public boolean isMade() throws SchedulerException {
        return isMade(Resources.parse(table()));
    }

    static boolean isMade(Resources site) {
        return site.byName().entrySet().containsAll(WANTED.byName().entrySet());
    }

    public void make() throws SchedulerException {
        if (!isMade()) {
            client.load("-Mc", withoutOurs(table()) + String.join("\n", LINES) + "\n");
            if (!isMade()) {
                throw new SchedulerException("qconf -Mc did not keep the new complexes.");
            }
        }
    }

    /** Refuses while they hold what is needed to undo a loan, a suspension or a hold. */
    public void remove() throws SchedulerException {
        List<String> open = new ArrayList<>();
        ExecHost.ask(client).stream()
                .filter(host -> !host.note().isEmpty())
                .forEach(host -> open.add("a loan is open on " + host.name()));
        new Marks(client).read().forEach(mark -> open.add("job " + Marks.jobOf(mark) + " is suspended or held"));
        if (!open.isEmpty()) {
            throw new RefusedException("Nothing was removed. Wait until the loans end, or stop the server and run"
                    + " corewarden restore: " + String.join(", ", open));
        }
        String table = table();
        if (Resources.parse(table).byName().keySet().stream().anyMatch(WANTED.byName()::containsKey)) {
            client.load("-Mc", withoutOurs(table));
        }
    }

    /** What an admin must change by hand before loans can work. */
    public List<String> advice() throws SchedulerException {
        return obstacles().stream()
                .map(check -> check.detail() + " " + check.cure())
                .toList();
    }

    List<Check> obstacles() throws SchedulerException {
        Map<String, String> global = client.show("-sconf");
        boolean verified = !global.getOrDefault("jsv_url", "none").equalsIgnoreCase("none");
        List<Check> obstacles = new ArrayList<>();
        if (verified && !global.getOrDefault("jsv_allowed_mod", "").contains("l_hard")) {
            obstacles.add(Check.problem(
                    "loan-jsv",
                    "The cell has a server JSV, which forbids qalter -l.",
                    "For loans, add l_hard to jsv_allowed_mod with qconf -mconf."));
        }
        if (global.getOrDefault("execd_params", "").matches("(?i).*ENABLE_ADDGRP_KILL=(false|0).*")) {
            obstacles.add(Check.problem(
                    "loan-process-tracking",
                    "With ENABLE_ADDGRP_KILL=false in execd_params, a suspension misses MPI ranks and other"
                            + " processes that leave the job's process group.",
                    "Set it to true with qconf -mconf."));
        }
        return obstacles;
    }

    void require(String purpose) throws SchedulerException {
        if (!isMade()) {
            throw new RefusedException(cure(purpose));
        }
    }

    static String cure(String purpose) {
        return "To " + purpose + ", Grid Engine needs a one-time setup. As a manager, run: corewarden init --apply";
    }

    private String table() throws SchedulerException {
        return client.read("qconf", "-sc");
    }

    private static String withoutOurs(String table) {
        return table.lines()
                .filter(line -> !WANTED.byName().containsKey(line.split("\\s", 2)[0]))
                .collect(Collectors.joining("\n", "", "\n"));
    }
}
