package io.corewarden.executor.gridengine;

import io.corewarden.bus.text.Text;
import io.corewarden.executor.scheduler.Digits;
import io.corewarden.executor.scheduler.Listing;
import io.corewarden.executor.scheduler.SchedulerException;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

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

    private record Due(String number, Instant read) {}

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
        Instant stale = clock.instant().minus(KEPT);
        Set<String> listed = new HashSet<>(2 * rows.size());
        List<Due> overdue = new ArrayList<>();
        for (Row row : rows) {
            Instant read = of(row).map(Detail::read).orElse(Instant.MIN);
            if (listed.add(row.number()) && read.isBefore(stale)) {
                overdue.add(new Due(row.number(), read));
            }
        }
        known.keySet().retainAll(listed);
        overdue.sort(Comparator.comparing(Due::read));
        List<String> due =
                overdue.stream().limit(JOBS_PER_POLL).map(Due::number).toList();
        for (int from = 0; from < due.size(); from += JOBS_PER_CALL) {
            try {
                read(due.subList(from, Math.min(due.size(), from + JOBS_PER_CALL)));
            } catch (SchedulerException e) {
                problems.add("The details of some jobs cannot be read: " + e.getMessage());
                return;
            }
        }
    }

    private void read(List<String> numbers) throws SchedulerException {
        known.putAll(client.read(this::parse, "qstat", "-xml", "-j", String.join(",", numbers)));
    }

    private Map<String, Detail> parse(XmlReader xml) throws IOException, SchedulerException {
        Map<String, Detail> found = new HashMap<>();
        // The list of unknown jobs is not well formed.
        if (xml.root().equals("unknown_jobs")) {
            return found;
        }
        if (!xml.root().equals("detailed_job_info")) {
            throw new SchedulerException("qstat -j answered with <" + xml.root() + ">");
        }
        Instant now = clock.instant();
        xml.forEach(Set.of("element"), job -> {
            Listing.requireFew(found.size() + 1, "jobs");
            keep(job, now, found);
        });
        return found;
    }

    private static void keep(Xml job, Instant now, Map<String, Detail> found) {
        if (job.text("JB_uid").isEmpty()) {
            return;
        }
        found.put(
                job.text("JB_job_number"),
                new Detail(
                        job.text("JB_owner").intern(),
                        number(job, "JB_uid"),
                        Text.printable(job.text("JB_group"), 255).intern(),
                        Text.printable(job.text("JB_account"), 255).intern(),
                        time(job, "JB_submission_time"),
                        time(job, "JB_execution_time"),
                        number(job, "JB_ja_task_concurrency"),
                        number(job, "JB_ar") != 0,
                        (number(job, "JB_type") & INTERACTIVE) != 0,
                        now));
    }

    private static Instant time(Xml job, String field) {
        return Digits.are(job.text(field), 17) ? Times.parse(job.text(field)) : Instant.EPOCH;
    }

    private static long number(Xml job, String field) {
        String text = job.text(field);
        return Digits.are(text, 15) ? Long.parseLong(text) : 0;
    }
}
