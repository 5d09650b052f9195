package io.corewarden.simulator.trace;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Gathers a history's rows. What makes a job usable is the same in every format, and is checked here. */
final class Rows {

    static final int MAX_JOBS = 1_000_000;
    static final int MAX_NAMES = 20_000;
    private static final int MAX_NAME_LENGTH = 128;
    private static final long MAX_RUN_SECONDS = 366 * 86_400L;
    private static final long YEAR_2200 = 7_258_118_400L;

    private final List<TraceJob> jobs = new ArrayList<>();
    private final Map<String, String> names = new HashMap<>();
    private final Map<Skip, Trace.Skipped> skipped = new EnumMap<>(Skip.class);

    void add(TraceJob job) throws UnusableRow, TraceException {
        check(job);
        if (jobs.size() == MAX_JOBS) {
            throw new TraceException("it has more than " + MAX_JOBS + " jobs. Export a shorter period.");
        }
        jobs.add(new TraceJob(
                job.id(),
                shared(job.user()),
                job.group() == null ? null : shared(job.group()),
                job.submitted(),
                job.runSeconds(),
                job.cpus()));
    }

    void skip(long line, UnusableRow why) {
        skip(why.skip, "line " + line + (why.detail.isEmpty() ? "" : ", where " + why.detail));
    }

    Trace toTrace(String format) throws TraceException {
        jobs.sort(Comparator.comparingLong(TraceJob::submitted));
        List<TraceJob> distinct = withoutRepeats();
        if (distinct.isEmpty()) {
            throw new TraceException("it was read as " + format + ", but holds no job that ran."
                    + skipped.values().stream()
                            .map(cause -> "\n  " + cause.describe())
                            .collect(Collectors.joining()));
        }
        return new Trace(format, distinct, List.copyOf(skipped.values()));
    }

    private static void check(TraceJob job) throws UnusableRow {
        if (job.runSeconds() <= 0) {
            throw new UnusableRow(Skip.NEVER_RAN);
        }
        if (job.runSeconds() > MAX_RUN_SECONDS) {
            throw UnusableRow.unreadable("the job ran for more than a year");
        }
        if (job.submitted() < 0 || job.submitted() > YEAR_2200) {
            throw UnusableRow.unreadable("the time of submission is unknown or impossible");
        }
        if (job.cpus() == 0) {
            throw UnusableRow.unreadable("the job has no CPU count");
        }
        if (job.user().isEmpty()) {
            throw UnusableRow.unreadable("the job has no user");
        }
        if (job.user().length() > MAX_NAME_LENGTH
                || job.id().length() > MAX_NAME_LENGTH
                || (job.group() != null && job.group().length() > MAX_NAME_LENGTH)) {
            throw UnusableRow.unreadable("a name is longer than " + MAX_NAME_LENGTH + " characters");
        }
    }

    /** Exports of adjoining periods both list the jobs that ran across the boundary. */
    private List<TraceJob> withoutRepeats() {
        List<TraceJob> distinct = new ArrayList<>();
        Set<TraceJob> ofThisSecond = new HashSet<>();
        long second = -1;
        for (TraceJob job : jobs) {
            if (job.submitted() != second) {
                second = job.submitted();
                ofThisSecond = new HashSet<>();
            }
            if (job.id().isEmpty() || ofThisSecond.add(job)) {
                distinct.add(job);
            } else {
                skip(Skip.REPEATED, "job " + Fields.quote(job.id()));
            }
        }
        return distinct;
    }

    private void skip(Skip cause, String where) {
        skipped.merge(
                cause,
                new Trace.Skipped(cause, 1, where),
                (before, one) -> new Trace.Skipped(cause, before.rows() + 1, before.first()));
    }

    /** One copy of each name, where a million jobs would hold a million. */
    private String shared(String name) throws TraceException {
        String known = names.computeIfAbsent(name, first -> first);
        if (names.size() > MAX_NAMES) {
            throw new TraceException("it names more than " + MAX_NAMES + " users and groups. Export a shorter period.");
        }
        return known;
    }
}
