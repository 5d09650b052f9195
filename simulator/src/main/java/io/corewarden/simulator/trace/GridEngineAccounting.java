package io.corewarden.simulator.trace;

import java.util.Optional;
import java.util.regex.Pattern;

/** Grid Engine's accounting file: colons between the fields, and a row for each finished run. */
final class GridEngineAccounting implements Format {

    private static final int GROUP = 2;
    private static final int OWNER = 3;
    private static final int JOB = 5;
    private static final int SUBMIT = 8;
    private static final int START = 9;
    private static final int END = 10;
    private static final int SLOTS = 34;
    private static final int TASK = 35;
    private static final int PARALLEL_TASK = 41;
    private static final int LEAST_FIELDS = 43;
    private static final Pattern ROW = Pattern.compile("([^:]*+:){5}\\d++:[^:]*+:-?\\d++(:\\d++){3}:");

    /** As seconds this is in the year 5138, and as milliseconds in 1973. */
    private static final long MILLISECONDS_FROM = 100_000_000_000L;

    static Optional<Format> recognise(String line) {
        return ROW.matcher(line).lookingAt() ? Optional.of(new GridEngineAccounting()) : Optional.empty();
    }

    @Override
    public String name() {
        return "Grid Engine accounting";
    }

    @Override
    public TraceJob read(String line) throws UnusableRow {
        String[] fields = line.strip().split(":", -1);
        if (fields.length < LEAST_FIELDS) {
            throw UnusableRow.unreadable("it has " + fields.length + " fields, not " + LEAST_FIELDS + " or more");
        }
        long submitted = time("submission_time", fields[SUBMIT]);
        long start = time("start_time", fields[START]);
        if (start == 0) {
            throw new UnusableRow(Skip.NEVER_RAN);
        }
        if (submitted == 0 || isParallelTask(fields)) {
            throw new UnusableRow(Skip.NOT_A_JOB);
        }
        return new TraceJob(
                fields[TASK].equals("0") ? fields[JOB] : fields[JOB] + "." + fields[TASK],
                fields[OWNER],
                fields[GROUP],
                submitted,
                time("end_time", fields[END]) - start,
                Fields.cpus(Fields.number("slots", fields[SLOTS])));
    }

    /** Colons in a job's requests, as in h_rt=1:00:00, push the later fields along; a task's id is like 1.node01. */
    private static boolean isParallelTask(String[] fields) {
        int at = PARALLEL_TASK;
        while (at < fields.length - 1 && !fields[at - 1].matches("\\d+\\.\\d+")) {
            at++;
        }
        return fields[at].matches("\\d+\\.\\D.*|\\d+\\.\\d+\\D.*");
    }

    /** Univa's releases write milliseconds. */
    private static long time(String what, String text) throws UnusableRow {
        long time = Fields.number(what, text);
        return time >= MILLISECONDS_FROM ? time / 1000 : time;
    }
}
