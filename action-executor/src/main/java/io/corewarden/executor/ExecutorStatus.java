package io.corewarden.executor;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How the executor is doing, for health checks.
 *
 * @param lastGoodPoll when it began; null before the first
 * @param pollFailure why the last poll failed
 * @param busFailure why the last write to the bus failed
 * @param fault why the last step failed inside the executor, as when the journal's disk is full
 * @param refusal why it only undoes
 * @param backlog decisions whose outcome the bus has not taken
 * @param suspensions jobs that it holds suspended
 * @param alerts jobs that should have been resumed and could not be
 * @param problems what the last good poll could not read or publish
 */
public record ExecutorStatus(
        @Nullable Instant lastGoodPoll,
        @Nullable String pollFailure,
        @Nullable String busFailure,
        @Nullable String fault,
        @Nullable String refusal,
        int backlog,
        int suspensions,
        List<String> alerts,
        List<String> problems) {

    /** Whether it sees the scheduler, reaches the bus and can write its journal. */
    public boolean ready() {
        return lastGoodPoll != null && pollFailure == null && busFailure == null && fault == null;
    }
}
