package io.corewarden.executor.slurm;

import io.corewarden.executor.ExecutorSettings;
import io.corewarden.executor.check.Check;
import io.corewarden.executor.check.Checkup;
import io.corewarden.executor.command.Commands;
import io.corewarden.executor.scheduler.SchedulerException;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What {@code doctor} asks of a Slurm cluster. */
public final class SlurmCheckup implements Checkup {

    private final Client client;
    private final Clock clock;
    private final Configuration configuration;

    public SlurmCheckup(Commands commands, ExecutorSettings settings, Map<String, String> environment) {
        this(new Client(commands, settings.slurmBinDirectory(), settings.slurmConf(), environment), Clock.systemUTC());
    }

    SlurmCheckup(Client client, Clock clock) {
        this.client = client;
        this.clock = clock;
        this.configuration = new Configuration(client, clock);
    }

    @Override
    public List<String> programs() {
        return Stream.of("squeue", "sinfo", "scontrol", "scancel")
                .map(client::program)
                .toList();
    }

    @Override
    public String cureForSilence() {
        return "Check that slurmctld and munge run (scontrol ping), and that executor.slurm.conf or SLURM_CONF names"
                + " this cluster's slurm.conf.";
    }

    @Override
    public List<Check> rights(String account) throws SchedulerException {
        String slurmUser = configuration.value("SlurmUser").replaceFirst("\\(.*", "");
        if (account.equals("root") || account.equals(slurmUser)) {
            return List.of(Check.ok(RIGHTS, account + " may do everything."));
        }
        String cure = "Run the server, and this command, as root" + (slurmUser.equals("root") ? "" : " or " + slurmUser)
                + ".";
        boolean hasDatabase = configuration.value("AccountingStorageType").endsWith("slurmdbd");
        String level = hasDatabase ? client.adminLevel(account) : "";
        if (level.startsWith("Admin")) {
            return List.of(Check.note(
                    RIGHTS,
                    account + " is an administrator, who can act but cannot write a notice into a job's output.",
                    "Configure mail or a webhook under 'notices'. Or: " + cure));
        }
        List<Check> checks = new ArrayList<>();
        checks.add(Check.problem(RIGHTS, account + " can only observe: Slurm would refuse its actions.", cure));
        String hidden = configuration.value("PrivateData");
        if (!level.equals("Operator") && hidden.matches(".*(jobs|nodes|partitions).*")) {
            checks.add(Check.problem(
                    RIGHTS, "PrivateData=" + hidden + " hides part of the cluster from " + account + ".", cure));
        }
        return checks;
    }

    @Override
    public List<Check> loans() throws SchedulerException {
        return new LoanSettings(client, configuration, clock).check();
    }
}
