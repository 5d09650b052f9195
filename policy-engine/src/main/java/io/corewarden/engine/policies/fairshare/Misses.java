package io.corewarden.engine.policies.fairshare;

import io.corewarden.engine.policies.fairshare.Planner.Appetite;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

/**
 * The searches that found nothing since the last loan. A search reads every host, and many owners ask for the same but
 * for their memory.
 */
final class Misses {

    /** @param bookable on the host that came nearest */
    private record Known(Miss miss, Appetite tried, long bookable) {

        /** Whether a search for a borrower with another appetite is sure to end alike. */
        boolean holdsFor(Appetite other) {
            boolean barredAsOften = other.toBook() >= tried.toBook();
            boolean comesAsNear = other.toBook() <= bookable;
            return switch (miss.hindrance()) {
                case NOBODY_OVER, VICTIMS_PROTECTED, WOULD_IDLE, SUSPENSION_FAILS -> true;
                case MEMORY_BOOKED -> barredAsOften;
                case MEMORY_UNKNOWN -> barredAsOften && comesAsNear;
                case MEMORY_SHORT -> barredAsOften && comesAsNear && isAtLeast(other.expected(), tried.expected());
                case HAS_ROOM -> comesAsNear;
            };
        }

        /** What a newcomer is expected to use depends on the host, so it compares only with another's. */
        private static boolean isAtLeast(OptionalLong bytes, OptionalLong least) {
            return bytes.isPresent() == least.isPresent() && bytes.orElse(0) >= least.orElse(0);
        }
    }

    private final Map<Planner.Question, List<Known>> byQuestion = new HashMap<>();

    Planner.Answer orPlan(Planner planner) {
        List<Known> earlier = byQuestion.computeIfAbsent(planner.question(), question -> new ArrayList<>());
        for (Known known : earlier) {
            if (known.holdsFor(planner.appetite())) {
                return known.miss();
            }
        }
        Planner.Answer answer = planner.plan();
        if (answer instanceof Miss miss) {
            earlier.add(new Known(miss, planner.appetite(), planner.bookableWhereNearest()));
        }
        return answer;
    }

    void forget() {
        byQuestion.clear();
    }
}
