package io.corewarden.simulator.campus;

import io.corewarden.bus.state.Job;
import io.corewarden.bus.state.JobState;
import io.corewarden.bus.state.Request;
import io.corewarden.executor.scheduler.Listing;
import io.corewarden.executor.scheduler.SchedulerException;
import io.corewarden.simulator.SimulatedAgent;
import io.corewarden.simulator.Workload;
import io.corewarden.simulator.queue.SmallQueue;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;

/** The users and their jobs. Alice and Bob take whatever is free; the others keep a few jobs going, and go first. */
final class People {

    static final String CAROL = "carol";

    private static final List<String> HEAVY = List.of("alice", "bob");
    private static final List<String> FIELDS = List.of("chem", "astro", "bio", "cfd", "geo", "phys");
    private static final List<String> PROGRAMS =
            List.of("gmx_mpi", "gadget4", "bwa-mem2", "simpleFoam", "wrf.exe", "lmp");
    private static final String CLOUD_USER = "pipeline";
    private static final int USUAL_CPUS = 8;
    private static final Duration LONGEST = Duration.ofHours(3);

    /** {@code jobs} is how many they keep going at their busiest, which is once in {@code period}. */
    private record Regular(String name, String field, String program, double jobs, Duration period) {

        long wanted(Instant time) {
            return Math.round(
                    jobs * (0.55 + 0.45 * Math.sin(2 * Math.PI * time.getEpochSecond() / period.toSeconds())));
        }
    }

    private final SmallQueue queue;
    private final Random random;
    private final int slots;
    private final int cloudJobs;
    private final List<Regular> regulars = new ArrayList<>();
    private final Map<String, Task> tasks = new LinkedHashMap<>();

    People(Machines machines, SmallQueue queue, Random random) {
        this.queue = queue;
        this.random = random;
        this.slots = machines.cpusIn(Machines.BATCH) / USUAL_CPUS;
        this.cloudJobs = machines.cpusIn(Machines.CLOUD) / 3;
        int count = Math.min(36, 3 + machines.all().size() / 20);
        for (int n = 0; n < count; n++) {
            int field = n % FIELDS.size();
            regulars.add(new Regular(
                    FIELDS.get(field) + (1 + n / FIELDS.size()),
                    FIELDS.get(field),
                    PROGRAMS.get(field),
                    (0.2 + 1.4 * random.nextDouble()) * slots / (count + HEAVY.size()),
                    Duration.ofMinutes(120 + random.nextInt(360))));
        }
    }

    /** Fills the cluster, and adds the jobs that wait for something other than room. */
    void arrive(Instant now) {
        topUp(now);
        for (int n = 0; n < slots; n++) {
            submitHeavy();
        }
        dispatch();
        queue.listing().jobs().stream().filter(job -> job.run() == null).forEach(job -> queue.finish(job.id()));
        for (String obstacle : List.of("it depends on a job that has not ended", "it may not start before tomorrow")) {
            String id = submit(CAROL, "postprocess", 4, Duration.ofMinutes(5), Machines.BATCH);
            queue.describe(
                    id,
                    new Request(List.of(Machines.BATCH), 1, null, List.of(), List.of(), List.of(), obstacle),
                    List.of());
        }
    }

    /** Lets {@code elapsed} pass for the running jobs, and gives the listing once others have taken their place. */
    Listing work(Instant now, Duration elapsed) {
        Set<String> listed = new HashSet<>();
        for (Job job : queue.listing().jobs()) {
            Task task = Objects.requireNonNull(tasks.get(job.id()));
            task.started = job.run() != null;
            if (job.state() == JobState.RUNNING) {
                task.left = task.left.minus(elapsed);
            }
            if (task.left.isNegative()) {
                queue.finish(job.id());
            } else {
                listed.add(job.id());
            }
        }
        tasks.keySet().retainAll(listed);
        topUp(now);
        long backlog = tasks.values().stream()
                .filter(task -> !task.started && HEAVY.contains(task.user))
                .count();
        for (long n = backlog; n < 4 + slots / 16; n++) {
            submitHeavy();
        }
        dispatch();
        return queue.listing();
    }

    private void topUp(Instant now) {
        Map<String, Long> has =
                tasks.values().stream().collect(Collectors.groupingBy(task -> task.user, Collectors.counting()));
        for (Regular user : regulars) {
            // One at a time once they have some, or all who waited at once would borrow at once.
            long missing = user.wanted(now) - has.getOrDefault(user.name(), 0L);
            for (long n = 0; n < (has.isEmpty() ? missing : Math.min(missing, 2)); n++) {
                String id = submit(user.name(), user.program(), USUAL_CPUS, someLength(), Machines.BATCH);
                queue.file(id, null, user.field(), user.field() + "-grant");
                queue.expedite(id);
            }
        }
        for (long n = has.getOrDefault(CLOUD_USER, 0L); n < cloudJobs; n++) {
            submit(CLOUD_USER, "nextflow", 1, someLength(), Machines.CLOUD);
        }
    }

    private void submitHeavy() {
        boolean alice = random.nextInt(5) < 3;
        submit(HEAVY.get(alice ? 0 : 1), alice ? "vasp_std" : "orca", USUAL_CPUS, someLength(), Machines.BATCH);
    }

    /** A job too wide for the room that falls free, from somebody who has little running. */
    void submitStarved() {
        String user = random.nextInt(3) == 0 ? CAROL : "guest" + (1 + random.nextInt(4));
        String id =
                submit(user, "relax", 2 * USUAL_CPUS, Duration.ofSeconds(180 + random.nextInt(420)), Machines.BATCH);
        queue.describe(
                id,
                new Request(List.of(Machines.BATCH), 1, 16L << 30, List.of(), List.of(), List.of(), null),
                List.of());
    }

    /** The running jobs of the regulars that will last a while. */
    List<Task> settledTasks() {
        Set<String> names = regulars.stream().map(Regular::name).collect(Collectors.toSet());
        return tasks.values().stream()
                .filter(task -> task.started && names.contains(task.user) && task.left.toMinutes() > 10)
                .toList();
    }

    /** What runs on each node. */
    Map<String, List<SimulatedAgent.Tenant>> tenants(Listing listing, Instant now) {
        Map<String, List<SimulatedAgent.Tenant>> byNode = new HashMap<>();
        for (Job job : listing.jobs()) {
            if (job.run() != null) {
                Workload workload = Objects.requireNonNull(tasks.get(job.id())).at(now);
                byNode.computeIfAbsent(job.run().placements().get(0).node(), node -> new ArrayList<>())
                        .add(new SimulatedAgent.Tenant(
                                job.id(),
                                job.user(),
                                job.cpus(),
                                job.state() == JobState.RUNNING ? workload : workload.stopped()));
            }
        }
        return byNode;
    }

    private String submit(String user, String program, int cpus, Duration length, String queueName) {
        String id = queue.submit(user, program, cpus);
        queue.describe(id, new Request(List.of(queueName), 1, null, List.of(), List.of(), List.of(), null), List.of());
        queue.file(id, queueName, null, null);
        tasks.put(id, new Task(user, program, cpus, length, random));
        return id;
    }

    private Duration someLength() {
        return Duration.ofSeconds(300 + random.nextInt((int) LONGEST.toSeconds()));
    }

    private void dispatch() {
        try {
            queue.dispatch();
        } catch (SchedulerException e) {
            throw new IllegalStateException("an imaginary job always starts", e);
        }
    }
}
