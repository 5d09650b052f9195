package io.corewarden.engine.policies.fairshare;

import java.util.Set;
import java.util.stream.Collectors;

/** Why a pool has no plan for a borrower, as told of the host that came nearest. */
record Miss(Hindrance hindrance, String explanation) implements Planner.Answer {

    static Miss of(Hindrance nearest) {
        return new Miss(nearest, nearest.explanation);
    }

    static Miss protectedBy(Set<Protection> protections) {
        Hindrance nearest = Hindrance.VICTIMS_PROTECTED;
        return new Miss(
                nearest,
                protections.stream()
                        .map(protection -> protection.label)
                        .sorted()
                        .collect(Collectors.joining(", ", nearest.explanation + ": ", "")));
    }
}
