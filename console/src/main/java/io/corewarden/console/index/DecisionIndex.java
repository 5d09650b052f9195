package io.corewarden.console.index;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Outcome;
import io.corewarden.bus.json.Json;
import io.corewarden.console.answer.DecisionSummary;
import io.corewarden.console.answer.Page;
import io.corewarden.console.answer.Result;
import io.corewarden.console.ask.DecisionQuery;
import io.corewarden.console.ask.Paging;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Decisions and their outcomes, which may come in either order. */
public final class DecisionIndex {
    /** A page gives up after this many leaps over decisions that a filter turns down, or this many bytes. */
    private static final int MAX_LEAPS = 500;

    private static final int MAX_PAGE_BYTES = 4 << 20;
    private static final int MAX_LOOSE = 100;
    private static final String ALL = Keys.of("d");

    private final Shelf shelf;
    private final Expiries decisionAges;
    private final Expiries outcomeAges;

    DecisionIndex(Shelf shelf) {
        this.shelf = shelf;
        decisionAges = new Expiries(shelf, "xd");
        outcomeAges = new Expiries(shelf, "xo");
    }

    void add(Decision decision, Instant appended, long offset) {
        // The engine repeats a decision after an outage.
        if (placeOf(decision.id()) != null) {
            return;
        }
        String place = Keys.place(decision.time(), offset);
        decisionAges.add(appended, decision.id());
        shelf.put(ALL + place, Json.bytes(decision));
        Facets.of(decision).forEach(list -> shelf.put(list + place, Keys.NOTHING));
        shelf.put(Facets.of(resultOf(decision.id())) + place, Keys.NOTHING);
        // Last, so that a filing which a crash cut short is done again.
        shelf.put(Keys.of("i", decision.id()), place.getBytes(UTF_8));
    }

    void add(Outcome outcome, Instant appended) {
        Outcome known = outcome(outcome.decision());
        // What was done stays done, even if a repeat of the decision is then skipped or expires.
        if (known != null && known.status() == Outcome.Status.APPLIED) {
            return;
        }
        String id = OutcomeIds.decisionOf(outcome.decision());
        String place = placeOf(id);
        if (place != null) {
            boolean ends = outcome.decision().endsWith(OutcomeIds.END);
            Result after = Result.of(
                    outcome.decision().equals(id) ? outcome : outcome(id),
                    ends ? outcome : outcome(id + OutcomeIds.END));
            shelf.delete(Facets.of(resultOf(id)) + place);
            shelf.put(Facets.of(after) + place, Keys.NOTHING);
        }
        if (OutcomeIds.isLoose(outcome.decision()) && outcome.subject().job() != null) {
            shelf.put(Keys.of("l", outcome.subject().job(), outcome.decision()), Keys.NOTHING);
        }
        outcomeAges.add(appended, outcome.decision());
        shelf.put(Keys.of("o", outcome.decision()), Json.bytes(outcome));
    }

    public Optional<DecisionSummary> get(String id) {
        return Optional.ofNullable(placeOf(id))
                .map(place -> shelf.get(ALL + place))
                .map(this::summary);
    }

    /** Newest first. */
    public Page<DecisionSummary> find(DecisionQuery query, Paging paging) {
        List<String> lists = Facets.of(query);
        Search search = new Search(lists.isEmpty() ? ALL : lists.remove(0), lists, paging.limit());
        search.run(Keys.firstPlace(query.period(), paging.cursor()), Keys.beyondLastPlace(query.period()));
        return new Page<>(search.found, null, search.next);
    }

    /** Outcomes about the job that answer no decision. */
    public List<Outcome> looseOutcomes(String job) {
        List<Outcome> found = new ArrayList<>();
        String list = Keys.of("l", job);
        shelf.scan(list, Keys.after(list), (key, nothing) -> {
            String id = Keys.lastPart(key);
            if (placeOf(OutcomeIds.decisionOf(id)) == null) {
                Optional.ofNullable(outcome(id)).ifPresent(found::add);
            }
            return found.size() < MAX_LOOSE;
        });
        return found;
    }

    void dropDecisionsBefore(Instant horizon) {
        decisionAges.takeBefore(horizon, id -> {
            String place = placeOf(id);
            byte[] json = place == null ? null : shelf.get(ALL + place);
            if (json != null) {
                Facets.of(Keys.filed(json, Decision.class)).forEach(list -> shelf.delete(list + place));
                shelf.delete(Facets.of(resultOf(id)) + place);
                shelf.delete(ALL + place);
            }
            shelf.delete(Keys.of("i", id));
        });
    }

    /** An outcome stays for as long as its decision does, or that would read as pending. */
    void dropOutcomesBefore(Instant horizon) {
        outcomeAges.takeBefore(horizon, id -> {
            Outcome outcome = outcome(id);
            if (placeOf(OutcomeIds.decisionOf(id)) != null) {
                outcomeAges.add(horizon, id);
            } else if (outcome != null) {
                shelf.delete(Keys.of("l", String.valueOf(outcome.subject().job()), id));
                shelf.delete(Keys.of("o", id));
            }
        });
    }

    private DecisionSummary summary(byte[] json) {
        Decision decision = Keys.filed(json, Decision.class);
        String id = decision.id();
        return DecisionSummary.of(decision, outcome(id), outcome(id + OutcomeIds.ALERT), outcome(id + OutcomeIds.END));
    }

    private Result resultOf(String id) {
        return Result.of(outcome(id), outcome(id + OutcomeIds.END));
    }

    private @Nullable String placeOf(String id) {
        byte[] place = shelf.get(Keys.of("i", id));
        return place == null ? null : new String(place, UTF_8);
    }

    private @Nullable Outcome outcome(String id) {
        byte[] json = shelf.get(Keys.of("o", id));
        return json == null ? null : Keys.filed(json, Outcome.class);
    }

    /** Walks one list. At a decision that another list lacks, it leaps to the next one that that list has. */
    private final class Search implements Shelf.Visitor {
        final String walked;
        final List<String> others;
        final int limit;
        final List<DecisionSummary> found = new ArrayList<>();

        /** Where the walk stopped; null at the end of the list. */
        @Nullable
        String next;

        /** The list that lacks the decision there, if that is why it stopped. */
        @Nullable
        String lacking;

        int bytes;

        Search(String walked, List<String> others, int limit) {
            this.walked = walked;
            this.others = others;
            this.limit = limit;
        }

        void run(String first, String beyond) {
            next = first;
            for (int leaps = 0; next != null && leaps < MAX_LEAPS; leaps++) {
                String from = next;
                next = null;
                lacking = null;
                shelf.scan(walked + from, walked + beyond, this);
                if (lacking == null) {
                    return;
                }
                leap(lacking, beyond);
            }
        }

        private void leap(String list, String beyond) {
            String from = list + next;
            next = null;
            shelf.scan(from, list + beyond, (key, nothing) -> {
                next = key.substring(list.length());
                return false;
            });
        }

        @Override
        public boolean visit(String key, byte[] value) {
            String place = key.substring(walked.length());
            lacking = others.stream()
                    .filter(list -> shelf.get(list + place) == null)
                    .findFirst()
                    .orElse(null);
            if (lacking != null || found.size() == limit || bytes > MAX_PAGE_BYTES) {
                next = place;
                return false;
            }
            byte[] json = walked.equals(ALL) ? value : shelf.get(ALL + place);
            if (json != null) {
                found.add(summary(json));
                bytes += json.length;
            }
            return true;
        }
    }
}
