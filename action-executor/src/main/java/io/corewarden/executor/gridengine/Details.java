package io.corewarden.executor.gridengine;

import io.corewarden.bus.text.Text;
import io.corewarden.executor.scheduler.SchedulerException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** What only {@code qstat -j} tells. That is ten times the size of the listing, so it is asked seldom and kept. */
final class Details {

    private static final int JOBS_PER_CALL = 200;
    private static final int JOBS_PER_POLL = 2_000;
    private static final Duration KEPT = Duration.ofMinutes(2);
    /** The bits of JB_type for qsh, qlogin, qrsh and qrlogin. */
    private static final long INTERACTIVE = 0x1E;

    /**
     * @param notBefore from {@code -a}
     * @param taskLimit from {@code -tc}; 0 for none
     * @param reserved whether it belongs to an advance reservation
     */
    record Detail(
            String owner,
            long uid,
            String group,
            String account,
            Instant submitted,
            Instant notBefore,
            long taskLimit,
            boolean reserved,
            boolean interactive,
            Instant read) {}

    private final Client client;
    private final Clock clock;
    private final Map<String, Detail> known = new ConcurrentHashMap<>();

    Details(Client client, Clock clock) {
        this.client = client;
        this.clock = clock;
    }

    Optional<Detail> of(Row row) {
        return Optional.ofNullable(known.get(row.number()))
                .filter(detail -> detail.owner().equals(row.owner()));
    }

    /** Reads the jobs that are new, and then those that were read longest ago. */
    void refresh(List<Row> rows, List<String> problems) {
        known.keySet().retainAll(rows.stream().map(Row::number).collect(Collectors.toSet()));
        Instant stale = clock.instant().minus(KEPT);
        List<String> due = rows.stream()
                .filter(row -> lastRead(row).isBefore(stale))
                .sorted(Comparator.comparing(this::lastRead))
                .map(Row::number)
                .distinct()
                .limit(JOBS_PER_POLL)
                .toList();
        for (int from = 0; from < due.size(); from += JOBS_PER_CALL) {
            try {
                read(due.subList(from, Math.min(due.size(), from + JOBS_PER_CALL)));
            } catch (SchedulerException e) {
                problems.add("The details of some jobs cannot be read: " + e.getMessage());
                return;
            }
        }
    }

    private Instant lastRead(Row row) {
        return of(row).map(Detail::read).orElse(Instant.MIN);
    }

    private void read(List<String> numbers) throws SchedulerException {
        String xml = client.read("qstat", "-xml", "-j", String.join(",", numbers));
        // The list of unknown jobs is not well formed.
        if (xml.contains("<unknown_jobs")) {
            return;
        }
        String root = Xml.read(xml, Set.of("element"), this::keep);
        if (!root.equals("detailed_job_info")) {
            throw new SchedulerException("qstat -j answered with <" + root + ">");
        }
    }

    private void keep(Xml job) {
        if (job.text("JB_uid").isEmpty()) {
            return;
        }
        known.put(
                job.text("JB_job_number"),
                new Detail(
                        job.text("JB_owner"),
                        number(job, "JB_uid"),
                        Text.printable(job.text("JB_group"), 255),
                        Text.printable(job.text("JB_account"), 255),
                        time(job, "JB_submission_time"),
                        time(job, "JB_execution_time"),
                        number(job, "JB_ja_task_concurrency"),
                        number(job, "JB_ar") != 0,
                        (number(job, "JB_type") & INTERACTIVE) != 0,
                        clock.instant()));
    }

    private static Instant time(Xml job, String field) {
        return job.text(field).matches("\\d{1,17}") ? Times.parse(job.text(field)) : Instant.EPOCH;
    }

    private static long number(Xml job, String field) {
        String text = job.text(field);
        return text.matches("\\d{1,15}") ? Long.parseLong(text) : 0;
    }
}
