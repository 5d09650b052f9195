package io.corewarden.server.history;

import io.corewarden.bus.decision.Outcome;
import io.corewarden.console.index.OutcomeIds;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Joins decisions and outcomes as they arrive, in either order. A decision is shown when its outcome comes, or without
 * one after a short wait, and again whenever its outcome changes. The oldest are forgotten first.
 */
final class LiveJoin {

    static final Duration WAIT_FOR_OUTCOME = Duration.ofSeconds(5);

    private final int capacity;
    private final Map<String, Row> rows = new LinkedHashMap<>();
    private final Map<String, Outcome> early = new LinkedHashMap<>();
    private final Map<String, Instant> showAt = new LinkedHashMap<>();

    LiveJoin(int capacity) {
        this.capacity = capacity;
    }

    /** Takes note of a row that has been shown already. */
    void remember(Row row) {
        rows.put(row.id(), row);
        trim(rows);
    }

    /** Holds an outcome whose decision may yet come. */
    void keepForLater(Outcome outcome) {
        early.put(outcome.decision(), outcome);
        trim(early);
    }

    void add(Row row, Instant now) {
        if (rows.putIfAbsent(row.id(), row) == null) {
            showAt.put(row.id(), now.plus(WAIT_FOR_OUTCOME));
            for (String id : List.of(row.id(), row.id() + OutcomeIds.ALERT, row.id() + OutcomeIds.END)) {
                Outcome outcome = early.remove(id);
                if (outcome != null) {
                    add(outcome, now);
                }
            }
        }
    }

    void add(Outcome outcome, Instant now) {
        Row row = rows.get(OutcomeIds.decisionOf(outcome.decision()));
        if (row == null) {
            keepForLater(outcome);
        } else if (!row.with(outcome).equals(row)) {
            rows.put(row.id(), row.with(outcome));
            showAt.put(row.id(), now);
        }
    }

    /** The rows to show now. One that is about to be forgotten waits no longer. */
    List<Row> takeDue(Instant now) {
        Map<String, Row> forgotten = trim(rows);
        List<Row> due = new ArrayList<>();
        for (Iterator<Map.Entry<String, Instant>> waiting = showAt.entrySet().iterator(); waiting.hasNext(); ) {
            Map.Entry<String, Instant> entry = waiting.next();
            Row row = entry.getValue().isAfter(now) ? null : rows.get(entry.getKey());
            row = row == null ? forgotten.get(entry.getKey()) : row;
            if (row != null) {
                due.add(row);
                waiting.remove();
            }
        }
        return due;
    }

    private <T> Map<String, T> trim(Map<String, T> map) {
        Map<String, T> removed = new LinkedHashMap<>();
        Iterator<Map.Entry<String, T>> oldest = map.entrySet().iterator();
        while (map.size() > capacity) {
            Map.Entry<String, T> entry = oldest.next();
            removed.put(entry.getKey(), entry.getValue());
            oldest.remove();
        }
        return removed;
    }
}
