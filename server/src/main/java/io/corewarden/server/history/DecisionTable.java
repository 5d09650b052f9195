package io.corewarden.server.history;

import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Outcome;
import io.corewarden.bus.text.Text;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lays rows out in columns. The heading comes once, and a column widens when a later row needs it to. */
public final class DecisionTable {

    private static final List<String> HEADING =
            List.of("TIME", "POLICY", "ACTION", "MODE", "JOB", "USER", "NODE", "OUTCOME", "REASON");
    private static final int MAX_CELL = 40;
    private static final int MAX_SENTENCE = 400;

    private final DateTimeFormatter clock;
    /** Room for the usual words from the start, so that a table which is followed seldom shifts. */
    private final int[] widths = {0, 7, 9, 7, 6, 8, 6, 8};

    private boolean headed;

    public DecisionTable(ZoneId zone) {
        clock = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss").withZone(zone);
    }

    public List<String> lines(List<Row> rows) {
        List<List<String>> table = new ArrayList<>();
        if (!headed && !rows.isEmpty()) {
            headed = true;
            table.add(HEADING);
        }
        rows.forEach(row -> table.add(cells(row)));
        for (List<String> cells : table) {
            for (int column = 0; column < widths.length; column++) {
                widths[column] = Math.max(widths[column], width(cells.get(column)));
            }
        }
        return table.stream().map(this::line).toList();
    }

    private String line(List<String> cells) {
        StringBuilder line = new StringBuilder();
        for (int column = 0; column < widths.length; column++) {
            line.append(cells.get(column)).append(" ".repeat(widths[column] - width(cells.get(column)) + 2));
        }
        return line.append(cells.get(widths.length)).toString();
    }

    private List<String> cells(Row row) {
        Decision decision = row.decision();
        boolean ended =
                row.end().filter(end -> end.status() == Outcome.Status.APPLIED).isPresent();
        String whyNot = row.outcome()
                .filter(outcome ->
                        outcome.status() != Outcome.Status.APPLIED && outcome.status() != Outcome.Status.OBSERVED)
                .map(outcome -> " [" + Text.printable(outcome.detail(), MAX_SENTENCE) + "]")
                .orElse("");
        return List.of(
                time(decision.time()),
                cell(decision.policy()),
                decision.action().label(),
                decision.mode().label(),
                cell(decision.subject().job()),
                cell(decision.subject().user()),
                cell(decision.subject().node()),
                ended
                        ? "ended"
                        : row.outcome().map(outcome -> outcome.status().label()).orElse("pending"),
                Text.printable(decision.reason(), MAX_SENTENCE) + whyNot);
    }

    private String time(Instant time) {
        try {
            return clock.format(time);
        } catch (DateTimeException beyondTheCalendar) {
            return time.toString();
        }
    }

    private static String cell(@Nullable String text) {
        return text == null ? "-" : Text.printable(text, MAX_CELL);
    }

    private static int width(String cell) {
        return cell.codePointCount(0, cell.length());
    }
}
