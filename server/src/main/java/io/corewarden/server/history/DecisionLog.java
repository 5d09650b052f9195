package io.corewarden.server.history;

import io.corewarden.bus.BusAddress;
import io.corewarden.bus.Topic;
import io.corewarden.bus.UnreadableRecordException;
import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Outcome;
import io.corewarden.console.index.OutcomeIds;
import io.corewarden.server.bus.TopicReader;
import io.corewarden.server.bus.TopicReader.Entry;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * Reads decisions a page at a time, and for each page passes over the outcomes since its first decision. So memory
 * does not grow with the topics. Call {@link #readPast} first, and then {@link #pollNew} to follow.
 */
public final class DecisionLog implements AutoCloseable {

    /** The most decisions in a page. */
    public static final int MAX_HELD = 10_000;

    private static final Duration POLL = Duration.ofMillis(100);
    /** The two topics may be on brokers whose clocks differ. */
    private static final Duration CLOCK_SKEW = Duration.ofMinutes(5);

    /**
     * Which decisions to read.
     *
     * @param newest how many of the past ones, counted from the end; at most {@link #MAX_HELD}
     */
    public record Query(Instant since, Predicate<Decision> wanted, OptionalInt newest) {}

    private final TopicReader decisions;
    private final TopicReader outcomes;
    private final Query query;
    private final PassedOver passedOver;
    private final Map<String, Row> page = new LinkedHashMap<>();
    private final LiveJoin live = new LiveJoin(MAX_HELD);
    private Instant pageStart = Instant.EPOCH;
    private long shown;

    private DecisionLog(TopicReader decisions, TopicReader outcomes, Query query, Consumer<String> notes) {
        this.decisions = decisions;
        this.outcomes = outcomes;
        this.query = query;
        this.passedOver = new PassedOver(notes);
    }

    /** Records that cannot be read are passed over, and {@code notes} is told. */
    public static DecisionLog open(BusAddress bus, Query query, Consumer<String> notes) {
        TopicReader decisions = TopicReader.open(bus, Topic.DECISIONS);
        try {
            return new DecisionLog(decisions, TopicReader.open(bus, Topic.OUTCOMES), query, notes);
        } catch (RuntimeException e) {
            decisions.close();
            throw e;
        }
    }

    /** Hands over the decisions made until now, oldest first, and returns how many there were. */
    public long readPast(Consumer<List<Row>> pages) {
        // An outcome before this point has its decision among the past ones.
        outcomes.seekToEnd();
        decisions.seek(query.since());
        decisions.readToEnd(entry -> wantedRow(entry).ifPresent(row -> {
            if (page.isEmpty()) {
                pageStart = entry.appended();
            }
            page.putIfAbsent(row.id(), row);
            if (page.size() > query.newest().orElse(MAX_HELD)) {
                page.remove(page.keySet().iterator().next());
            } else if (query.newest().isEmpty() && page.size() == MAX_HELD) {
                finishPage(pages);
            }
        }));
        finishPage(pages);
        return shown;
    }

    /** Waits a moment, and returns the decisions that are new or whose outcome is. */
    public List<Row> pollNew() {
        decisions.poll(POLL).forEach(entry -> wantedRow(entry).ifPresent(row -> live.add(row, Instant.now())));
        outcomes.poll(POLL).forEach(entry -> outcome(entry).ifPresent(outcome -> live.add(outcome, Instant.now())));
        return live.takeDue(Instant.now());
    }

    private void finishPage(Consumer<List<Row>> pages) {
        if (page.isEmpty()) {
            return;
        }
        outcomes.seek(pageStart.minus(CLOCK_SKEW));
        outcomes.readToEnd(entry -> outcome(entry).ifPresent(this::attach));
        List<Row> rows = List.copyOf(page.values());
        page.clear();
        rows.forEach(live::remember);
        pages.accept(rows);
        shown += rows.size();
    }

    private void attach(Outcome outcome) {
        String id = OutcomeIds.decisionOf(outcome.decision());
        if (page.computeIfPresent(id, (same, row) -> row.with(outcome)) == null) {
            // Its decision may have been made since the past ones were read.
            live.keepForLater(outcome);
        }
    }

    private Optional<Row> wantedRow(Entry entry) {
        try {
            return Optional.of(Row.read(entry.message()))
                    .filter(row -> query.wanted().test(row.decision()));
        } catch (UnreadableRecordException e) {
            passedOver.note(entry, e);
            return Optional.empty();
        }
    }

    private Optional<Outcome> outcome(Entry entry) {
        try {
            return Optional.of(Outcome.read(entry.message()));
        } catch (UnreadableRecordException e) {
            passedOver.note(entry, e);
            return Optional.empty();
        }
    }

    @Override
    public void close() {
        try (outcomes) {
            decisions.close();
        }
    }
}
