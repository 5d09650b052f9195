package io.corewarden.executor.pbs;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Whether a run limit keeps a job from starting. The scheduler's comment cannot tell: on a full cluster it speaks only
 * of nodes.
 */
final class Limits {
    private static final String SERVER = "";

    /** What running jobs hold of a resource in a queue, by user, group or project. */
    private record Account(String queue, char kind, String resource) {}

    private final Map<String, List<Limit>> byQueue = new HashMap<>();
    private final Map<Account, Map<String, Long>> held = new HashMap<>();
    private final List<PbsJob> running;
    private final Function<PbsJob, @Nullable String> groups;

    Limits(Rules rules, List<PbsJob> jobs, Function<PbsJob, @Nullable String> groups) {
        byQueue.put(SERVER, Limit.of(rules.server()));
        rules.queues().forEach((name, queue) -> byQueue.put(name, Limit.of(queue)));
        this.running = jobs.stream()
                .filter(job -> job.start() != null && job.letter() == 'R')
                .toList();
        this.groups = groups;
    }

    static boolean existFor(String queue, Rules rules) {
        Stanza own = rules.queues().get(queue);
        return !Limit.of(rules.server()).isEmpty()
                || (own != null && !Limit.of(own).isEmpty());
    }

    Optional<String> whyBarred(PbsJob job) {
        return whyBarred(job, SERVER).or(() -> whyBarred(job, job.queue()));
    }

    private Optional<String> whyBarred(PbsJob job, String queue) {
        List<Limit> limits = byQueue.getOrDefault(queue, List.of());
        for (Limit limit : limits) {
            String entity = entityOf(job, limit.kind());
            if (entity == null) {
                return Optional.of(name(limit, queue) + " may apply to it, and its group is not known");
            }
            if (!appliesTo(entity, limit, limits)) {
                continue;
            }
            if (!Wants.isKept(limit.resource())) {
                return Optional.of(name(limit, queue) + " applies to it, which Corewarden does not follow");
            }
            if (!allows(limit, job, queue, entity)) {
                return Optional.of(name(limit, queue) + " does not let it start");
            }
        }
        return Optional.empty();
    }

    private static String name(Limit limit, String queue) {
        return limit.attribute() + (queue.equals(SERVER) ? " of the server" : " of the queue " + queue);
    }

    private boolean allows(Limit limit, PbsJob job, String queue, String entity) {
        if (!Values.isAmount(limit.most())) {
            String asked = job.wants().jobWide().get(limit.resource());
            return asked == null || List.of(limit.most().split(",", -1)).contains(asked);
        }
        long asked = amount(job, limit.resource());
        long inUse = held.computeIfAbsent(new Account(queue, limit.kind(), limit.resource()), this::sum)
                .getOrDefault(entity, 0L);
        return asked == 0 || inUse + asked <= Values.bytes(limit.attribute(), limit.most());
    }

    private static boolean appliesTo(String entity, Limit limit, List<Limit> all) {
        return limit.entity().equals(entity)
                || (limit.entity().equals(Limit.ANYBODY)
                        && all.stream()
                                .noneMatch(other -> other.attribute().equals(limit.attribute())
                                        && other.kind() == limit.kind()
                                        && other.entity().equals(entity)));
    }

    private Map<String, Long> sum(Account account) {
        Map<String, Long> sums = new HashMap<>();
        for (PbsJob job : running) {
            if (account.queue().equals(SERVER) || account.queue().equals(job.queue())) {
                sums.merge(
                        Objects.requireNonNullElse(entityOf(job, account.kind()), ""),
                        amount(job, account.resource()),
                        (sum, more) -> Math.min(sum + more, Long.MAX_VALUE / 2));
            }
        }
        return sums;
    }

    private @Nullable String entityOf(PbsJob job, char kind) {
        return switch (kind) {
            case 'u' -> job.user();
            case 'g' -> groups.apply(job);
            case 'p' -> job.project();
            default -> "";
        };
    }

    private static long amount(PbsJob job, String resource) {
        if (resource.isEmpty() || resource.equals("ncpus")) {
            return resource.isEmpty() ? 1 : job.cpus();
        }
        String value = job.wants().jobWide().getOrDefault(resource, "0");
        return Values.isAmount(value) ? Values.bytes(resource, value) : 0;
    }
}
