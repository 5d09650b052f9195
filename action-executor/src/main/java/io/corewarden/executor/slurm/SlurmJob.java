package io.corewarden.executor.slurm;

import io.corewarden.bus.state.Job;
import io.corewarden.bus.state.Job.Placement;
import io.corewarden.bus.state.JobState;
import io.corewarden.bus.text.Text;
import io.corewarden.executor.scheduler.Digits;
import io.corewarden.executor.scheduler.Shelf;
import java.time.Instant;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One row of squeue, understood.
 *
 * @param job whose run has no placements yet
 * @param nodes of its run
 * @param slurmState Slurm's own word
 * @param stalled whether its priority is 0, as a hold or {@code scontrol suspend} makes it
 */
record SlurmJob(
        Job job,
        String rawId,
        List<String> nodes,
        String slurmState,
        String reason,
        boolean stalled,
        long usedSeconds,
        String reservation,
        Marks marks) {

    /** A job, an array task or a heterogeneous component. */
    static final Pattern ONE_JOB = Pattern.compile("\\d{1,10}([_+]\\d{1,10})?");

    static final String HELD_BY_ADMIN = "JobHeldAdmin";
    static final String HELD_BY_USER = "JobHeldUser";

    private static final Pattern WAITING_TASKS = Pattern.compile("\\d{1,10}_\\[[\\d,:%.-]+]");
    private static final Pattern TIME_USED = Pattern.compile("(?:(\\d{1,5})-)?(?:(\\d\\d?):)?(\\d\\d?):(\\d\\d)");
    private static final int MAX_TEXT_LENGTH = 256;

    /** Throws an {@link IllegalArgumentException} that says which value is wrong. */
    static SlurmJob of(Row row, Shelf shelf) {
        String id = id(row);
        String rawId = row.has(Field.RAW_ID) ? rawId(row, id) : id;
        String reason = shelf.share(row.text(Field.REASON));
        boolean stalled = row.has(Field.PRIORITY) ? row.number(Field.PRIORITY) == 0 : reason.startsWith("JobHeld");
        Marks marks = Marks.parse(row.text(Field.ADMIN_COMMENT));
        JobState state = state(row, stalled, marks);
        Job.Run run = null;
        List<String> nodes = List.of();
        if (state == JobState.RUNNING || state == JobState.SUSPENDED) {
            Instant started = row.time(Field.STARTED).orElse(Instant.EPOCH);
            long restarts = row.has(Field.RESTARTS) ? row.number(Field.RESTARTS) : 0;
            run = new Job.Run(restarts + "-" + started.getEpochSecond(), rawId, started, List.of());
            nodes = Hostlist.expand(row.text(Field.NODES));
            if (nodes.isEmpty() && row.has(Field.NODES)) {
                throw row.unreadable(Field.NODES);
            }
        }
        Job job = new Job(
                id,
                shelf.count(Text.printable(row.text(Field.NAME), MAX_TEXT_LENGTH)),
                user(row).intern(),
                row.has(Field.UID) ? row.number(Field.UID) : null,
                optionalText(row, Field.GROUP, shelf),
                optionalText(row, Field.ACCOUNT, shelf),
                Text.printable(row.text(Field.PARTITION), MAX_TEXT_LENGTH).intern(),
                state,
                row.count(Field.CPUS),
                row.time(Field.SUBMITTED).orElse(Instant.EPOCH),
                run);
        if (row.values().keySet().containsAll(Field.OF_JOBS)) {
            job = job.with(
                    state == JobState.QUEUED ? shelf.share(Needs.request(row)) : null,
                    run == null ? List.of() : Needs.hazards(row, nodes));
        }
        return new SlurmJob(
                job,
                rawId,
                nodes,
                shelf.share(row.text(Field.STATE)),
                reason,
                stalled,
                usedSeconds(row),
                row.text(Field.RESERVATION),
                marks);
    }

    String id() {
        return job.id();
    }

    /** Empty while it has no run. */
    String runId() {
        return job.run() == null ? "" : job.run().id();
    }

    /** A suspended job's priority is 0 anyway, so there only the reason tells. */
    boolean held() {
        return job.state() == JobState.SUSPENDED ? stalled && hasHoldReason() : stalled;
    }

    boolean hasHoldReason() {
        return reason.equals(HELD_BY_ADMIN) || reason.equals(HELD_BY_USER);
    }

    Job placed(List<Placement> placements) {
        Job.Run run = job.run();
        return run == null
                ? job
                : new Job(
                        job.id(),
                        job.name(),
                        job.user(),
                        job.uid(),
                        job.group(),
                        job.account(),
                        job.queue(),
                        job.state(),
                        job.cpus(),
                        job.submitted(),
                        new Job.Run(run.id(), run.localId(), run.started(), placements),
                        job.request(),
                        job.hazards());
    }

    /** The tasks of an array that have not started are one row, whose id can be as long as the owner likes. */
    private static String id(Row row) {
        String id = row.text(Field.ID);
        if (!isOneJob(id) && !WAITING_TASKS.matcher(id).matches()) {
            throw row.unreadable(Field.ID);
        }
        return Text.printable(id, MAX_TEXT_LENGTH);
    }

    static boolean isOneJob(String id) {
        return Digits.are(id, 10) || ONE_JOB.matcher(id).matches();
    }

    private static String rawId(Row row, String id) {
        String rawId = Long.toString(row.number(Field.RAW_ID));
        return rawId.equals(id) ? id : rawId;
    }

    /** Slurm calls every account that it cannot look up "nobody", which would make one user of them all. */
    private static String user(Row row) {
        String name = row.text(Field.USER);
        if ((name.isEmpty() || name.equals("nobody")) && row.has(Field.UID)) {
            return Long.toString(row.number(Field.UID));
        }
        if (name.isEmpty()) {
            throw row.unreadable(Field.USER);
        }
        return Text.printable(name, MAX_TEXT_LENGTH);
    }

    private static JobState state(Row row, boolean stalled, Marks marks) {
        return switch (row.text(Field.STATE)) {
            case "RUNNING" -> JobState.RUNNING;
            case "SUSPENDED" -> JobState.SUSPENDED;
            // These hide the real state of a job that has its CPUs, and its owner can bring them about.
            case "STOPPED", "SIGNALING", "RESIZING" ->
                stalled && marks.suspension() != null ? JobState.SUSPENDED : JobState.RUNNING;
            case "PENDING" -> stalled ? JobState.HELD : JobState.QUEUED;
            case "REQUEUE_HOLD", "RESV_DEL_HOLD", "SPECIAL_EXIT" -> JobState.HELD;
            case "" -> throw row.unreadable(Field.STATE);
            default -> JobState.OTHER;
        };
    }

    /** Zero for Slurm's INVALID, which it prints in a job's first moments if clocks differ. */
    private static long usedSeconds(Row row) {
        Matcher time = TIME_USED.matcher(row.text(Field.TIME_USED));
        if (!time.matches()) {
            return 0;
        }
        return ((part(time, 1) * 24 + part(time, 2)) * 60 + part(time, 3)) * 60 + part(time, 4);
    }

    private static long part(Matcher time, int group) {
        return time.group(group) == null ? 0 : Long.parseLong(time.group(group));
    }

    private static @Nullable String optionalText(Row row, Field field, Shelf shelf) {
        return row.text(field).isEmpty()
                ? null
                : shelf.count(Text.printable(row.text(field), MAX_TEXT_LENGTH).intern());
    }
}
