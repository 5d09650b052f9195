package io.corewarden.executor.gridengine;

import io.corewarden.bus.state.JobState;
import io.corewarden.bus.state.Request;
import io.corewarden.executor.gridengine.Details.Detail;
import io.corewarden.executor.scheduler.SchedulerException;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Works out, for one poll, what each queued job needs. Where a job may run is left to qselect, which knows the
 * site's access lists, host groups and complexes.
 */
final class Requests {

    /** So that one user's many kinds of job cannot use up a poll, or the others' turn. */
    private static final int QUESTIONS_PER_USER = 10;

    private static final int QUESTIONS_PER_POLL = 200;

    /** All that a request depends on, once nothing about the one job is in its way. */
    private record Kind(
            String owner,
            int slots,
            String pe,
            Map<String, String> requests,
            Map<String, String> defaults,
            List<String> queues,
            List<String> masterQueues) {}

    private record Blocked(int slots, Map<String, String> requests, Map<String, String> defaults, String obstacle) {}

    private final Answers answers;
    private final Resources resources;
    private final Map<String, List<Quota>> quotasByUser;
    private final Instant now;
    private final Qstat listing;
    private final Map<String, Integer> questionsByOwner = new HashMap<>();
    private final Set<String> arraysSeen = new HashSet<>();
    private int questions;

    // A queue of 100,000 jobs has few kinds, and each of these is dear to work out.
    private final Map<Kind, Request> byKind = new HashMap<>();
    private final Map<Blocked, Request> blocked = new HashMap<>();
    private final Map<String, Places> bySelection = new HashMap<>();
    private final Map<String, List<String>> environments = new HashMap<>();
    private @Nullable Integer jobLimit;
    private @Nullable Started started;

    /** How many jobs and tasks run for each owner, and how many tasks for each array. */
    private record Started(Map<String, Integer> byOwner, Map<String, Integer> byNumber) {}

    Requests(Answers answers, Resources resources, Qstat listing, List<Quota> quotas, Instant now) {
        this.answers = answers;
        this.resources = resources;
        this.quotasByUser = Quota.by("users", user -> user, quotas);
        this.now = now;
        this.listing = listing;
    }

    /** To be asked in the listing's order, in which an array's next task comes first. */
    @Nullable
    Request of(Row job, Optional<Detail> detail) throws SchedulerException {
        if (job.state() != JobState.QUEUED) {
            return null;
        }
        Optional<String> obstacle = job.tasks().isEmpty() || arraysSeen.add(job.number())
                ? obstacleTo(job, detail)
                : Optional.of("an earlier task of its array is waiting");
        if (obstacle.isPresent()) {
            return blocked(job, obstacle.get());
        }
        Kind kind = new Kind(
                job.owner(), job.slots(), job.pe(), job.requests(), job.defaults(), job.queues(), job.masterQueues());
        Request request = byKind.get(kind);
        if (request == null) {
            request = examine(job);
            byKind.put(kind, request);
        }
        return request;
    }

    private Request examine(Row job) throws SchedulerException {
        if (!Resources.isPlain(job.requests())
                || !job.queues().stream().allMatch(Resources::isPlain)
                || !job.masterQueues().stream().allMatch(Resources::isPlain)) {
            return blocked(job, "its requests hold characters that cannot be handed back to Grid Engine");
        }
        List<String> pes = environments.get(job.pe());
        if (pes == null) {
            pes = environments(job.pe());
            environments.put(job.pe(), pes);
        }
        if (!job.pe().isEmpty() && pes.isEmpty()) {
            return blocked(job, "no parallel environment matches the one it asks for");
        }
        List<String> question = question(job, pes);
        if (!answers.knows(question) && !mayAsk(job.owner())) {
            return blocked(job, "its owner has more kinds of waiting job than one poll examines");
        }
        Places places = bySelection.computeIfAbsent(answers.to(question), text -> Places.of(text, listing.queues()));
        if (places.instances().isEmpty()) {
            return blocked(job, "no open queue offers its owner what it asks for");
        }
        for (Quota quota : quotasByUser.getOrDefault(job.owner(), List.of())) {
            if (!quota.hasRoomFor(job.slots()) && quota.binds(job.owner(), places.instances())) {
                return blocked(job, "its owner is at the resource quota " + quota.rule());
            }
        }
        return new Request(
                places.queues(),
                fewestHosts(job, pes),
                resources.memoryBytes(job),
                List.of(),
                places.onlyHosts(),
                places.exceptHosts(),
                null);
    }

