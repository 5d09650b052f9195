package io.corewarden.executor.pbs;

import io.corewarden.bus.text.Text;
import io.corewarden.executor.scheduler.Listing;
import io.corewarden.executor.scheduler.SchedulerException;
import io.corewarden.executor.scheduler.Shelf;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The jobs of {@code qstat -f -t}. An array counts by its subjobs, never as a job. */
final class Qstat {
    /** An array may have 10,000 subjobs waiting, and only the first can start next. */
    static final int WAITING_SUBJOBS = 1_000;

    private static final int MAX_PROBLEMS = 1_000;
    private static final Pattern RANGE = Pattern.compile("(\\d{1,9})(?:-(\\d{1,9})(?::([1-9]\\d{0,8}))?)?");

    private final Map<String, PbsJob> jobs = new LinkedHashMap<>();
    private final Shelf shelf = new Shelf();
    private final List<String> problems = new ArrayList<>();
    private @Nullable OpenArray array;

    /** The array whose subjobs come next. */
    private static final class OpenArray {
        final PbsJob job;
        final String remaining;
        int listed;
        int waiting;

        OpenArray(PbsJob job, String remaining) {
            this.job = job;
            this.remaining = remaining;
        }
    }

    private Qstat() {}

    static Qstat read(Lines lines) throws IOException, SchedulerException {
        Qstat listing = new Qstat();
        JobStanzas.read(lines, listing::add, listing::problem);
        listing.closeArray();
        return listing;
    }

    List<PbsJob> jobs() {
        return List.copyOf(jobs.values());
    }

    List<String> problems() {
        return problems;
    }

    Optional<String> whyUnreadable(String id) {
        return problems.stream()
                .filter(problem -> problem.startsWith(unreadable(id)))
                .findFirst();
    }

    private static String unreadable(String id) {
        return "Job " + Text.printable(id, 80) + " cannot be read: ";
    }

    private void add(JobStanza stanza) throws SchedulerException {
        shelf.requireRoom();
        OpenArray own = array != null
                        && Names.isJob(stanza.id())
                        && Names.isSubjob(stanza.id())
                        && Names.arrayOf(stanza.id()).equals(array.job.id())
                ? array
                : null;
        PbsJob job;
        try {
            job = PbsJob.of(stanza, own != null && RANGE.matcher(own.remaining).lookingAt(), shelf);
        } catch (IllegalArgumentException e) {
            problem(unreadable(stanza.id()) + e.getMessage() + ".");
            return;
        }
        if (own != null) {
            own.listed++;
            if (job.start() != null || "QHW".indexOf(job.letter()) < 0) {
                keep(job);
            } else if (own.waiting++ < WAITING_SUBJOBS) {
                keep(job.letter() == 'Q' ? job.asWaitingSubjob(job.id(), own.job) : job);
            }
            return;
        }
        closeArray();
        if (Names.isArray(job.id())) {
            array = new OpenArray(job, stanza.toStanza().get("array_indices_remaining"));
        } else {
            keep(job);
        }
    }

    /** Without {@code -t} an array shows only which of its subjobs still wait. */
    private void closeArray() throws SchedulerException {
        OpenArray closed = array;
        array = null;
        if (closed == null || closed.listed > 0 || closed.job.isOver()) {
            return;
        }
        String id = closed.job.id();
        for (String part : closed.remaining.split(",", -1)) {
            Matcher range = RANGE.matcher(part);
            if (range.matches()) {
                long last = Long.parseLong(range.group(range.group(2) == null ? 1 : 2));
                int step = range.group(3) == null ? 1 : Integer.parseInt(range.group(3));
                for (long i = Long.parseLong(range.group(1));
                        i <= last && closed.waiting++ < WAITING_SUBJOBS;
                        i += step) {
                    keep(closed.job.asWaitingSubjob(id.replace("[]", "[" + i + "]"), closed.job));
                }
            }
        }
        if (closed.job.letter() == 'B' || closed.waiting == 0) {
            problem("The array " + id + " is listed without its subjobs, so those that run are missing."
                    + " qstat shows them with -t.");
        }
    }

    private void keep(PbsJob job) throws SchedulerException {
        Listing.requireFew(jobs.size() + 1, "jobs");
        if (jobs.putIfAbsent(job.id(), job) != null) {
            problem("Job " + job.id() + " is listed twice. The first counts.");
        }
    }

    private void problem(String sentence) {
        if (problems.size() <= MAX_PROBLEMS) {
            problems.add(problems.size() < MAX_PROBLEMS ? sentence : "There are more problems than are listed here.");
        }
    }
}
