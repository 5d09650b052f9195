package io.corewarden.simulator.trace;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** How sacct's lines divide into cells: at a delimiter, or by the rule of dashes under the heading. */
final class SacctLayout {

    private static final Pattern DASHES = Pattern.compile("-+");
    private static final String DELIMITERS = "|\t;,";
    private static final char ALIGNED = ' ';

    private final char delimiter;
    private final List<String> names;
    private List<MatchResult> rule = List.of();

    SacctLayout(String heading) {
        delimiter = (char) DELIMITERS
                .chars()
                .filter(c -> heading.indexOf(c) >= 0)
                .findFirst()
                .orElse(ALIGNED);
        String lower = heading.toLowerCase(Locale.ROOT);
        names = delimiter == ALIGNED ? Arrays.asList(lower.strip().split(" +", -1)) : split(lower);
    }

    /** In lower case. */
    List<String> names() {
        return names;
    }

    /** Takes the columns' widths from the line, if it is the rule. */
    boolean takesAsRule(String line) {
        if (!line.chars().allMatch(c -> c == '-' || c == ' ')) {
            return false;
        }
        rule = DASHES.matcher(line).results().toList();
        return true;
    }

    List<String> cells(String line) throws UnusableRow {
        List<String> cells = delimiter == ALIGNED ? cut(line) : split(line);
        // sacct does not escape a delimiter in a job's name.
        int name = names.indexOf("jobname");
        if (name >= 0 && cells.size() > names.size()) {
            cells.subList(name, name + cells.size() - names.size()).clear();
        }
        if (cells.size() != names.size()) {
            throw UnusableRow.unreadable("it has " + cells.size() + " fields, and the heading " + names.size());
        }
        return cells;
    }

    private List<String> cut(String line) {
        if (rule.isEmpty()) {
            return new ArrayList<>(Arrays.asList(line.strip().split(" +", -1)));
        }
        // sacct pads by bytes, so a name beyond ASCII leaves the line short in characters.
        byte[] bytes = line.getBytes(UTF_8);
        List<String> cells = new ArrayList<>();
        for (MatchResult column : rule) {
            int from = Math.min(column.start(), bytes.length);
            int to = Math.min(column.end(), bytes.length);
            cells.add(new String(bytes, from, to - from, UTF_8).strip());
        }
        return cells;
    }

    /** Quotes come from a spreadsheet. sacct writes none, so between its bars they are a job name's own. */
    private List<String> split(String line) {
        List<String> cells = new ArrayList<>();
        StringBuilder cell = new StringBuilder();
        boolean quoted = false;
        for (int at = 0; at < line.length(); at++) {
            char c = line.charAt(at);
            if (c == '"') {
                quoted = !quoted && delimiter != '|';
            } else if (c == delimiter && !quoted) {
                cells.add(cell.toString().strip());
                cell.setLength(0);
            } else {
                cell.append(c);
            }
        }
        cells.add(cell.toString().strip());
        return cells;
    }
}
