package io.corewarden.simulator.trace;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The accounting logs of OpenPBS, PBS Pro and Torque. A job's E record, written as it ends, tells all. */
final class PbsAccounting implements Format {

    private static final Pattern RECORD =
            Pattern.compile("\\s*+\\d\\d/\\d\\d/\\d{4} \\d\\d:\\d\\d:\\d\\d(?:\\.\\d++)?;([A-Za-z]);([^;]*+);");
    private static final Pattern PAIR = Pattern.compile("(?<!\\S)([\\w.]++)=(\"[^\"]*+\"|'[^']*+'|\\S*+)");

    /** In exec_host: {@code 0} and {@code 0*4} from PBS Pro, and {@code 0-3} from Torque. */
    private static final Pattern SLOTS = Pattern.compile("[/,](\\d{1,6})(?:([*-])(\\d{1,6}))?");

    static Optional<Format> recognise(String line) {
        return RECORD.matcher(line).lookingAt() ? Optional.of(new PbsAccounting()) : Optional.empty();
    }

    @Override
    public String name() {
        return "PBS accounting";
    }

    @Override
    public TraceJob read(String line) throws UnusableRow {
        Matcher head = RECORD.matcher(line);
        if (!head.lookingAt()) {
            throw UnusableRow.unreadable("it does not begin with a date, a record type and a job id");
        }
        // An array as a whole has a record beside those of its subjobs.
        if (!head.group(1).equals("E") || head.group(2).contains("[]")) {
            throw new UnusableRow(Skip.NOT_A_JOB);
        }
        Map<String, String> values = new HashMap<>();
        for (Matcher pair = PAIR.matcher(line.substring(head.end())); pair.find(); ) {
            values.putIfAbsent(pair.group(1), pair.group(2).replace("\"", ""));
        }
        long end = number(values, "end");
        long start = values.containsKey("start") ? number(values, "start") : 0;
        if (start == 0) {
            throw new UnusableRow(Skip.NEVER_RAN);
        }
        long eligible = values.containsKey("etime") ? number(values, "etime") : 0;
        return new TraceJob(
                head.group(2),
                values.getOrDefault("user", ""),
                values.get("group"),
                eligible > 0 ? eligible : number(values, values.containsKey("qtime") ? "qtime" : "ctime"),
                end - start,
                cpus(values));
    }

    private static int cpus(Map<String, String> values) throws UnusableRow {
        long slots = 0;
        for (Matcher slot = SLOTS.matcher(values.getOrDefault("exec_host", "")); slot.find(); ) {
            if (slot.group(2) == null) {
                slots++;
            } else {
                long last = Long.parseLong(slot.group(3));
                slots += slot.group(2).equals("*") ? last : last - Long.parseLong(slot.group(1)) + 1;
            }
        }
        // Torque leaves ncpus out, or at 1, when a job asks by nodes and ppn.
        long asked = values.containsKey("Resource_List.ncpus") ? number(values, "Resource_List.ncpus") : 0;
        return Fields.cpus(Math.max(slots, asked));
    }

    private static long number(Map<String, String> values, String key) throws UnusableRow {
        String text = values.get(key);
        if (text == null) {
            throw UnusableRow.unreadable("it has no " + key);
        }
        return Fields.number(key, text);
    }
}
