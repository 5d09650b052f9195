package io.corewarden.engine.policies.fairshare;

import java.util.HashMap;
import java.util.Map;

/** The searches that found nothing since the last loan. Many owners ask for the same, and a search reads every host. */
final class Misses {

    private record Known(Miss miss, long memoryBytes) {}

    private final Map<Planner.Question, Known> known = new HashMap<>();

    Planner.Answer orPlan(Planner planner) {
        Planner.Question question = planner.question();
        long memoryBytes = planner.memoryBytes().orElse(0);
        Known before = known.get(question);
        // Only a search that got as far as free memory can end otherwise for a borrower that needs less.
        if (before != null
                && (before.miss().hindrance() != Hindrance.MEMORY_SHORT || memoryBytes >= before.memoryBytes())) {
            return before.miss();
        }
        Planner.Answer answer = planner.plan();
        if (answer instanceof Miss miss) {
            known.put(question, new Known(miss, memoryBytes));
        }
        return answer;
    }

    void forget() {
        known.clear();
    }
}
