package io.corewarden.executor.gridengine;

import io.corewarden.bus.state.JobState;
import io.corewarden.bus.text.Text;
import io.corewarden.executor.scheduler.Digits;
import io.corewarden.executor.scheduler.Shelf;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One {@code job_list} of qstat: a started job's part in one queue instance, or a waiting job with its tasks.
 *
 * @param letters the state, such as {@code hRr}
 * @param time when it started or, if it waits, was submitted
 * @param instance null while it waits
 * @param role MASTER or SLAVE in a listing made with {@code -g t}, else empty
 * @param grantedSlots on all hosts; 0 unless it is a started parallel job
 * @param pe the parallel environment that it asks for, which may be a pattern; empty if none
 * @param requests its hard {@code -l} list
 * @param defaults the consumables that it is charged without asking
 * @param queues its hard {@code -q} list
 */
record Row(
        String number,
        List<Tasks> tasks,
        String name,
        String owner,
        String letters,
        Instant time,
        @Nullable Instance instance,
        String role,
        int slots,
        int grantedSlots,
        String pe,
        Map<String, String> requests,
        Map<String, String> defaults,
        List<String> queues,
        List<String> masterQueues,
        boolean dependent) {

    private static final int MAX_NAME = 200;
    private static final Pattern OWNER = Pattern.compile("[^\\s\\p{Cntrl}]{1,255}");
    private static final Pattern LETTERS = Pattern.compile("[A-Za-z]{1,12}");

    /** @throws IllegalArgumentException with what cannot be read */
    static Row of(Xml job, @Nullable Instance under, Shelf shelf) {
        String queue = job.text("queue_name");
        String time = job.text("JAT_start_time") + job.text("JB_submission_time");
        List<Tasks> tasks = Tasks.parse(job.text("tasks"));
        List<Xml> pes = job.all("requested_pe");
        return new Row(
                checked(job, "JB_job_number", number -> Digits.are(number, 10) && number.charAt(0) != '0'),
                tasks.size() > 1 ? shelf.share(tasks) : List.copyOf(tasks),
                shelf.count(Text.printable(job.text("JB_name"), MAX_NAME)),
                shelf.share(checked(job, "JB_owner", OWNER.asMatchPredicate())),
                shelf.share(checked(job, "state", LETTERS.asMatchPredicate())),
                time.isEmpty() ? Instant.EPOCH : Times.parse(time),
                under != null || queue.isEmpty() ? under : shelf.share(Instance.parse(queue)),
                shelf.share(job.text("master")),
                count(job, "slots"),
                job.all("granted_pe").isEmpty() ? 0 : count(job, "granted_pe"),
                pes.isEmpty() ? "" : shelf.share(pes.get(0).attribute("name")),
                shelf.share(job.named("hard_request")),
                shelf.share(job.named("def_hard_request")),
                texts(job.all("hard_req_queue"), shelf),
                texts(job.all("master_hard_req_queue"), shelf),
                !job.all("predecessor_jobs").isEmpty()
                        || !job.all("ad_predecessor_jobs").isEmpty());
    }

    private static List<String> texts(List<Xml> elements, Shelf shelf) {
        return elements.isEmpty()
                ? List.of()
                : shelf.share(elements.stream().map(Xml::text).toList());
    }

    private static int count(Xml job, String field) {
        return Integer.parseInt(checked(job, field, text -> Digits.are(text, 7)));
    }

    JobState state() {
        if (has("d") || has("E") || has("t") || has("z") || has("x")) {
            return JobState.OTHER;
        }
        if (instance == null) {
            return !has("q") ? JobState.OTHER : has("h") ? JobState.HELD : JobState.QUEUED;
        }
        if (isSuspended()) {
            return JobState.SUSPENDED;
        }
        return has("r") ? JobState.RUNNING : JobState.OTHER;
    }

    /** By qmod, with its queue, or by a threshold. */
    boolean isSuspended() {
        return has("s") || has("S") || has("T");
    }

    boolean has(String letter) {
        return letters.contains(letter);
    }

    /** Empty while it waits. */
    String run() {
        return instance == null ? "" : String.valueOf(time.getEpochSecond());
    }

    Instance place() {
        return Objects.requireNonNull(instance);
    }

    boolean isOn(String host) {
        return instance != null && instance.isOn(host);
    }

    boolean lists(JobId id) {
        return number.equals(id.number())
                && (tasks.isEmpty() ? id.task() == 0 : tasks.stream().anyMatch(range -> range.contains(id.task())));
    }

    Stream<JobId> ids() {
        return tasks.isEmpty()
                ? Stream.of(new JobId(number, 0))
                : tasks.stream().flatMap(range -> range.stream().mapToObj(task -> new JobId(number, task)));
    }

    private static String checked(Xml job, String field, Predicate<String> form) {
        String text = job.text(field);
        if (!form.test(text)) {
            throw new IllegalArgumentException("its " + field + " is '" + Text.printable(text, 40) + "'");
        }
        return text;
    }

    boolean isHeldWhileRunning() {
        return instance() != null && has("h");
    }
}
