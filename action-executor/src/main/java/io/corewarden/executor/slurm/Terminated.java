package io.corewarden.executor.slurm;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.corewarden.executor.scheduler.Listing;
import io.corewarden.executor.scheduler.SchedulerException;
import java.io.IOException;
import java.io.InputStream;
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

    private static final byte[] LINE_FEED = {'\n'};

    @FunctionalInterface
    interface RowReader {
        void read(Row row) throws SchedulerException;
    }

    private static final SecureRandom RANDOM = new SecureRandom();

    /** With a terminator for one call. */
    static Terminated randomly(List<Field> fields) {
        return new Terminated(fields, "@" + HexFormat.of().toHexDigits(RANDOM.nextLong()) + "@");
    }

    /** For {@code -O}. */
    String format() {
        return fields.stream().map(field -> field.option() + ":" + terminator).collect(Collectors.joining(","));
    }

    /** Hands over each row as soon as it is read, and gives their number. */
    int read(InputStream output, RowReader reader) throws IOException, SchedulerException {
        Cells cells = new Cells(output);
        byte[] end = terminator.getBytes(UTF_8);
        int rows = 0;
        for (; cells.hasMore(); rows++) {
            Listing.requireFew(rows + 1, "rows");
            Map<Field, String> values = new EnumMap<>(Field.class);
            for (Field field : fields) {
                String value = cells.upTo(end);
                if (value == null) {
                    throw cutShort(rows);
                }
                values.put(field, value);
            }
            if (!"".equals(cells.upTo(LINE_FEED))) {
                throw cutShort(rows);
            }
            reader.read(new Row(values));
        }
        return rows;
    }

    /** For a saved listing, whose columns are not known. */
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
