package io.corewarden.engine.view;

import io.corewarden.api.Hazard;
import io.corewarden.api.Job;
import java.time.Instant;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A listed job, behind the API's interface. What every tick asks of every job is copied here, with shared strings, so
 * that a pass over them all touches little memory.
 */
class JobView implements Job {

    /** There are only so many sets of them. */
    private static final Map<List<io.corewarden.bus.state.Hazard>, Set<Hazard>> HAZARDS = new ConcurrentHashMap<>();

    private final io.corewarden.bus.state.Job job;
    private final String user;
    private final @Nullable String group;
    private final State state;
    private final Set<Hazard> hazards;

    JobView(io.corewarden.bus.state.Job job) {
        this.job = job;
        this.user = job.user().intern();
        this.group = job.group() == null ? null : job.group().intern();
        this.hazards = job.hazards().isEmpty() ? Set.of() : HAZARDS.computeIfAbsent(job.hazards(), JobView::inTheApi);
        this.state = switch (job.state()) {
            case QUEUED -> State.QUEUED;
            case HELD -> State.HELD;
            case RUNNING -> State.RUNNING;
            case SUSPENDED -> State.SUSPENDED;
            case OTHER -> State.OTHER;
        };
    }

    @Override
    public String id() {
        return job.id();
    }

    @Override
    public String name() {
        return job.name();
    }

    @Override
    public String user() {
        return user;
    }

    @Override
    public Optional<String> group() {
        return Optional.ofNullable(group);
    }

    @Override
    public Optional<String> account() {
        return Optional.ofNullable(job.account());
    }

    @Override
    public String queue() {
        return job.queue();
    }

    @Override
    public State state() {
        return state;
    }

    @Override
    public int cpus() {
        return job.cpus();
    }

    @Override
    public Instant submitted() {
        return job.submitted();
    }

    @Override
    public Set<Hazard> hazards() {
        return hazards;
    }

    private static Set<Hazard> inTheApi(List<io.corewarden.bus.state.Hazard> listed) {
        Set<Hazard> hazards = EnumSet.noneOf(Hazard.class);
        listed.forEach(hazard -> hazards.add(Hazard.valueOf(hazard.name())));
        return Collections.unmodifiableSet(hazards);
    }

    io.corewarden.bus.state.Job listed() {
        return job;
    }
}
