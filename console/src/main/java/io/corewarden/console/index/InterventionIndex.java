package io.corewarden.console.index;

import io.corewarden.bus.json.Json;
import io.corewarden.console.answer.Intervention;
import io.corewarden.console.answer.Page;
import io.corewarden.console.ask.Paging;
import io.corewarden.console.ask.Period;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** What operators did. */
public final class InterventionIndex {
    private static final String ALL = Keys.of("v");

    private final Shelf shelf;
    private final Expiries ages;

    InterventionIndex(Shelf shelf) {
        this.shelf = shelf;
        this.ages = new Expiries(shelf, "xv");
    }

    void add(Intervention intervention, Instant appended, long offset) {
        String place = Keys.place(intervention.time(), offset);
        ages.add(appended, place);
        shelf.put(ALL + place, Json.bytes(intervention));
    }

    /** Newest first. */
    public Page<Intervention> find(Period period, Paging paging) {
        List<Intervention> found = new ArrayList<>();
        List<String> beyond = new ArrayList<>();
        shelf.scan(ALL + Keys.firstPlace(period, paging.cursor()), ALL + Keys.beyondLastPlace(period), (key, json) -> {
            if (found.size() < paging.limit()) {
                found.add(Keys.filed(json, Intervention.class));
            } else {
                beyond.add(key.substring(ALL.length()));
            }
            return beyond.isEmpty();
        });
        return new Page<>(found, null, beyond.isEmpty() ? null : beyond.get(0));
    }

    void dropBefore(Instant horizon) {
        ages.takeBefore(horizon, place -> shelf.delete(ALL + place));
    }
}
