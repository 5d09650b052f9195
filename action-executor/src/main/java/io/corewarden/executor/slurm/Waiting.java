package io.corewarden.executor.slurm;

import io.corewarden.bus.state.Job;
import io.corewarden.bus.state.Request;
import io.corewarden.executor.scheduler.SchedulerException;
import io.corewarden.executor.scheduler.Shelf;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Completes the requests of jobs that seem only to lack room, with what their rows do not tell. */
record Waiting(Client client, Configuration configuration) {

    private static final int MAX_EXCLUDED = 1000;

    /** An array, its lowest range with the step, any more ranges, and the throttle. */
    private static final Pattern TASKS =
            Pattern.compile("(\\d+)_\\[(\\d{1,9})(?:-(\\d{1,9})(?::(\\d{1,9}))?)?(?:,([^%]+?))?(%\\d+)?]?");

    private record Asked(Request request, String excluded) {}

    /**
     * The same jobs, but an array that could start gives its lowest task a place of its own, so that it can borrow.
     *
     * @param rows those of the jobs, in their order
     */
    List<Job> complete(List<Job> jobs, List<SlurmJob> rows) throws SchedulerException {
        if (jobs.stream().allMatch(job -> job.request() == null || job.request().obstacle() != null)) {
            return jobs;
        }
        Map<String, String> excluded = client.excludedNodes();
        Map<Asked, Request> known = new HashMap<>();
        Shelf shelf = new Shelf();
        boolean inTurn = configuration.isStrictlyFirstInFirstOut();
        boolean booksMemory = configuration.booksMemory();
        List<Job> completed = new ArrayList<>();
        for (int index = 0; index < jobs.size(); index++) {
            Job job = jobs.get(index);
            Request request = job.request();
            if (request == null || request.obstacle() != null) {
                completed.add(job);
            } else {
                Request whole = known.computeIfAbsent(
                        new Asked(request, excluded.getOrDefault(rows.get(index).rawId(), "")),
                        asked -> shelf.share(complete(request, asked.excluded(), inTurn, booksMemory)));
                shelf.requireRoom();
                completed.addAll(split(job, whole));
            }
        }
        return completed;
    }

    private static Request complete(Request request, String excluded, boolean inTurn, boolean booksMemory) {
        if (inTurn) {
            return Needs.blocked("with sched/builtin and priority/basic, Slurm starts no job out of turn; use"
                    + " sched/backfill or priority/multifactor");
        }
        if (request.memoryBytes() == null && booksMemory) {
            return Needs.blocked("it states no memory, so Slurm books all of a node's for it");
        }
        List<String> except;
        try {
            except = Hostlist.expand(excluded);
        } catch (IllegalArgumentException e) {
            return Needs.blocked("the nodes that it excludes cannot be read");
        }
        return except.size() > MAX_EXCLUDED
                ? Needs.blocked("it excludes more than " + MAX_EXCLUDED + " nodes")
                : new Request(
                        request.queues(),
                        request.nodes(),
                        request.memoryBytes(),
                        request.features(),
                        request.onlyNodes(),
                        except,
                        null);
    }

    private static List<Job> split(Job job, Request request) {
        if (request.obstacle() != null || SlurmJob.isOneJob(job.id())) {
            return List.of(as(job.id(), job, request));
        }
        Matcher tasks = TASKS.matcher(job.id());
        if (!tasks.matches()) {
            return List.of(as(job.id(), job, Needs.blocked("its task ids cannot be read")));
        }
        Job lowest = as(tasks.group(1) + "_" + tasks.group(2), job, request);
        String rest = afterTheLowest(tasks);
        if (rest.isEmpty()) {
            return List.of(lowest);
        }
        String others = tasks.group(1) + "_[" + rest + (tasks.group(6) == null ? "" : tasks.group(6)) + "]";
        return List.of(lowest, as(others, job, Needs.blocked("task " + lowest.id() + " goes first")));
    }

    private static String afterTheLowest(Matcher tasks) {
        List<String> ranges = new ArrayList<>();
        if (tasks.group(3) != null) {
            int step = tasks.group(4) == null ? 1 : Integer.parseInt(tasks.group(4));
            int next = Integer.parseInt(tasks.group(2)) + step;
            int last = Integer.parseInt(tasks.group(3));
            if (next <= last) {
                ranges.add(next == last ? "" + next : next + "-" + last + (step == 1 ? "" : ":" + step));
            }
        }
        if (tasks.group(5) != null) {
            ranges.add(tasks.group(5));
        }
        return String.join(",", ranges);
    }

    private static Job as(String id, Job job, Request request) {
        return new Job(
                id,
                job.name(),
                job.user(),
                job.uid(),
                job.group(),
                job.account(),
                job.queue(),
                job.state(),
                job.cpus(),
                job.submitted(),
                null,
                request,
                job.hazards());
    }
}
