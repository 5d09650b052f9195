package io.corewarden.executor.gridengine;

import io.corewarden.bus.state.Hazard;
import io.corewarden.bus.state.Job;
import io.corewarden.bus.state.Request;
import io.corewarden.executor.gridengine.Details.Detail;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One job or array task with its rows, of which a parallel job has one for each queue instance. */
record ListedJob(JobId id, List<Row> rows) {

    /** An array may have 75,000 tasks waiting, and only the first can start next. */
    static final int WAITING_TASKS = 1_000;

    /** Once this many jobs are listed, each further array is listed by its next task alone. */
    private static final int MANY_JOBS = 100_000;

    static List<ListedJob> of(Qstat listing) {
        Map<JobId, ListedJob> jobs = new LinkedHashMap<>();
        for (Row row : listing.rows()) {
            row.ids()
                    .limit(jobs.size() < MANY_JOBS ? WAITING_TASKS : 1)
                    .forEach(id -> jobs.computeIfAbsent(id, any -> new ListedJob(id, new ArrayList<>()))
                            .rows
                            .add(row));
        }
        return List.copyOf(jobs.values());
    }

    static ListedJob of(Qstat listing, JobId id) {
        return new ListedJob(
                id, listing.rows().stream().filter(row -> row.lists(id)).toList());
    }

    Row row() {
        return rows.get(0);
    }

    Job toJob(Optional<Detail> detail) {
        Row row = row();
        List<Job.Placement> placements = placements();
        int placed = placements.stream().mapToInt(Job.Placement::cpus).sum();
        return new Job(
                id.text(),
                row.name(),
                row.owner(),
                detail.map(Detail::uid).orElse(null),
                detail.map(Detail::group).orElse(null),
                detail.map(Detail::account).orElse(null),
                row.instance() == null ? wantedQueue() : row.place().queue(),
                row.state(),
                row.instance() == null ? row.slots() : Math.max(placed, row.grantedSlots()),
                detail.map(Detail::submitted).orElse(row.time()),
                row.instance() == null ? null : new Job.Run(row.run(), id.text(), row.time(), placements));
    }

    /** With what matters to a loan. */
    Job toJob(Optional<Detail> detail, @Nullable Request request, Resources resources, Set<Instance> timed) {
        List<Hazard> hazards = new ArrayList<>(resources.hazards(row()));
        if (spansHosts()) {
            // Grid Engine signals only the master task.
            hazards.addAll(List.of(Hazard.MULTI_NODE, Hazard.UNSTOPPABLE));
        }
        // The executor would refuse a victim that somebody holds.
        if (detail.isEmpty() || row().isHeldWhileRunning()) {
            hazards.add(Hazard.UNSTOPPABLE);
        }
        if (detail.filter(Detail::interactive).isPresent()) {
            hazards.add(Hazard.INTERACTIVE);
        }
        if (detail.filter(Detail::reserved).isPresent()
                || rows.stream().anyMatch(row -> row.instance() != null && timed.contains(row.place()))) {
            hazards.add(Hazard.WALL_CLOCK);
        }
        return toJob(detail).with(request, hazards);
    }

    boolean spansHosts() {
        return placements().size() > 1;
    }

    /** With {@code -g t} each slot is a row, and there may be a MASTER row besides, which holds no slot. */
    private List<Job.Placement> placements() {
        int granted = row().grantedSlots();
        long slaves = rows.stream().filter(row -> row.role().equals("SLAVE")).count();
        boolean masterIsExtra = slaves > 0 && (granted == 0 || slaves >= granted);
        Map<String, Integer> slots = new LinkedHashMap<>();
        for (Row row : rows) {
            if (row.instance() != null && !(masterIsExtra && row.role().equals("MASTER"))) {
                slots.merge(row.place().host(), slaves > 0 ? 1 : row.slots(), Integer::sum);
            }
        }
        return slots.entrySet().stream()
                .map(each -> new Job.Placement(each.getKey(), each.getValue()))
                .toList();
    }

    /** A waiting job is in no queue, but may have asked for some. */
    private String wantedQueue() {
        return String.join(
                ",",
                row().queues().stream()
                        .filter(Resources::isPlain)
                        .map(queue -> queue.replaceFirst("@.*", ""))
                        .distinct()
                        .limit(10)
                        .toList());
    }
}
