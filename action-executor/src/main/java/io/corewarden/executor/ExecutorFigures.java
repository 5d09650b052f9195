package io.corewarden.executor;

import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Outcome;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the executor has done since it started, and what it holds now.
 *
 * @param results how many outcomes of each kind
 * @param suspendingSince when the oldest open suspension or loan began
 */
public record ExecutorFigures(
        Polls polls,
        Map<Result, Long> results,
        long deadLetters,
        int openLoans,
        @Nullable Instant suspendingSince) {

    /** A kind of outcome. */
    public record Result(Action action, Outcome.Status status) {}

    /** {@code last} is how long the latest took. */
    public record Polls(long good, long failed, Duration last) {
        static final Polls NONE = new Polls(0, 0, Duration.ZERO);

        Polls plus(boolean worked, Duration took) {
            return worked ? new Polls(good + 1, failed, took) : new Polls(good, failed + 1, took);
        }
    }

    public ExecutorFigures {
        results = Map.copyOf(results);
    }
}
