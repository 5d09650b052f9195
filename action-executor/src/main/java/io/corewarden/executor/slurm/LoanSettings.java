package io.corewarden.executor.slurm;

import io.corewarden.bus.text.Text;
import io.corewarden.executor.check.Check;
import io.corewarden.executor.scheduler.SchedulerException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The settings under which {@link LoanCheck} or {@link Waiting} would refuse loans, or a loan cannot be trusted. */
record LoanSettings(Client client, Configuration configuration, Clock clock) {

    /** The shortest fence that a loan asks for. */
    private static final Duration FENCE = Duration.ofMinutes(10);

    private static final Pattern CRASHES = Pattern.compile("24\\.05\\.[0-5]|24\\.11\\.[01]");

    /** A line of {@code scontrol show partition}. Only admins write there. */
    private record Partition(String line) {
        String name() {
            return value("PartitionName");
        }

        String value(String key) {
            Matcher value = Pattern.compile("(?:^| )" + key + "=(\\S+)").matcher(line);
            return value.find() ? value.group(1) : "";
        }
    }

    List<Check> check() throws SchedulerException {
        List<Check> checks = new ArrayList<>();
        List<Partition> partitions = client.show("--all", "--oneliner", "show", "partitions")
                .lines()
                .map(Partition::new)
                .filter(partition -> !partition.name().isEmpty())
                .toList();
        if (configuration.isStrictlyFirstInFirstOut()) {
            checks.add(Check.problem(
                    "loan-strict-order",
                    "With sched/builtin and priority/basic, Slurm starts no job out of turn, so never a borrower.",
                    "Set SchedulerType=sched/backfill or PriorityType=priority/multifactor in slurm.conf."));
        }
        wholeNodes(partitions, checks);
        if (configuration.booksMemory()) {
            memory(partitions, checks);
        }
        reservations(checks);
        String tracker = configuration.value("ProctrackType");
        if (tracker.endsWith("linuxproc") || tracker.endsWith("pgid")) {
            checks.add(Check.note(
                    "loan-process-tracking",
                    "With " + tracker + ", an owner can wake a suspended job, and a detached process is never stopped.",
                    "Set ProctrackType=proctrack/cgroup in slurm.conf."));
        }
        String version = configuration.value("SLURM_VERSION");
        if (CRASHES.matcher(version).matches()) {
            checks.add(Check.problem(
                    "loan-version",
                    "The controller of Slurm " + version + " can crash when it places a job beside suspended ones.",
                    "Upgrade to 24.05.6, 24.11.2 or later."));
        }
        return checks;
    }

    private void wholeNodes(List<Partition> partitions, List<Check> checks) throws SchedulerException {
        if (configuration.value("SelectType").equals("select/linear")) {
            checks.add(Check.problem(
                    "loan-whole-nodes",
                    "With select/linear every job gets whole nodes, and such a job cannot borrow.",
                    "Set SelectType=select/cons_tres in slurm.conf."));
            return;
        }
        List<String> exclusive = partitions.stream()
                .filter(partition -> partition.value("OverSubscribe").equals("EXCLUSIVE")
                        || partition.value("ExclusiveUser").equals("YES"))
                .map(Partition::name)
                .toList();
        if (!exclusive.isEmpty()) {
            checks.add(inSomeOrAll(
                    exclusive,
                    partitions,
                    "loan-whole-nodes",
                    "users share no nodes, so no job there can borrow.",
                    "Take OverSubscribe=EXCLUSIVE and ExclusiveUser=YES off the partitions where loans are wanted."));
        }
    }

    private void memory(List<Partition> partitions, List<Check> checks) throws SchedulerException {
        List<Row> nodes = client.sinfo();
        List<String> unset = new ArrayList<>();
        List<String> filling = new ArrayList<>();
        for (Partition partition : partitions) {
            boolean own = megabytes(partition.value("DefMemPerCPU")) + megabytes(partition.value("DefMemPerNode")) > 0;
            long perCpu = megabytes(own ? partition.value("DefMemPerCPU") : configuration.value("DefMemPerCPU"));
            long perJob = megabytes(own ? partition.value("DefMemPerNode") : configuration.value("DefMemPerNode"));
            List<Row> members = nodes.stream()
                    .filter(node -> node.text(Field.PARTITION).replace("*", "").equals(partition.name()))
                    .toList();
            if (perCpu + perJob == 0) {
                unset.add(partition.name());
            } else if (!members.isEmpty() && members.stream().noneMatch(node -> hasRoom(node, perCpu, perJob))) {
                filling.add(partition.name());
            }
        }
        String orElse = " Or stop booking memory, with SelectTypeParameters=CR_Core.";
        if (!unset.isEmpty()) {
            checks.add(inSomeOrAll(
                    unset,
                    partitions,
                    "loan-no-default-memory",
                    "a job without --mem books all of a node's memory, and keeps it while suspended.",
                    "Set DefMemPerCPU in slurm.conf, to well under a node's memory for each CPU." + orElse));
        }
        if (!filling.isEmpty()) {
            checks.add(inSomeOrAll(
                    filling,
                    partitions,
                    "loan-default-memory",
                    "jobs with the default memory fill a node's, and leave none for a borrower.",
                    "Lower DefMemPerCPU or DefMemPerNode in slurm.conf." + orElse));
        }
    }

    /** Whether a node whose CPUs are all taken has the memory for one more small job. */
    private static boolean hasRoom(Row node, long perCpu, long perJob) {
        long needed = perCpu * (megabytes(node.text(Field.NODE_CPUS)) + 1) + 2 * perJob;
        return needed <= megabytes(node.text(Field.NODE_MEMORY));
    }

    private void reservations(List<Check> checks) throws SchedulerException {
        Instant soon = clock.instant().plus(FENCE);
        List<String> inTheWay = Reservation.all(client).stream()
                .filter(each -> !each.name().startsWith("corewarden-")
                        && !each.nodes().isEmpty()
                        && each.start().isBefore(soon))
                .map(each -> each.name() + " (" + each.nodes() + ")")
                .toList();
        if (!inTheWay.isEmpty()) {
            checks.add(Check.note(
                    "loan-reservation",
                    "No loan can be fenced on reserved nodes: " + listed(inTheWay) + ".",
                    "Wait until the reservations end, or delete those that are not needed."));
        }
    }

    /** A site may well keep some partitions so. */
    private static Check inSomeOrAll(List<String> some, List<Partition> all, String code, String what, String cure) {
        String detail = (some.size() == 1 ? "In partition " : "In partitions ") + listed(some) + ", " + what;
        return some.size() == all.size() ? Check.problem(code, detail, cure) : Check.note(code, detail, cure);
    }

    private static String listed(List<String> names) {
        return Text.printable(String.join(", ", names), 300);
    }

    /** Zero for UNLIMITED, which is how Slurm says that there is no default. */
    private static long megabytes(String text) {
        return text.matches("\\d{1,12}") ? Long.parseLong(text) : 0;
    }
}
