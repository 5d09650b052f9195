package io.corewarden.executor.gridengine;

import io.corewarden.bus.state.Hazard;
import io.corewarden.bus.state.Job;
import io.corewarden.bus.state.Request;
import io.corewarden.executor.gridengine.Details.Detail;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One job or array task with its rows, of which a parallel job has one for each queue instance. */
record ListedJob(JobId id, List<Row> rows) {

    /** An array may have 75,000 tasks waiting, and only the first can start next. */
    static final int WAITING_TASKS = 1_000;

    /** Once this many jobs are listed, each further array is listed by its next task alone. */
    private static final int MANY_JOBS = 100_000;

    private static final int MAX_WANTED_QUEUES = 10;

    static List<ListedJob> of(Qstat listing) {
        Map<JobId, ListedJob> jobs = new LinkedHashMap<>();
        for (Row row : listing.rows()) {
            Consumer<JobId> list = id -> jobs.computeIfAbsent(id, any -> new ListedJob(id, new ArrayList<>(1)))
                    .rows
                    .add(row);
            if (row.tasks().isEmpty()) {
                list.accept(new JobId(row.number(), 0));
            } else {
                row.ids().limit(jobs.size() < MANY_JOBS ? WAITING_TASKS : 1).forEach(list);
            }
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
        int placed = 0;
        for (Job.Placement placement : placements) {
            placed += placement.cpus();
        }
        String text = id.text();
        return new Job(
                text,
                row.name(),
                row.owner(),
                detail.map(Detail::uid).orElse(null),
                detail.map(Detail::group).orElse(null),
                detail.map(Detail::account).orElse(null),
                row.instance() == null ? wantedQueue() : row.place().queue(),
                row.state(),
                row.instance() == null ? row.slots() : Math.max(placed, row.grantedSlots()),
                detail.map(Detail::submitted).orElse(row.time()),
                row.instance() == null ? null : new Job.Run(row.run(), text, row.time(), placements));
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
        if (detail.filter(Detail::reserved).isPresent() || isInAny(timed)) {
            hazards.add(Hazard.WALL_CLOCK);
        }
        return toJob(detail).with(request, hazards);
    }

    private boolean isInAny(Set<Instance> instances) {
        for (Row row : rows) {
            if (row.instance() != null && instances.contains(row.place())) {
                return true;
            }
        }
        return false;
    }

    boolean spansHosts() {
        return placements().size() > 1;
    }

    /** With {@code -g t} each slot is a row, and there may be a MASTER row besides, which holds no slot. */
    private List<Job.Placement> placements() {
        if (rows.size() == 1 && row().role().isEmpty()) {
            return row().instance() == null
                    ? List.of()
                    : List.of(new Job.Placement(row().place().host(), row().slots()));
        }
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
        Set<String> names = new LinkedHashSet<>();
        for (String queue : row().queues()) {
            if (names.size() < MAX_WANTED_QUEUES && Resources.isPlain(queue)) {
                names.add(queue.split("@", 2)[0]);
            }
        }
        return String.join(",", names).intern();
    }
}
