package io.corewarden.executor.pbs;

import io.corewarden.executor.command.Commands.Result;
import io.corewarden.executor.scheduler.SchedulerException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A job's group. PBS shows an operator none, but a job that names none runs in its owner's primary group. */
final class Groups {
    private static final Duration FRESH = Duration.ofHours(1);
    private static final Duration RETRY = Duration.ofMinutes(1);
    private static final int MAX_USERS = 100_000;

    private record Known(@Nullable String group, Instant until) {}

    private final Client client;
    private final Clock clock;
    private final Map<String, Known> byUser = new ConcurrentHashMap<>();
    private volatile Instant restUntil = Instant.MIN;

    Groups(Client client, Clock clock) {
        this.client = client;
        this.clock = clock;
    }

    @Nullable
    String of(PbsJob job) {
        if (job.group() != null) {
            return job.group();
        }
        Known known = byUser.getOrDefault(job.user(), new Known(null, Instant.MIN));
        Instant now = clock.instant();
        if (now.isBefore(known.until()) || now.isBefore(restUntil)) {
            return known.group();
        }
        try {
            Result id = client.runOther("id", "-gn", "--", job.user());
            String group = id.out().strip();
            known = id.exitCode() == 0 && group.matches("\\w[\\w .@\\\\-]{0,127}")
                    ? new Known(group, now.plus(FRESH))
                    : new Known(known.group(), now.plus(known.group() == null ? FRESH : RETRY));
        } catch (SchedulerException e) {
            // A directory service that hangs must not cost a poll one deadline for each user.
            restUntil = clock.instant().plus(RETRY);
        }
        if (byUser.size() >= MAX_USERS) {
            byUser.clear();
        }
        byUser.put(job.user(), known);
        return known.group();
    }
}
