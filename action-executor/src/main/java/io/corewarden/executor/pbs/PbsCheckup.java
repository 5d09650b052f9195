package io.corewarden.executor.pbs;

import io.corewarden.executor.check.Check;
import io.corewarden.executor.check.Checkup;
import io.corewarden.executor.command.Commands;
import io.corewarden.executor.scheduler.SchedulerException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What {@code corewarden doctor} asks of PBS. */
public final class PbsCheckup implements Checkup {
    private static final int NAMES_SHOWN = 5;

    private final Client client;
    private final Cluster cluster;

    public PbsCheckup(Commands commands, PbsSettings settings, Map<String, String> environment) {
        this.client = new Client(commands, settings, environment);
        this.cluster = new Cluster(client);
    }

    @Override
    public List<String> programs() {
        return Stream.of(
                        "qstat",
                        "pbsnodes",
                        "qmgr",
                        "qsig",
                        "qrun",
                        "qrerun",
                        "qdel",
                        "qhold",
                        "qrls",
                        "qalter",
                        "qmsg")
                .map(client::program)
                .toList();
    }

    @Override
    public String cureForSilence() {
        return "Check that qstat -B works for this account, and that PBS_SERVER in pbs.conf names the server."
                + " Set executor.pbs.bin-dir or executor.pbs.conf if PBS is in an unusual place.";
    }

    /** PBS has no command that tells an account its rights, so the lists are read. Their hosts are not compared. */
    @Override
    public List<Check> rights(String account) throws SchedulerException {
        Stanza server = cluster.server();
        Optional<String> manager = entry(server, "managers", account);
        if (manager.isPresent()) {
            return List.of(Check.ok(RIGHTS, manager.get() + " is a PBS manager."));
        }
        Optional<String> operator = entry(server, "operators", account);
        if (operator.isPresent()) {
            return List.of(Check.note(
                    RIGHTS,
                    operator.get() + " is a PBS operator, which is enough to act. But a job that it has suspended"
                            + " resumes in the ordinary order of the queue.",
                    "If that order is not first come, first served (fair_share, job_sort_key, job_sort_formula or"
                            + " several busy queues), run: qmgr -c 'set server managers += " + operator.get() + "'"));
        }
        String cure = "As a manager, run: qmgr -c 'set server operators += " + account + "@HOST'";
        return List.of(
                account.equals("root")
                        ? Check.note(
                                RIGHTS,
                                "root may act only from the server's own host, " + server.get("server_host") + ".",
                                "On any other host: " + cure)
                        : Check.problem(RIGHTS, account + " is no PBS operator, so it can only observe.", cure));
    }

    @Override
    public List<Check> loans() throws SchedulerException {
        Rules rules = cluster.rules();
        Hosts hosts = cluster.allHosts();
        List<Check> checks = new ArrayList<>();
        if (!rules.isScheduling()) {
            checks.add(Check.problem(
                    "loan-scheduling",
                    "Scheduling is off, so PBS would resume no suspended job.",
                    "When the cluster is ready: qmgr -c 'set server scheduling = True'"));
        }
        if (!rules.releasesOnSuspension("ncpus")) {
            checks.add(Check.problem(
                    "loan-release",
                    "restrict_res_to_release_on_suspend lacks ncpus, so suspending a job frees no CPUs.",
                    "As a manager, run: qmgr -c 'set server restrict_res_to_release_on_suspend += ncpus'"));
        } else if (!rules.releasesOnSuspension("mem")) {
            checks.add(Check.note(
                    "loan-release",
                    "A suspended job's memory stays booked, so a borrower must fit beside it.",
                    "That is the safe choice. To lend more often, add mem to restrict_res_to_release_on_suspend."));
        }
        names(hosts, Vnode::limits)
                .ifPresent(names -> checks.add(Check.note(
                        "loan-node-limits",
                        "No CPUs are lent on vnodes that limit their running jobs: " + names + ".",
                        "Unset max_running, max_user_run and max_group_run there, if they are not needed.")));
        names(hosts, vnode -> vnode.sharing().matches("(force|default)_excl.*"))
                .ifPresent(names -> checks.add(Check.note(
                        "loan-exclusive-nodes",
                        "No CPUs are lent on vnodes that take one job at a time: " + names + ".",
                        "Set their sharing to default_shared, if jobs may share them.")));
        return checks;
    }

    private static Optional<String> entry(Stanza server, String list, String account) {
        return Stream.of(server.get(list).split(",", -1))
                .map(String::strip)
                .filter(name -> name.startsWith(account + "@"))
                .findFirst();
    }

    private static Optional<String> names(Hosts hosts, Predicate<Vnode> which) {
        List<String> names = hosts.all().stream()
                .flatMap(host -> host.withCpus().stream())
                .filter(which)
                .map(Vnode::name)
                .toList();
        String more = names.size() > NAMES_SHOWN ? " and " + (names.size() - NAMES_SHOWN) + " more" : "";
        return names.isEmpty()
                ? Optional.empty()
                : Optional.of(
                        String.join(", ", names.stream().limit(NAMES_SHOWN).toList()) + more);
    }
}
