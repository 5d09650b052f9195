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
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Works out, for one poll, what each queued job needs. Where a job may run is left to qselect, which knows the
 * site's access lists, host groups and complexes.
 */
final class Requests {

    /** So that one user's many kinds of job cannot use up a poll, or the others' turn. */
    private static final int QUESTIONS_PER_USER = 10;

    private static final int QUESTIONS_PER_POLL = 200;

    private final Answers answers;
    private final Resources resources;
    private final List<Quota> quotas;
    private final Instant now;
    private final List<Slots> queues;
    private final Map<String, Set<JobId>> startedByOwner = new HashMap<>();
    private final Map<String, Set<JobId>> startedByNumber = new HashMap<>();
    private final Map<String, Integer> questionsByOwner = new HashMap<>();
    private final Map<List<String>, List<Instance>> selections = new HashMap<>();
    private final Set<String> arraysSeen = new HashSet<>();
    private int questions;

    Requests(Answers answers, Resources resources, Qstat listing, List<Quota> quotas, Instant now) {
        this.answers = answers;
        this.resources = resources;
        this.quotas = quotas;
        this.now = now;
        this.queues = listing.queues();
        for (Row row : listing.rows()) {
            if (row.instance() != null) {
                List<JobId> ids = row.ids().limit(1).toList();
                startedByOwner
                        .computeIfAbsent(row.owner(), any -> new HashSet<>())
                        .addAll(ids);
                startedByNumber
                        .computeIfAbsent(row.number(), any -> new HashSet<>())
                        .addAll(ids);
            }
        }
    }

    /** To be asked in the listing's order, in which an array's next task comes first. */
    @Nullable
    Request of(Row job, Optional<Detail> detail) throws SchedulerException {
        if (job.state() != JobState.QUEUED) {
            return null;
        }
        Optional<String> obstacle = arraysSeen.add(job.number())
                ? obstacleTo(job, detail)
                : Optional.of("an earlier task of its array is waiting");
        if (obstacle.isPresent()) {
            return blocked(job, obstacle.get());
        }
        List<String> pes = environments(job.pe());
        if (!job.pe().isEmpty() && pes.isEmpty()) {
            return blocked(job, "no parallel environment matches the one it asks for");
        }
        List<String> question = question(job, pes);
        if (!answers.knows(question) && !mayAsk(job.owner())) {
            return blocked(job, "its owner has more kinds of waiting job than one poll examines");
        }
        List<Instance> places = places(question);
        if (places.isEmpty()) {
            return blocked(job, "no open queue offers its owner what it asks for");
        }
        for (Quota quota : quotas) {
            if (quota.binds(job.owner(), places) && !quota.hasRoomFor(job.slots())) {
                return blocked(job, "its owner is at the resource quota " + quota.rule());
            }
        }
        return request(job, places, fewestHosts(job, pes));
    }

    private Optional<String> obstacleTo(Row job, Optional<Detail> known) throws SchedulerException {
        if (known.isEmpty()) {
            return Optional.of("its details have not been read yet");
        }
        Detail detail = known.get();
        int jobLimit = number(answers.setting("maxujobs", "qconf", "-ssconf"));
        String obstacle = null;
        if (job.dependent()) {
            obstacle = "it waits for another job";
        } else if (detail.notBefore().isAfter(now)) {
            obstacle = "it may not start before " + detail.notBefore();
        } else if (detail.reserved()) {
            obstacle = "it belongs to an advance reservation";
        } else if (detail.taskLimit() > 0 && count(startedByNumber, job.number()) >= detail.taskLimit()) {
            obstacle = "its array runs as many tasks as its -tc allows";
        } else if (jobLimit > 0 && count(startedByOwner, job.owner()) >= jobLimit) {
            obstacle = "its owner runs as many jobs as maxujobs allows";
        } else if (!Resources.isPlain(job.requests())
                || !job.queues().stream().allMatch(Resources::isPlain)
                || !job.masterQueues().stream().allMatch(Resources::isPlain)) {
            obstacle = "its requests hold characters that cannot be handed back to Grid Engine";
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

    private List<Instance> places(List<String> question) throws SchedulerException {
        Set<String> selected = answers.to(question).lines().map(String::strip).collect(Collectors.toSet());
        return selections.computeIfAbsent(
                question,
                any -> queues.stream()
                        .filter(slots -> slots.takesJobs()
                                && slots.total() > 0
                                && selected.contains(slots.instance().text()))
                        .map(Slots::instance)
                        .toList());
    }

    /** Names the hosts that will do or those that will not, whichever are fewer. */
    private Request request(Row job, List<Instance> places, int nodes) {
        List<String> names =
                places.stream().map(Instance::queue).distinct().sorted().toList();
        Set<String> fit = places.stream().map(Instance::host).collect(Collectors.toSet());
        List<String> unfit = queues.stream()
                .map(Slots::instance)
                .filter(instance -> names.contains(instance.queue()) && !fit.contains(instance.host()))
                .map(Instance::host)
                .distinct()
                .sorted()
                .toList();
        boolean fewFit = fit.size() <= unfit.size();
        return new Request(
                names,
                nodes,
                resources.memoryBytes(job),
                List.of(),
                fewFit ? fit.stream().sorted().toList() : List.of(),
                fewFit ? List.of() : unfit,
                null);
    }

    private Request blocked(Row job, String obstacle) {
        return new Request(List.of(), 1, resources.memoryBytes(job), List.of(), List.of(), List.of(), obstacle);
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

    private static int count(Map<String, Set<JobId>> started, String key) {
        return started.getOrDefault(key, Set.of()).size();
    }

    private static int number(Optional<String> text) {
        return text.filter(digits -> digits.matches("\\d{1,9}"))
                .map(Integer::parseInt)
                .orElse(0);
    }
}
