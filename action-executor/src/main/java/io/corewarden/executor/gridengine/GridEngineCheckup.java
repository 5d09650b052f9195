package io.corewarden.executor.gridengine;

import io.corewarden.bus.text.Text;
import io.corewarden.executor.check.Check;
import io.corewarden.executor.check.Checkup;
import io.corewarden.executor.command.Commands;
import io.corewarden.executor.command.Commands.Result;
import io.corewarden.executor.scheduler.SchedulerException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What {@code doctor} asks of a Grid Engine cell. */
public final class GridEngineCheckup implements Checkup {

    /** Above the highest number that a job can have. */
    private static final String NO_JOB = "99999999";

    private final Client client;

    public GridEngineCheckup(Commands commands, GridEngineSettings settings, Map<String, String> environment) {
        this(new Client(commands, settings, environment));
    }

    GridEngineCheckup(Client client) {
        this.client = client;
    }

    @Override
    public List<String> programs() {
        return Stream.of("qstat", "qhost", "qselect", "qquota", "qconf", "qmod", "qalter", "qdel")
                .map(client::program)
                .toList();
    }

    @Override
    public String cureForSilence() {
        return "Check that sge_qmaster runs, that this is an admin or a submit host, and that executor.gridengine.root"
                + " and .cell, or SGE_ROOT and SGE_CELL, name this cell.";
    }

    /** The qmaster is asked what it makes of this host, whose name it may know otherwise than we do. */
    @Override
    public List<Check> rights(String account) throws SchedulerException {
        List<Check> checks = new ArrayList<>();
        Result managers = client.run(List.of("qconf", "-sm"));
        if (Client.said(managers).contains("admin host")) {
            checks.add(Check.problem(
                    RIGHTS,
                    "Loans and marks need an admin host (" + Client.said(managers) + ").",
                    "As a manager on the qmaster, run: qconf -ah HOST"));
        } else if (managers.exitCode() != 0) {
            throw new SchedulerException("qconf -sm failed: " + Client.said(managers));
        } else if (managers.out().lines().map(String::strip).noneMatch(account::equals)) {
            checks.add(Check.problem(
                    RIGHTS,
                    account + " is not a manager, so it can only observe.",
                    "As a manager, run: qconf -am " + account));
        }
        // With -w p, qalter only explains why a job waits.
        String verified = Client.said(client.run(List.of("qalter", "-w", "p", NO_JOB)));
        if (verified.contains("submit host")) {
            checks.add(Check.problem(
                    RIGHTS,
                    "Acting on jobs needs a submit host (" + verified + ").",
                    "As a manager, run: qconf -as HOST"));
        }
        return checks.isEmpty()
                ? List.of(Check.ok(RIGHTS, account + " is a manager, on an admin and submit host."))
                : checks;
    }

    @Override
    public List<Check> loans() throws SchedulerException {
        List<Check> checks = new ArrayList<>();
        Resources resources = Resources.parse(client.read("qconf", "-sc"));
        if (!Setup.isMade(resources)) {
            checks.add(Check.problem(
                    "loan-setup",
                    "The cell lacks Corewarden's complexes, so every loan, suspension and hold is refused.",
                    "As a manager, run: corewarden init --apply"));
        }
        checks.addAll(new Setup(client).obstacles());
        wallClocks(Qstat.ask(client), checks);
        List<String> memory = resources.bookedMemory();
        if (!memory.isEmpty()) {
            checks.add(Check.note(
                    "loan-consumable-memory",
                    "Suspended jobs keep their " + listed(memory) + ", so a borrower must fit in what is left.",
                    "Leave room: keep the default request times a host's slots well under what the host offers."));
        }
        usersLimits(checks);
        return checks;
    }

    private static void wallClocks(Qstat listing, List<Check> checks) {
        if (listing.timed().isEmpty()) {
            return;
        }
        String detail = "The h_rt or s_rt of "
                + listed(listing.timed().stream().map(Instance::queue).toList())
                + " runs on while a job is suspended, so jobs there are no victims unless the site opts in.";
        checks.add(Check.note(
                "loan-wall-clock",
                detail,
                "Set the queue's h_rt and s_rt to INFINITY with qconf -mq, or add wall-clock to"
                        + " policies.fair-share.also-suspend."));
    }

    private void usersLimits(List<Check> checks) throws SchedulerException {
        List<String> limits = new ArrayList<>();
        String jobs = client.show("-ssconf").getOrDefault("maxujobs", "0");
        if (!jobs.equals("0")) {
            limits.add("maxujobs " + jobs);
        }
        Quota.all(client).stream()
                .filter(quota ->
                        quota.filters().containsKey("users") || quota.filters().containsKey("projects"))
                .forEach(quota -> limits.add("quota " + quota.set()));
        if (!limits.isEmpty()) {
            checks.add(Check.note(
                    "loan-user-limit",
                    "A loan lifts no limit on users or projects, so nobody borrows past " + listed(limits) + ".",
                    "Keep each limit at or above a user's share: qconf -msconf, qconf -mrqs."));
        }
    }

    private static String listed(List<String> names) {
        return Text.printable(
                String.join(", ", names.stream().distinct().sorted().toList()), 300);
    }
}