    private Optional<String> obstacleTo(Row job, Optional<Detail> known) throws SchedulerException {
        if (known.isEmpty()) {
            return Optional.of("its details have not been read yet");
        }
        Detail detail = known.get();
        if (jobLimit == null) {
            jobLimit = number(answers.setting("maxujobs", "qconf", "-ssconf"));
        }
        String obstacle = null;
        if (job.dependent()) {
            obstacle = "it waits for another job";
        } else if (detail.notBefore().isAfter(now)) {
            obstacle = "it may not start before " + detail.notBefore();
        } else if (detail.reserved()) {
            obstacle = "it belongs to an advance reservation";
        } else if (detail.taskLimit() > 0 && started().byNumber().getOrDefault(job.number(), 0) >= detail.taskLimit()) {
            obstacle = "its array runs as many tasks as its -tc allows";
        } else if (jobLimit > 0 && started().byOwner().getOrDefault(job.owner(), 0) >= jobLimit) {
            obstacle = "its owner runs as many jobs as maxujobs allows";
        }
        return Optional.ofNullable(obstacle);
    }

    private List<String> question(Row job, List<String> pes) {
        List<String> argv = new ArrayList<>(List.of("qselect", "-U", job.owner()));
        Map<String, String> totals = resources.totals(job);
        if (!totals.isEmpty()) {
            argv.addAll(List.of("-l", Resources.list(totals)));
        }
        // On one host the master's queue is the job's.
        List<String> wanted = job.masterQueues().isEmpty() ? job.queues() : job.masterQueues();
        if (!wanted.isEmpty()) {
            argv.addAll(List.of("-q", String.join(",", wanted)));
        }
        if (!pes.isEmpty()) {
            argv.addAll(List.of("-pe", String.join(",", pes)));
        }
        return argv;
    }

    private boolean mayAsk(String owner) {
        return questionsByOwner.merge(owner, 1, Integer::sum) <= QUESTIONS_PER_USER
                && ++questions <= QUESTIONS_PER_POLL;
    }

    private Request blocked(Row job, String why) {
        return blocked.computeIfAbsent(
                new Blocked(job.slots(), job.requests(), job.defaults(), why),
                like -> new Request(
                        List.of(), 1, resources.memoryBytes(job), List.of(), List.of(), List.of(), like.obstacle()));
    }

    /** qselect takes no pattern for these. */
    private List<String> environments(String pattern) throws SchedulerException {
        if (!pattern.matches("[\\w.*?+-]{1,200}")
                || pattern.replaceAll("[^*]", "").length() > 3) {
            return List.of();
        }
        return answers.to(List.of("qconf", "-spl"))
                .lines()
                .map(String::strip)
                .filter(name -> FileSystems.getDefault()
                        .getPathMatcher("glob:" + pattern)
                        .matches(Path.of(name)))
                .toList();
    }

    /** Only a fixed number of slots for each host keeps a job from fitting on one. */
    private int fewestHosts(Row job, List<String> pes) throws SchedulerException {
        int fewest = pes.isEmpty() ? 1 : Integer.MAX_VALUE;
        for (String pe : pes) {
            int perHost = number(answers.setting("allocation_rule", "qconf", "-sp", pe));
            fewest = Math.min(fewest, perHost == 0 ? 1 : (job.slots() + perHost - 1) / perHost);
        }
        return fewest;
    }

    private Started started() {
        if (started == null) {
            started = new Started(new HashMap<>(), new HashMap<>());
            Set<JobId> counted = new HashSet<>();
            for (Row row : listing.rows()) {
                long task = row.tasks().isEmpty() ? 0 : row.tasks().get(0).first();
                if (row.instance() != null && counted.add(new JobId(row.number(), task))) {
                    started.byOwner().merge(row.owner(), 1, Integer::sum);
                    started.byNumber().merge(row.number(), 1, Integer::sum);
                }
            }
        }
        return started;
    }

    private static int number(Optional<String> text) {
        return text.filter(digits -> digits.matches("\\d{1,9}"))
                .map(Integer::parseInt)
                .orElse(0);
    }
}
