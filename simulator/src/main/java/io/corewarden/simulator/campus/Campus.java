package io.corewarden.simulator.campus;

import io.corewarden.bus.Message;
import io.corewarden.bus.sample.Samples;
import io.corewarden.executor.scheduler.Listing;
import io.corewarden.simulator.SimulatedAgent;
import io.corewarden.simulator.queue.SmallQueue;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Random;

/**
 * A full cluster with all three stories going on in it. Its {@link #queue} is the scheduler and {@link #step} its
 * agents, so whatever real services decide about it has its effect. Use it from one thread, but for the queue.
 */
public final class Campus {

    public static final int MIN_NODES = 20;
    public static final int MAX_NODES = 2_000;

    private final RewoundClock clock;
    private final SmallQueue queue;
    private final Machines machines;
    private final People people;
    private final Mischief mischief;
    private Instant stepped;

    /** Equal sizes give equal clusters. */
    public Campus(int nodes, Clock wallClock) {
        if (nodes < MIN_NODES || nodes > MAX_NODES) {
            throw new IllegalArgumentException(
                    "a campus has " + MIN_NODES + " to " + MAX_NODES + " nodes, unlike " + nodes);
        }
        Random random = new Random(nodes);
        this.clock = new RewoundClock(wallClock);
        this.queue = new SmallQueue(clock, (job, change) -> {}, null);
        this.machines = new Machines(nodes, queue);
        this.people = new People(machines, queue, random);
        this.mischief = new Mischief(machines, people, random);
        this.stepped = clock.instant();
    }

    public SmallQueue queue() {
        return queue;
    }

    /** Lives through the last hours in a moment, and gives the usage and the shares that they left. Call it first. */
    public List<Message> warmUp() {
        Backstory backstory = new Backstory(clock, machines.all().size());
        Instant end = clock.instant().truncatedTo(ChronoUnit.MINUTES);
        Instant start = end.minus(Backstory.LENGTH);
        clock.stopAt(start);
        people.arrive(start);
        for (Instant time = start; !time.isAfter(end); time = time.plus(Backstory.STEP)) {
            clock.stopAt(time);
            Duration left = Duration.between(time, end);
            machines.ageTo(left);
            Listing listing = people.work(time, Backstory.STEP);
            backstory.record(listing, backstory.measures(left) ? samples(listing, Backstory.STEP) : List.of());
        }
        clock.release();
        stepped = end;
        return backstory.messages();
    }

    /** Moves on to the present, and gives each agent's sample of the {@code interval} that ends now. */
    public List<Message> step(Duration interval) {
        Instant now = clock.instant();
        mischief.stir(now);
        Listing listing = people.work(now, Duration.between(stepped, now));
        stepped = now;
        return samples(listing, interval);
    }

    private List<Message> samples(Listing listing, Duration interval) {
        Instant now = clock.instant();
        Map<String, List<SimulatedAgent.Tenant>> tenants = people.tenants(listing, now);
        return machines.all().stream()
                .flatMap(machine ->
                        machine.sample(now, interval, tenants.getOrDefault(machine.name, List.of())).stream())
                .map(Samples::message)
                .toList();
    }
}
