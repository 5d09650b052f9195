package io.corewarden.agent.attribution;

import io.corewarden.agent.proc.Fields;
import io.corewarden.agent.proc.ProcFs;
import io.corewarden.agent.proc.Stat;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Where Grid Engine's execd keeps a directory for each job, {@code active_jobs/JOB.TASK}, with one more inside it for
 * each parallel task. Only the daemons can write there.
 */
final class ExecdSpool {

    private static final String ACTIVE_JOBS = "active_jobs";
    private static final Pattern JOB = Pattern.compile("(\\d{1,10})\\.(\\d{1,10})");
    private static final Pattern PARALLEL_TASK = Pattern.compile("\\d{1,10}\\..+");

    private final ProcFs proc;
    private final boolean given;
    private final Map<Long, Path> directoryOfGroup = new HashMap<>();
    private final Stat shepherd = new Stat();
    private @Nullable Path activeJobs;
    private boolean fresh;

    /** With no directory it goes by where the shepherds work. */
    ExecdSpool(ProcFs proc, @Nullable Path hostDirectory) {
        this.proc = proc;
        this.given = hostDirectory != null;
        this.activeJobs = hostDirectory == null ? null : hostDirectory.resolve(ACTIVE_JOBS);
    }

    /** Group ids are reused, so what is known of them lasts for one sweep. */
    void forget() {
        fresh = false;
    }

    /** The job of the shepherd that works in this directory; null if it is no job's. */
    @Nullable
    String jobOfShepherdIn(Path directory) throws IOException {
        Path job = jobDirectory(directory);
        if (job == null) {
            return null;
        }
        if (!given && !Objects.equals(job.getParent(), activeJobs)) {
            activeJobs = job.getParent();
            fresh = false;
        }
        return idOf(job);
    }

    /** Null also for a process that is older than the job: it was left behind by an earlier holder of the group. */
    @Nullable
    String jobOfGroup(long group, long startTicks) throws IOException {
        if (!fresh) {
            scan();
        }
        Path directory = directoryOfGroup.get(group);
        Path job = directory == null ? null : jobDirectory(directory);
        if (directory == null || job == null) {
            return null;
        }
        boolean alive = proc.readOnce(number(directory.resolve("pid")) + "/stat", shepherd);
        return alive && shepherd.startTicks() <= startTicks ? idOf(job) : null;
    }

    private void scan() {
        fresh = true;
        directoryOfGroup.clear();
        if (activeJobs == null) {
            return;
        }
        for (Path job : within(activeJobs, JOB)) {
            note(job);
            within(job, PARALLEL_TASK).forEach(this::note);
        }
    }

    private void note(Path directory) {
        long group = number(directory.resolve("addgrpid"));
        if (group > 0) {
            directoryOfGroup.put(group, directory);
        }
    }

    /** A job that is no array has a directory like that of an array's first task. */
    private String idOf(Path job) throws IOException {
        Matcher name = JOB.matcher(String.valueOf(job.getFileName()));
        if (!name.matches() || !name.group(2).equals("1")) {
            return String.valueOf(job.getFileName());
        }
        Path config = job.resolve("config");
        // On a host with only parallel tasks, the job's own directory has no configuration.
        for (Path task : config.toFile().exists() ? List.<Path>of() : within(job, PARALLEL_TASK)) {
            config = task.resolve("config");
        }
        return Fields.numberAfter(proc.text(config), "\nja_task_id=", 0) == 0 ? name.group(1) : name.group();
    }

    private long number(Path file) {
        return Fields.numberAfter("=" + proc.textOrEmpty(file), "=", 0);
    }

    private static @Nullable Path jobDirectory(Path directory) {
        Path candidate = directory;
        for (int depth = 0; depth < 2 && candidate.getParent() != null; depth++) {
            if (candidate.getParent().endsWith(ACTIVE_JOBS)) {
                return JOB.matcher(String.valueOf(candidate.getFileName())).matches() ? candidate : null;
            }
            candidate = candidate.getParent();
        }
        return null;
    }

    private static List<Path> within(Path directory, Pattern name) {
        String[] names = directory.toFile().list();
        return names == null
                ? List.of()
                : List.of(names).stream()
                        .filter(name.asMatchPredicate())
                        .map(directory::resolve)
                        .toList();
    }
}
