package io.corewarden.executor.gridengine;

import io.corewarden.bus.state.JobState;
import io.corewarden.bus.text.Text;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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

    /** @throws IllegalArgumentException with what cannot be read */
    static Row of(Xml job, @Nullable Instance under) {
        String queue = job.text("queue_name");
        String time = job.text("JAT_start_time") + job.text("JB_submission_time");
        return new Row(
                checked(job, "JB_job_number", "[1-9]\\d{0,9}"),
                Tasks.parse(job.text("tasks")),
                Text.printable(job.text("JB_name"), MAX_NAME),
                checked(job, "JB_owner", "[^\\s\\p{Cntrl}]{1,255}"),
                checked(job, "state", "[A-Za-z]{1,12}"),
                time.isEmpty() ? Instant.EPOCH : Times.parse(time),
                under != null || queue.isEmpty() ? under : Instance.parse(queue),
                job.text("master"),
                Integer.parseInt(checked(job, "slots", "\\d{1,7}")),
                job.all("granted_pe").isEmpty() ? 0 : Integer.parseInt(checked(job, "granted_pe", "\\d{1,7}")),
                job.named("requested_pe").keySet().stream().findFirst().orElse(""),
                job.named("hard_request"),
                job.named("def_hard_request"),
                job.all("hard_req_queue").stream().map(Xml::text).toList(),
                job.all("master_hard_req_queue").stream().map(Xml::text).toList(),
                !job.all("predecessor_jobs").isEmpty()
                        || !job.all("ad_predecessor_jobs").isEmpty());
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

    private static String checked(Xml job, String field, String pattern) {
        String text = job.text(field);
        if (!text.matches(pattern)) {
            throw new IllegalArgumentException("its " + field + " is '" + Text.printable(text, 40) + "'");
        }
        return text;
    }

    boolean isHeldWhileRunning() {
        return instance() != null && has("h");
    }
}
