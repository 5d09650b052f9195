package io.corewarden.executor.slurm;

import io.corewarden.executor.command.Commands;
import io.corewarden.executor.command.Commands.Result;
import io.corewarden.executor.command.Commands.Streamed;
import io.corewarden.executor.scheduler.Listing;
import io.corewarden.executor.scheduler.RefusedException;
import io.corewarden.executor.scheduler.SchedulerException;
import io.corewarden.executor.scheduler.Shelf;
import java.io.IOException;
import java.io.InputStream;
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
        List<Row> rows = new ArrayList<>();
        requireWhole("squeue", streamSqueue(keepingIn(rows), filters));
        return rows;
    }

    /** Every job. Its row is not kept. */
    List<SlurmJob> allJobs(List<String> problems) throws SchedulerException {
        List<SlurmJob> jobs = new ArrayList<>();
        Shelf shelf = new Shelf();
        requireWhole("squeue", streamSqueue(row -> {
            Rows.job(row, shelf, problems).ifPresent(jobs::add);
            shelf.requireRoom();
        }));
        return jobs;
    }

    /** One unfinished job. An id that could mean several finds nothing, so the result is safe to address. */
    Optional<SlurmJob> job(String id) throws SchedulerException {
        if (!SlurmJob.ONE_JOB.matcher(id).matches()) {
            throw new RefusedException("'" + id + "' is not the id of one Slurm job.");
        }
        List<Row> rows = new ArrayList<>();
        Streamed<Integer> result = streamSqueue(keepingIn(rows), "--array", "--jobs=" + id);
        if (result.exitCode() != 0 && result.err().contains(NO_SUCH_JOB)) {
            return Optional.empty();
        }
        requireWhole("squeue", result);
        try {
            return rows.stream()
                    .filter(row -> row.text(Field.ID).equals(id))
                    .findFirst()
                    .map(row -> SlurmJob.of(row, new Shelf()));
        } catch (IllegalArgumentException e) {
            throw new SchedulerException("Job " + id + " cannot be read: " + e.getMessage(), e);
        }
    }

    List<Row> sinfo() throws SchedulerException {
        Terminated format = Terminated.randomly(Field.OF_NODES);
        List<String> argv = argv("sinfo", List.of("--all", "--Node", "--noheader", "--Format=" + format.format()));
        List<Row> rows = new ArrayList<>();
        requireWhole("sinfo", commands.stream(argv, environment, out -> format.read(out, keepingIn(rows))));
        return rows;
    }

    /** The hostlists that waiting jobs exclude, by raw id. Only squeue's short format has them. */
    Map<String, String> excludedNodes() throws SchedulerException {
        List<String> arguments = List.of("--all", "--noheader", "--states=PENDING", "--format=%A %x");
        return requireWhole("squeue", commands.stream(argv("squeue", arguments), environment, Client::readExcluded));
    }

    private static Map<String, String> readExcluded(InputStream out) throws IOException, SchedulerException {
        Map<String, String> excluded = new HashMap<>();
        Shelf shelf = new Shelf();
        Cells lines = new Cells(out);
        byte[] lineFeed = {'\n'};
        while (lines.hasMore()) {
            String line = lines.upTo(lineFeed);
            if (line == null) {
                throw new SchedulerException("The list of excluded nodes is cut short");
            }
            String[] words = line.strip().split(" ", 2);
            if (words.length == 2) {
                excluded.put(words[0], shelf.share(words[1]));
                shelf.requireRoom();
            }
            Listing.requireFew(excluded.size(), "rows");
        }
        return excluded;
    }

    /** The jobs that have CPUs on a node, or are suspended there. */
    List<SlurmJob> jobsOn(String node) throws SchedulerException {
        return Rows.jobs(squeue("--nodelist=" + node), new ArrayList<>()).stream()
                .filter(job -> job.job().run() != null)
                .toList();
    }

    List<SlurmJob> markedJobs() throws SchedulerException {
        List<Row> marked = new ArrayList<>();
        Terminated.RowReader keeper = keepingIn(marked);
        requireWhole("squeue", streamSqueue(row -> {
            if (Marks.parse(row.text(Field.ADMIN_COMMENT)).any()) {
                keeper.read(row);
            }
        }));
        return Rows.jobs(marked, new ArrayList<>());
    }

    /** An scontrol that only reads. */
    String show(String... arguments) throws SchedulerException {
        return listing("scontrol", run("scontrol", List.of(arguments)));
    }

    /** {@code None}, {@code Operator} or {@code Administrator}; empty if slurmdbd does not know the account. */
    String adminLevel(String account) throws SchedulerException {
        List<String> arguments =
                List.of("--noheader", "--parsable2", "show", "user", "name=" + account, "format=AdminLevel");
        return listing("sacctmgr", run("sacctmgr", arguments)).strip();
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

    /** A stream has no end of its own, so what is kept of it has a limit. */
    private static Terminated.RowReader keepingIn(List<Row> rows) {
        Shelf shelf = new Shelf();
        return row -> {
            row.values().replaceAll((field, value) -> shelf.share(value));
            shelf.requireRoom();
            rows.add(row);
        };
    }

    /** The format goes in the environment, since anybody can read a command line. */
    private Streamed<Integer> streamSqueue(Terminated.RowReader reader, String... filters) throws SchedulerException {
        Terminated format = Terminated.randomly(Field.OF_JOBS);
        Map<String, String> withFormat = new HashMap<>(environment);
        withFormat.put("SQUEUE_FORMAT2", format.format());
        List<String> arguments = new ArrayList<>(List.of("--all", "--noheader"));
        arguments.addAll(List.of(filters));
        return commands.stream(argv("squeue", arguments), withFormat, out -> format.read(out, reader));
    }

    private void change(String program, List<String> arguments) throws SchedulerException {
        Result result = run(program, arguments);
        if (result.exitCode() != 0) {
            String complaint = complaint(program + " " + arguments.get(0), result);
            throw REFUSED.matcher(result.err()).find()
                    ? new RefusedException(complaint)
                    : new SchedulerException(complaint);
        }
    }

    private Result run(String program, List<String> arguments) throws SchedulerException {
        return commands.run(argv(program, arguments), environment);
    }

    private List<String> argv(String program, List<String> arguments) {
        List<String> argv = new ArrayList<>();
        argv.add(program(program));
        argv.addAll(arguments);
        return argv;
    }

    /** How the program ended counts before what could be made of its output. */
    private static <T> T requireWhole(String program, Streamed<T> result) throws SchedulerException {
        listing(program, new Result(result.exitCode(), "", result.err()));
        return result.value();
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
