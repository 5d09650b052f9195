package io.corewarden.executor.core;

import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Mode;
import io.corewarden.bus.decision.Outcome.Status;
import io.corewarden.executor.time.SteadyClock;
import java.time.Clock;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** The executor's own reasons not to act, whatever the engine says and before the scheduler is asked. */
record Rails(Set<Action> allowed, Supplier<Optional<String>> refusal, Clock clock) {

    Optional<Verdict> stop(Decision decision) {
        Action action = decision.action();
        if (decision.mode() != Mode.ENFORCE) {
            return Optional.of(new Verdict(Status.OBSERVED, "Observe mode: nothing was touched."));
        }
        if (action.undoes()) {
            return Optional.empty();
        }
        Instant expires = decision.expires();
        if (expires == null || clock.instant().isAfter(expires)) {
            return Optional.of(new Verdict(Status.EXPIRED, "It expired before it could be carried out."));
        }
        if (SteadyClock.wasSetBack(decision.time(), clock.instant())) {
            return Optional.of(new Verdict(
                    Status.EXPIRED,
                    "Its age is unknown, since it was made ahead of the executor's clock. Check the clocks."));
        }
        // Stopping a victim again is part of lending.
        Action needed = action == Action.SUSPEND && decision.loan() != null ? Action.LEND : action;
        return switch (action) {
            case UNKNOWN -> skip("This release does not know the action; upgrade the executor.");
            default ->
                allowed.contains(needed)
                        ? refusal.get().flatMap(why -> skip("The executor is not enforcing: " + why))
                        : skip(needed.label() + " is not among the executor's allowed actions.");
        };
    }

    private static Optional<Verdict> skip(String why) {
        return Optional.of(Verdict.skipped(why));
    }
}
