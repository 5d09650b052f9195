package io.corewarden.console.answer;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A user who has jobs.
 *
 * @param runningCpus as the scheduler counts them, like {@code suspendedCpus} and {@code waitingCpus}
 * @param waitingSince when the oldest of their queued jobs was submitted
 * @param load of their running jobs; null if none was measured lately
 * @param shares those that their jobs count against: one in each pool where they are active
 */
public record UserSummary(
        String user,
        int running,
        int suspended,
        int waiting,
        long runningCpus,
        long suspendedCpus,
        long waitingCpus,
        @Nullable Instant waitingSince,
        @Nullable Load load,
        List<ShareSummary> shares,
        int findings) {}
