package io.corewarden.executor.slurm;

import io.corewarden.executor.scheduler.SchedulerException;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * A listing in which every value ends with a terminator. Slurm prints users' text raw, newlines and all, so only a
 * terminator that no user can know says where a value ends.
 */
record Terminated(List<Field> fields, String terminator) {

    private static final SecureRandom RANDOM = new SecureRandom();

    /** With a terminator for one call. */
    static Terminated randomly(List<Field> fields) {
        return new Terminated(fields, "@" + HexFormat.of().toHexDigits(RANDOM.nextLong()) + "@");
    }

    /** For {@code -O}. */
    String format() {
        return fields.stream().map(field -> field.option() + ":" + terminator).collect(Collectors.joining(","));
    }

    List<Row> rows(String output) throws SchedulerException {
        List<Row> rows = new ArrayList<>();
        for (List<String> cells : split(output, terminator, fields.size())) {
            Map<Field, String> values = new EnumMap<>(Field.class);
            for (int i = 0; i < fields.size(); i++) {
                values.put(fields.get(i), cells.get(i));
            }
            rows.add(new Row(values));
        }
        return rows;
    }

    static List<List<String>> split(String output, String terminator, int columns) throws SchedulerException {
        List<List<String>> rows = new ArrayList<>();
        int at = 0;
        while (at < output.length()) {
            List<String> cells = new ArrayList<>();
            while (cells.size() < columns) {
                int end = output.indexOf(terminator, at);
                if (end < 0) {
                    throw cutShort(rows.size());
                }
                cells.add(output.substring(at, end));
                at = end + terminator.length();
            }
            if (!output.startsWith("\n", at++)) {
                throw cutShort(rows.size());
            }
            rows.add(cells);
        }
        return rows;
    }

    private static SchedulerException cutShort(int wholeRows) {
        return new SchedulerException("The listing is cut short or garbled in row " + (wholeRows + 1));
    }
}
