package io.corewarden.executor.slurm;

import io.corewarden.executor.scheduler.SchedulerException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The cells of a saved {@code -O} listing: padded to columns, or ended by a character or an {@code @word@}.
 *
 * @param forgeryProof whether the terminator is a word, which users' text is taken not to hold
 * @param problems one for each line that does not fit the header
 */
record SavedTable(List<String> titles, List<List<String>> rows, boolean forgeryProof, List<String> problems) {

    private static final Pattern FIRST_TITLE = Pattern.compile("[A-Z_]+(?:\\(A/I/O/T\\))?(@\\w+@|[|,;\\t ])");
    private static final String CUT_SHORT = "is cut short";
    private static final Pattern WORD = Pattern.compile("\\S+");

    /** The columns in which Slurm itself may print a bar, likeliest first. */
    private static final List<String> MAY_HOLD_SEPARATOR = List.of("FEATURES", "REASON");

    /** Throws an {@link IllegalArgumentException} with the cause if the text is no such table. */
    static SavedTable parse(String text) {
        String table = text.strip() + "\n";
        // An editor may drop the last line's end, so its lack alone proves nothing.
        boolean open = text.lastIndexOf('\n') < text.stripTrailing().length();
        String header = table.substring(0, table.indexOf('\n'));
        Matcher first = FIRST_TITLE.matcher(header);
        if (!first.lookingAt()) {
            throw new IllegalArgumentException("is neither JSON nor a table that begins with a header");
        }
        String separator = first.group(1);
        String body = table.substring(header.length() + 1);
        String lastLine = table.substring(table.lastIndexOf('\n', table.length() - 2) + 1, table.length() - 1);
        if (open && body.isEmpty()) {
            throw new IllegalArgumentException(CUT_SHORT);
        }
        if (separator.equals(" ")) {
            if (open && lastLine.length() <= header.stripTrailing().lastIndexOf(' ') + 1) {
                throw new IllegalArgumentException(CUT_SHORT);
            }
            return padded(header, body);
        }
        boolean terminated = header.endsWith(separator);
        List<String> titles = cells(header, separator, terminated);
        if (separator.length() > 1 && terminated) {
            try {
                return new SavedTable(titles, Terminated.split(body, separator, titles.size()), true, List.of());
            } catch (SchedulerException e) {
                throw new IllegalArgumentException("is cut short or garbled", e);
            }
        }
        if (open
                && ((terminated && !lastLine.endsWith(separator))
                        || cells(lastLine, separator, terminated).size() < titles.size())) {
            throw new IllegalArgumentException(CUT_SHORT);
        }
        return separated(titles, body, separator, terminated);
    }

    private static SavedTable padded(String header, String body) {
        List<MatchResult> columns = WORD.matcher(header).results().toList();
        List<List<String>> rows = new ArrayList<>();
        body.lines().filter(line -> !line.isBlank()).forEach(line -> {
            List<String> cells = new ArrayList<>();
            for (int i = 0; i < columns.size(); i++) {
                int end = Math.min(
                        line.length(),
                        i + 1 < columns.size() ? columns.get(i + 1).start() : line.length());
                cells.add(line.substring(Math.min(columns.get(i).start(), end), end)
                        .strip());
            }
            rows.add(cells);
        });
        return new SavedTable(columns.stream().map(MatchResult::group).toList(), rows, false, List.of());
    }

    private static SavedTable separated(List<String> titles, String body, String separator, boolean terminated) {
        int elastic = MAY_HOLD_SEPARATOR.stream()
                .mapToInt(titles::indexOf)
                .filter(i -> i >= 0)
                .findFirst()
                .orElse(-1);
        List<List<String>> rows = new ArrayList<>();
        List<String> problems = new ArrayList<>();
        for (String line : body.lines().filter(line -> !line.isBlank()).toList()) {
            List<String> cells = cells(line, separator, terminated);
            int surplus = cells.size() - titles.size();
            if (surplus > 0 && elastic >= 0 && separator.equals("|")) {
                List<String> pieces = cells.subList(elastic, elastic + surplus + 1);
                String whole = String.join(separator, pieces);
                pieces.clear();
                cells.add(elastic, whole);
            }
            if (cells.size() == titles.size()) {
                rows.add(cells);
            } else {
                problems.add("Row " + (rows.size() + problems.size() + 1) + " is left out: it has " + cells.size()
                        + " of " + titles.size() + " fields.");
            }
        }
        return new SavedTable(titles, rows, false, problems);
    }

    private static List<String> cells(String line, String separator, boolean terminated) {
        String inner =
                terminated && line.endsWith(separator) ? line.substring(0, line.length() - separator.length()) : line;
        List<String> cells = new ArrayList<>(List.of(inner.split(Pattern.quote(separator), -1)));
        cells.replaceAll(String::strip);
        return cells;
    }
}
