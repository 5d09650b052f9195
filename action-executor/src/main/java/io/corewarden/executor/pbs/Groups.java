package io.corewarden.executor.pbs;

import io.corewarden.executor.command.Commands.Result;
import io.corewarden.executor.scheduler.SchedulerException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A job's group. PBS shows an operator none, but a job that names none runs in its owner's primary group. */
final class Groups {
    private static final Duration FRESH = Duration.ofHours(1);
    private static final Duration RETRY = Duration.ofMinutes(1);
    private static final int MAX_USERS = 100_000;
    private static final int USERS_PER_CALL = 50;
    private static final Pattern GROUP = Pattern.compile("\\w[\\w .@\\\\-]{0,127}");
    private static final Known NOTHING = new Known(null, Instant.MIN);

    private record Known(@Nullable String group, Instant until) {}

    private final Client client;
    private final Clock clock;
    private final Map<String, Known> byUser = new ConcurrentHashMap<>();
    private volatile Instant restUntil = Instant.MIN;

    Groups(Client client, Clock clock) {
        this.client = client;
        this.clock = clock;
    }

    /**
     * Asks for many owners at once, which {@code id} allows from coreutils 8.31. An answer that leaves one out does not
     * tell whom, so those owners are left for {@link #of} to ask singly.
     */
    void learn(List<PbsJob> jobs) {
        Set<String> owners = new LinkedHashSet<>();
        for (PbsJob job : jobs) {
            if (job.group() == null && !job.isOver()) {
                owners.add(job.user());
            }
        }
        List<String> due = owners.stream().filter(this::isDue).toList();
        for (int from = 0; from < due.size() - 1; from += USERS_PER_CALL) {
            List<String> users = due.subList(from, Math.min(due.size(), from + USERS_PER_CALL));
            try {
                List<String> groups = ask(users);
                for (int index = 0; index < groups.size(); index++) {
                    keep(users.get(index), groups.get(index), FRESH);
                }
            } catch (SchedulerException e) {
                // A slow directory service may still answer for one at a time.
                return;
            }
        }
    }

    @Nullable
    String of(PbsJob job) {
        if (job.group() != null) {
            return job.group();
        }
        String user = job.user();
        String group = byUser.getOrDefault(user, NOTHING).group();
        if (!isDue(user)) {
            return group;
        }
        try {
            List<String> answer = ask(List.of(user));
            Duration kept = answer.isEmpty() && group != null ? RETRY : FRESH;
            group = answer.isEmpty() ? group : answer.get(0);
            keep(user, group, kept);
        } catch (SchedulerException e) {
            // A directory service that hangs must not cost a poll one deadline for each user.
            restUntil = clock.instant().plus(RETRY);
        }
        return group;
    }

    private boolean isDue(String user) {
        Instant now = clock.instant();
        return !now.isBefore(byUser.getOrDefault(user, NOTHING).until()) && !now.isBefore(restUntil);
    }

    /** A group for each of them, in their order, or else none. */
    private List<String> ask(List<String> users) throws SchedulerException {
        Result id = client.runOther(
                Stream.concat(Stream.of("id", "-gn", "--"), users.stream()).toArray(String[]::new));
        List<String> groups = id.out().lines().map(String::strip).toList();
        return id.exitCode() == 0
                        && groups.size() == users.size()
                        && groups.stream().allMatch(GROUP.asMatchPredicate())
                ? groups
                : List.of();
    }

    private void keep(String user, @Nullable String group, Duration time) {
        if (byUser.size() >= MAX_USERS) {
            byUser.clear();
        }
        byUser.put(user, new Known(group, clock.instant().plus(time)));
    }
}
