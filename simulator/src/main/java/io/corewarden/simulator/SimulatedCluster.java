package io.corewarden.simulator;

import io.corewarden.bus.Message;
import io.corewarden.bus.Topic;
import io.corewarden.bus.UnreadableRecordException;
import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Outcome;
import io.corewarden.bus.engine.Refusal;
import io.corewarden.bus.json.Json;
import io.corewarden.bus.sample.Samples;
import io.corewarden.bus.state.Job;
import io.corewarden.bus.state.JobState;
import io.corewarden.engine.settings.EngineSettings;
import io.corewarden.engine.settings.SettingsFile;
import io.corewarden.executor.scheduler.RefusedException;
import io.corewarden.executor.scheduler.SchedulerException;
import io.corewarden.simulator.SimulatedAgent.Tenant;
import io.corewarden.simulator.queue.Runner;
import io.corewarden.simulator.queue.SmallQueue;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Imaginary nodes and jobs under the real services, a second at a time. */
public final class SimulatedCluster {

    public static final Instant START = Instant.parse("2026-01-05T09:00:00Z");

    private static final Duration SECOND = Duration.ofSeconds(1);

    private final FakeClock clock;
    private final Duration sampleInterval;
    private final Records records = new Records();
    private final SmallQueue queue;
    private final List<SimulatedAgent> agents = new ArrayList<>();
    private final Set<String> silent = new HashSet<>();
    private final Map<String, Workload> workloads = new HashMap<>();
    private final Map<String, Tenant> strays = new HashMap<>();
    private final Services services;
    private EngineSettings settings;

    /** Takes the engine's sections of a {@code corewarden.yaml}. */
    public SimulatedCluster(String yaml) {
        this(read(yaml));
    }

    public SimulatedCluster(EngineSettings settings) {
        this(settings, Setup.DEFAULTS);
    }

    public SimulatedCluster(EngineSettings settings, Setup setup) {
        this.settings = Guarding.patient(settings);
        this.clock = new FakeClock(setup.start());
        this.sampleInterval = setup.sampleInterval();
        this.queue = new SmallQueue(clock, records, null);
        this.services = new Services(clock, queue, () -> this.settings, setup);
    }

    public void reload(String yaml) {
        settings = Guarding.patient(read(yaml));
    }

    /** The engine's sections of a {@code corewarden.yaml}, for the policies on the class path. */
    public static EngineSettings read(String yaml) {
        SettingsFile file = SettingsFile.parse("corewarden.yaml", yaml);
        EngineSettings read = EngineSettings.read(file.root());
        file.rejectUnknownKeys();
        return read;
    }

    /** A node that advertises its cores, and has 16 GiB of memory. */
    public SimulatedCluster withNode(String name, int cores, int threadsPerCore) {
        return withNode(name, cores, threadsPerCore, SimulatedAgent.MEMORY_BYTES);
    }

    public SimulatedCluster withNode(String name, int cores, int threadsPerCore, long memoryBytes) {
        queue.addNode(name, cores);
        agents.add(new SimulatedAgent(name, cores, threadsPerCore, memoryBytes));
        return this;
    }

    /** Gives the job's id. */
    public String submit(String user, int cpus, Workload workload) {
        return submit(user, workload.program(), cpus, workload);
    }

    public String submit(String user, String name, int cpus, Workload workload) {
        String id = queue.submit(user, name, cpus);
        workloads.put(id, workload);
        return id;
    }

    public void change(String job, Workload workload) {
        workloads.put(job, workload);
    }

    /** Sets a suspended job's processes going behind the scheduler's back, until it is suspended again. */
    public void wake(String job) {
        records.woken.add(job);
    }

    /** Runs something on a node outside every job. */
    public void runStray(String node, String user, Workload workload) {
        strays.put(node, new Tenant("", user, 0, workload));
    }

    /** While silent, a node's samples are lost. */
    public void setSilent(String node, boolean isSilent) {
        if (isSilent) {
            silent.add(node);
        } else {
            silent.remove(node);
        }
    }

    /** While true, the scheduler refuses to write into jobs' output. */
    public void refuseNotices(boolean refusing) {
        records.refusingNotices = refusing;
    }

    public void advance(Duration length) {
        for (long second = 0; second < length.toSeconds(); second++) {
            try {
                queue.dispatch();
            } catch (SchedulerException e) {
                throw new IllegalStateException("an imaginary job always starts", e);
            }
            clock.advance(SECOND);
            if (clock.instant().getEpochSecond() % sampleInterval.toSeconds() == 0) {
                agents.stream().filter(agent -> !silent.contains(agent.node())).forEach(this::sample);
            }
            services.tick();
        }
    }

    private void sample(SimulatedAgent agent) {
        List<Tenant> tenants = new ArrayList<>();
        for (Job job : queue.listing().jobs()) {
            Workload workload = workloads.get(job.id());
            if (workload != null
                    && job.run() != null
                    && job.run().placements().get(0).node().equals(agent.node())) {
                boolean going = job.state() == JobState.RUNNING || records.woken.contains(job.id());
                tenants.add(new Tenant(job.id(), job.user(), job.cpus(), going ? workload : workload.stopped()));
            }
        }
        if (strays.containsKey(agent.node())) {
            tenants.add(strays.get(agent.node()));
        }
        services.publish(Samples.message(agent.sample(clock.instant(), sampleInterval, tenants)));
    }

    public Instant now() {
        return clock.instant();
    }

    public SmallQueue queue() {
        return queue;
    }

    public Services services() {
        return services;
    }

    public boolean isRunning(String id) {
        return queue.listing().jobs().stream().anyMatch(job -> job.id().equals(id) && job.state() == JobState.RUNNING);
    }

    /** What the scheduler has done to a job since it first started. */
    public List<Runner.Change> changesTo(String job) {
        return records.changes.getOrDefault(job, List.of()).stream().skip(1).toList();
    }

    /** The lines written into a job's output. */
    public List<String> outputOf(String job) {
        return List.copyOf(records.output.getOrDefault(job, List.of()));
    }

    public List<Decision> decisions() {
        return published(Topic.DECISIONS, Decision.class);
    }

    public List<Outcome> outcomes() {
        return published(Topic.OUTCOMES, Outcome.class);
    }

    public List<Refusal> refusals() {
        return published(Services::isRefusal, Refusal.class);
    }

    public <T> List<T> published(Topic topic, Class<T> type) {
        return published(message -> message.topic() == topic, type);
    }

    private <T> List<T> published(Predicate<Message> wanted, Class<T> type) {
        List<T> found = new ArrayList<>();
        for (Message message : services.log()) {
            try {
                if (wanted.test(message) && message.value() != null) {
                    found.add(Json.read(message, type));
                }
            } catch (UnreadableRecordException e) {
                throw new IllegalArgumentException(message.topic() + " does not hold " + type.getSimpleName(), e);
            }
        }
        return found;
    }

    /** Imaginary jobs need nothing done to them, so this only keeps the record. */
    private static final class Records implements Runner {
        final Map<String, List<Change>> changes = new HashMap<>();
        final Map<String, List<String>> output = new HashMap<>();
        final Set<String> woken = new HashSet<>();
        boolean refusingNotices;

        @Override
        public void change(Job job, Change change) {
            woken.remove(job.id());
            changes.computeIfAbsent(job.id(), id -> new ArrayList<>()).add(change);
        }

        @Override
        public void tell(Job job, String text) throws RefusedException {
            if (refusingNotices) {
                throw new RefusedException("not permitted to write to the job's output");
            }
            output.computeIfAbsent(job.id(), id -> new ArrayList<>()).add(text);
        }
    }
}
