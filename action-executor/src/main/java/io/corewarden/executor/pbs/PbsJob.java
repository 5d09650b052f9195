package io.corewarden.executor.pbs;

import io.corewarden.bus.state.JobState;
import io.corewarden.bus.text.Text;
import io.corewarden.executor.scheduler.Shelf;
import java.time.Instant;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A job, subjob or array as qstat shows it to an operator.
 *
 * @param letter its {@code job_state}
 * @param substate 0 if that is not known
 * @param holds any of {@code u}, {@code o}, {@code s} and {@code p}
 * @param cpus booked or, until it starts, asked for
 * @param start null unless it has seats
 * @param keepsItsMemory whether it is suspended and its memory is still booked
 * @param behindItsArray whether other subjobs of its array wait. The scheduler would start them all before it resumed
 *     this one
 * @param waitsFor what its own attributes and the scheduler's comment show to be in its way, other than room
 */
record PbsJob(
        String id,
        String name,
        String user,
        @Nullable String group,
        @Nullable String account,
        String project,
        String queue,
        char letter,
        int substate,
        String holds,
        int cpus,
        Instant submitted,
        @Nullable Start start,
        Wants wants,
        boolean interactive,
        boolean reserved,
        boolean rerunnable,
        boolean keepsItsMemory,
        boolean behindItsArray,
        Event lastEvent,
        @Nullable String waitsFor) {

    private static final int PARKED = 45;
    private static final int RUNNING = 42;
    private static final int MAX_TEXT = 256;
    private static final Pattern NO_HOLD = Pattern.compile("[^uosp]");
    private static final Pattern GROUP = Pattern.compile("\\w[\\w.-]{0,63}");

    /** What the server last wrote into the comment of a job that has started. */
    enum Event {
        /** It was started or resumed. */
        RUN,
        DELETION,
        OTHER;

        static Event of(String comment) {
            if (!comment.contains(" and terminated")) {
                return comment.startsWith("Job run at") ? RUN : OTHER;
            }
            return DELETION;
        }
    }

    /** One start of a job. */
    record Start(String run, Instant time, List<Seat> seats) {}

    /** Throws {@link IllegalArgumentException} with what cannot be read. */
    static PbsJob of(JobStanza lines, boolean behindItsArray, Shelf shelf) {
        Stanza job = lines.toStanza();
        if (!Names.isJob(job.name())) {
            throw Values.unreadable("id", job.name());
        }
        String state = job.get("job_state");
        if (state.length() != 1 || !Character.isLetter(state.charAt(0))) {
            throw Values.unreadable("job_state", state);
        }
        String user = Names.before('@', job.get("Job_Owner"));
        if (user.isEmpty() || !user.equals(Text.printable(user, MAX_TEXT))) {
            throw Values.unreadable("Job_Owner", user);
        }
        char letter = state.charAt(0);
        Instant submitted = time(job, "ctime", "qtime", Instant.EPOCH);
        List<Seat> seats = "RSUE".contains(state) && !Names.isArray(job.name()) ? seats(lines, job) : List.of();
        if (seats.isEmpty() && letter == 'R' && !job.has("Resource_List.ncpus") && !job.has("Resource_List.nodes")) {
            throw Values.unreadable("exec_vnode", "");
        }
        int booked = Seat.cpusOf(seats);
        return new PbsJob(
                job.name(),
                shelf.count(Text.printable(job.get("Job_Name"), MAX_TEXT)),
                user.intern(),
                group(job),
                job.has("Account_Name") ? shelf.count(text(job.get("Account_Name"))) : null,
                shelf.count(text(job.get("project"))),
                text(job.get("queue")),
                letter,
                Values.isCount(job.get("substate")) && !lines.isRepeated("substate")
                        ? Integer.parseInt(job.get("substate"))
                        : 0,
                job.get("Hold_Types").equals("n")
                        ? ""
                        : NO_HOLD.matcher(job.get("Hold_Types")).replaceAll("").intern(),
                booked == 0 ? askedCpus(job) : booked,
                submitted,
                seats.isEmpty() ? null : start(job, submitted, seats),
                shelf.share(Wants.of(lines)),
                job.has("interactive") && !job.get("interactive").matches("(?i)false|0"),
                job.has("reserve_ID") || Names.isReservation(job.get("queue")),
                job.isTrue("Rerunable") && !lines.isRepeated("Rerunable"),
                job.has("resources_released") && !job.get("resources_released").contains(":mem="),
                behindItsArray,
                seats.isEmpty() || lines.isRepeated("comment") ? Event.OTHER : Event.of(job.get("comment")),
                "QWB".contains(state) ? Waiting.reason(job) : null);
    }

    JobState state() {
        return switch (letter) {
            case 'Q', 'W' -> JobState.QUEUED;
            case 'H' -> JobState.HELD;
            case 'R' -> substate == 0 || substate == RUNNING ? JobState.RUNNING : JobState.OTHER;
            case 'S', 'U' -> JobState.SUSPENDED;
            default -> JobState.OTHER;
        };
    }

    /** Finished, expired, moved to another server or completed. */
    boolean isOver() {
        return "FXMC".indexOf(letter) >= 0;
    }

    boolean isSuspended() {
        return state() == JobState.SUSPENDED;
    }

    /** Suspended only until the scheduler finds room for it. Otherwise it waits for somebody to resume it. */
    boolean isParked() {
        return letter == 'S' && substate == PARKED;
    }

    /** Empty if it has not started. */
    String run() {
        return start == null ? "" : start.run();
    }

    List<Seat> seatsOn(Vnode vnode) {
        return seats().stream()
                .filter(seat -> seat.vnode().equals(vnode.name()))
                .toList();
    }

    List<Seat> seats() {
        return start == null ? List.of() : start.seats();
    }

    /** A subjob that has not started: it waits as its array does. */
    PbsJob asWaitingSubjob(String subjob, PbsJob array) {
        return new PbsJob(
                subjob,
                name,
                user,
                group,
                account,
                project,
                queue,
                array.letter == 'H' || array.letter == 'W' ? array.letter : 'Q',
                substate,
                array.holds,
                cpus,
                submitted,
                null,
                wants,
                interactive,
                reserved,
                rerunnable,
                false,
                false,
                Event.OTHER,
                array.waitsFor != null ? array.waitsFor : waitsFor);
    }

    /** Ids start again at 0 after ten million jobs, and a requeued job keeps its own. */
    private static Start start(Stanza job, Instant submitted, List<Seat> seats) {
        Instant started = time(job, "stime", "start_time", submitted);
        String count = job.has("run_count") ? job.get("run_count") : job.get("start_count");
        String run = submitted.getEpochSecond() + "."
                + (Values.isCount(count) ? count : Long.toString(started.getEpochSecond()));
        return new Start(run, started, List.copyOf(seats));
    }

    /** Of rival lines, the true one has the CPUs that the job asked for. */
    private static List<Seat> seats(JobStanza lines, Stanza job) {
        if (!job.has("exec_vnode")) {
            return job.has("exec_host") ? Seat.ofExecHost(job.get("exec_host")) : List.of();
        }
        List<String> rivals = lines.rivalsOf("exec_vnode");
        String chosen = rivals.isEmpty()
                ? job.get("exec_vnode")
                : Stream.concat(Stream.of(job.get("exec_vnode")), rivals.stream())
                        .filter(text -> books(text, askedCpus(job)))
                        .findFirst()
                        .orElse(job.get("exec_vnode"));
        return Seat.ofExecVnode(chosen);
    }

    private static boolean books(String execVnode, int cpus) {
        try {
            return Seat.cpusOf(Seat.ofExecVnode(execVnode)) == cpus;
        } catch (IllegalArgumentException e) {
            return false;
        }
    }

    private static int askedCpus(Stanza job) {
        if (job.has("Resource_List.ncpus")) {
            return Values.count("Resource_List.ncpus", job.get("Resource_List.ncpus"));
        }
        long cpus = 1;
        if (job.has("Resource_List.select")) {
            cpus = Chunk.parse(job.get("Resource_List.select")).stream()
                    .mapToLong(chunk -> (long) chunk.count() * chunk.cpus())
                    .sum();
        } else if (job.has("Resource_List.nodes")) {
            cpus = Chunk.split(job.get("Resource_List.nodes"), '+').stream()
                    .mapToLong(PbsJob::cpusOfNodes)
                    .sum();
        }
        return Values.count("number of CPUs", Long.toString(cpus));
    }

    /** The older form of a request: {@code 4:ppn=24}, or a host's name for the count. */
    private static long cpusOfNodes(String nodes) {
        List<String> words = Chunk.split(nodes, ':');
        long count = words.get(0).matches("\\d+") ? Values.count("nodes", words.get(0)) : 1;
        return count * Values.count("ppn", Chunk.resources(words).getOrDefault("ppn", "1"));
    }

    /** Only a manager sees {@code egroup}. The server checks a group that the job names. */
    private static @Nullable String group(Stanza job) {
        String group = job.has("egroup") ? job.get("egroup") : job.get("group_list");
        return !group.isEmpty() && GROUP.matcher(group).matches() ? group.intern() : null;
    }

    /** A time that cannot be read does not hide a job whose owner, state and CPUs are plain. */
    private static Instant time(Stanza job, String attribute, String otherName, Instant otherwise) {
        try {
            return Values.time(attribute, job.get(job.has(attribute) ? attribute : otherName));
        } catch (IllegalArgumentException e) {
            return otherwise;
        }
    }

    private static String text(String value) {
        return Text.printable(value, MAX_TEXT).intern();
    }
}
