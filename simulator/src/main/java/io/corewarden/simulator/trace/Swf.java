package io.corewarden.simulator.trace;

import java.util.Optional;
import java.util.regex.Pattern;

/** The Standard Workload Format: 18 numbers a job, with -1 for what is not known. */
final class Swf implements Format {

    private static final int FIELDS = 18;
    private static final int ID = 0;
    private static final int SUBMIT = 1;
    private static final int RUN = 3;
    private static final int ALLOCATED = 4;
    private static final int REQUESTED = 7;
    private static final int STATUS = 10;
    private static final int USER = 11;
    private static final int GROUP = 12;
    private static final Pattern SPACE = Pattern.compile("\\s+");
    private static final Pattern ROW = Pattern.compile("\\s*+\\d++(\\s++-?[\\d.]++){17}\\s*+");

    static Optional<Format> recognise(String line) {
        return ROW.matcher(line).matches() ? Optional.of(new Swf()) : Optional.empty();
    }

    @Override
    public String name() {
        return "Standard Workload Format";
    }

    @Override
    public TraceJob read(String line) throws UnusableRow {
        String[] fields = SPACE.split(line.strip(), -1);
        if (fields.length != FIELDS) {
            throw UnusableRow.unreadable("it has " + fields.length + " fields, not " + FIELDS);
        }
        // These are the pieces of a checkpointed job, which also has a row of its own.
        long status = Fields.number("the status", fields[STATUS]);
        if (status >= 2 && status <= 4) {
            throw new UnusableRow(Skip.NOT_A_JOB);
        }
        long allocated = Fields.number("the processor count", fields[ALLOCATED]);
        long user = Fields.number("the user", fields[USER]);
        long group = Fields.number("the group", fields[GROUP]);
        return new TraceJob(
                fields[ID],
                user < 0 ? "" : "user" + user,
                group < 0 ? null : "group" + group,
                Fields.number("the submit time", fields[SUBMIT]),
                Fields.number("the run time", fields[RUN]),
                Fields.cpus(allocated > 0 ? allocated : Fields.number("the processor request", fields[REQUESTED])));
    }
}
