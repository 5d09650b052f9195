package io.corewarden.executor.slurm;

import io.corewarden.executor.command.Commands;
import io.corewarden.executor.command.Commands.Result;
import io.corewarden.executor.scheduler.RefusedException;
import io.corewarden.executor.scheduler.SchedulerException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Slurm's commands, and what their exit codes and complaints mean. */
final class Client {

    private static final String NO_SUCH_JOB = "Invalid job id specified";

    /** Complaints that spoil a listing although the command exits 0. Sites' harmless warnings do not. */
    private static final Pattern SPOILT = Pattern.compile("format specification|slurm_load_|Unable to contact");

    /** Answers from the controller itself. "Unexpected message" is none: it is also said when no answer came. */
    private static final Pattern REFUSED = Pattern.compile("permission denied|Invalid user id|presently disabled");

    private final Commands commands;
    private final @Nullable Path binDirectory;
    private final Map<String, String> environment = new HashMap<>();

    /** Of {@code inherited} only what finds Slurm is passed on: SQUEUE_USERS, say, would silently hide jobs. */
    Client(Commands commands, @Nullable Path binDirectory, @Nullable Path conf, Map<String, String> inherited) {
        this.commands = commands;
        this.binDirectory = binDirectory;
        for (String name : List.of("PATH", "SLURM_CONF", "SLURM_CONF_SERVER")) {
            Optional.ofNullable(inherited.get(name)).ifPresent(value -> environment.put(name, value));
        }
        if (conf != null) {
            environment.put("SLURM_CONF", conf.toString());
        }
        environment.putAll(Map.of("LC_ALL", "C", "SLURM_TIME_FORMAT", "%s", "SLURM_BITSTR_LEN", "0"));
        // Or a held task is folded into its array's waiting ones. Not an option, which some releases would refuse.
        environment.put("SQUEUE_ARRAY_UNIQUE", "1");
    }

    List<Row> squeue(String... filters) throws SchedulerException {
        Terminated format = Terminated.randomly(Field.OF_JOBS);
        return format.rows(listing("squeue", runSqueue(format, filters)));
    }

    /** One unfinished job. An id that could mean several finds nothing, so the result is safe to address. */
    Optional<SlurmJob> job(String id) throws SchedulerException {
        if (!SlurmJob.ONE_JOB.matcher(id).matches()) {
            throw new RefusedException("'" + id + "' is not the id of one Slurm job.");
        }
        Terminated format = Terminated.randomly(Field.OF_JOBS);
        Result result = runSqueue(format, "--array", "--jobs=" + id);
        if (result.exitCode() != 0 && result.err().contains(NO_SUCH_JOB)) {
            return Optional.empty();
        }
        try {
            return format.rows(listing("squeue", result)).stream()
                    .filter(row -> row.text(Field.ID).equals(id))
                    .findFirst()
                    .map(SlurmJob::of);
        } catch (IllegalArgumentException e) {
            throw new SchedulerException("Job " + id + " cannot be read: " + e.getMessage(), e);
        }
    }

    List<Row> sinfo() throws SchedulerException {
        Terminated format = Terminated.randomly(Field.OF_NODES);
        Result result =
                run("sinfo", environment, List.of("--all", "--Node", "--noheader", "--Format=" + format.format()));
        return format.rows(listing("sinfo", result));
    }

    /** The hostlists that waiting jobs exclude, by raw id. Only squeue's short format has them. */
    Map<String, String> excludedNodes() throws SchedulerException {
        List<String> arguments = List.of("--all", "--noheader", "--states=PENDING", "--format=%A %x");
        Map<String, String> excluded = new HashMap<>();
        listing("squeue", run("squeue", environment, arguments))
                .lines()
                .map(line -> line.strip().split(" ", 2))
                .filter(words -> words.length == 2)
                .forEach(words -> excluded.put(words[0], words[1]));
        return excluded;
    }

    /** The jobs that have CPUs on a node, or are suspended there. */
    List<SlurmJob> jobsOn(String node) throws SchedulerException {
        return Rows.jobs(squeue("--nodelist=" + node), new ArrayList<>()).stream()
                .filter(job -> job.job().run() != null)
                .toList();
    }

    List<SlurmJob> markedJobs() throws SchedulerException {
        List<Row> marked = squeue().stream()
                .filter(row -> Marks.parse(row.text(Field.ADMIN_COMMENT)).any())
                .toList();
        return Rows.jobs(marked, new ArrayList<>());
    }

    /** An scontrol that only reads. */
    String show(String... arguments) throws SchedulerException {
        return listing("scontrol", run("scontrol", environment, List.of(arguments)));
    }

    /** {@code None}, {@code Operator} or {@code Administrator}; empty if slurmdbd does not know the account. */
    String adminLevel(String account) throws SchedulerException {
        List<String> arguments =
                List.of("--noheader", "--parsable2", "show", "user", "name=" + account, "format=AdminLevel");
        return listing("sacctmgr", run("sacctmgr", environment, arguments)).strip();
    }

    /** As it is started. */
    String program(String name) {
        return binDirectory == null ? name : binDirectory.resolve(name).toString();
    }

    void scontrol(String... arguments) throws SchedulerException {
        change("scontrol", List.of(arguments));
    }

    void scancel(String id) throws SchedulerException {
        change("scancel", List.of(id));
    }

    void mark(SlurmJob job, Marks marks) throws SchedulerException {
        if (!marks.equals(job.marks())) {
            scontrol("update", "JobId=" + job.id(), "AdminComment=" + marks.adminComment());
        }
    }

    /** The format goes in the environment, since anybody can read a command line. */
    private Result runSqueue(Terminated format, String... filters) throws SchedulerException {
        Map<String, String> withFormat = new HashMap<>(environment);
        withFormat.put("SQUEUE_FORMAT2", format.format());
        List<String> arguments = new ArrayList<>(List.of("--all", "--noheader"));
        arguments.addAll(List.of(filters));
        return run("squeue", withFormat, arguments);
    }

    private void change(String program, List<String> arguments) throws SchedulerException {
        Result result = run(program, environment, arguments);
        if (result.exitCode() != 0) {
            String complaint = complaint(program + " " + arguments.get(0), result);
            throw REFUSED.matcher(result.err()).find()
                    ? new RefusedException(complaint)
                    : new SchedulerException(complaint);
        }
    }

    private Result run(String program, Map<String, String> variables, List<String> arguments)
            throws SchedulerException {
        List<String> argv = new ArrayList<>();
        argv.add(program(program));
        argv.addAll(arguments);
        return commands.run(argv, variables);
    }

    private static String listing(String program, Result result) throws SchedulerException {
        if (result.exitCode() != 0 || SPOILT.matcher(result.err()).find()) {
            throw new SchedulerException(complaint(program, result));
        }
        return result.out();
    }

    private static String complaint(String command, Result result) {
        String said = String.join("; ", result.err().strip().lines().toList());
        return command + " failed with exit code " + result.exitCode() + (said.isEmpty() ? "" : ": " + said);
    }
}
