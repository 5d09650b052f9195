package io.corewarden.engine.view;

import io.corewarden.api.Hazard;
import io.corewarden.api.Job;
import java.time.Instant;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;

/** A listed job, behind the API's interface. */
class JobView implements Job {

    private final io.corewarden.bus.state.Job job;

    JobView(io.corewarden.bus.state.Job job) {
        this.job = job;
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
        return job.user();
    }

    @Override
    public Optional<String> group() {
        return Optional.ofNullable(job.group());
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
        return switch (job.state()) {
            case QUEUED -> State.QUEUED;
            case HELD -> State.HELD;
            case RUNNING -> State.RUNNING;
            case SUSPENDED -> State.SUSPENDED;
            case OTHER -> State.OTHER;
        };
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
        if (job.hazards().isEmpty()) {
            return Set.of();
        }
        Set<Hazard> hazards = EnumSet.noneOf(Hazard.class);
        job.hazards().forEach(hazard -> hazards.add(Hazard.valueOf(hazard.name())));
        return hazards;
    }

    io.corewarden.bus.state.Job listed() {
        return job;
    }
}
