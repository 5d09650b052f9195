package io.corewarden.simulator.faults;

import io.corewarden.bus.proto.NodeSample;
import io.corewarden.bus.sample.Samples;
import io.corewarden.simulator.SimulatedAgent;
import io.corewarden.simulator.SimulatedAgent.Tenant;
import io.corewarden.simulator.Workload;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** One machine's life, and the way of its samples to the broker. They may be lost, wait or come again, but keep their order. */
final class Agent {

    private static final int KEPT = 4;

    private record Taken(NodeSample sample, long time) {}

    private record Sent(Taken taken, long left, long arrives, boolean repeat) {}

    private final World world;
    private final Host host;
    private final SimulatedAgent meter;
    private final Deque<Taken> buffer = new ArrayDeque<>();
    private final Deque<Sent> underWay = new ArrayDeque<>();
    private final Deque<Taken> latest = new ArrayDeque<>();

    /** How fast its monotonic clock runs. */
    private final double pace;

    private int boots;
    private long uptime = Duration.ofMinutes(30).toMillis();
    private long clockError;
    private long silentUntil;
    private long cutOffUntil;
    private long goneUntil;
    private long strayUntil;
    private Tenant stray;

    Agent(World world, Host host) {
        this.world = world;
        this.host = host;
        this.meter = new SimulatedAgent(host.name, Host.CPUS, 1, Host.MEMORY_BYTES);
        this.pace = world.between(995, 1005) / 1000.0;
    }

    void step(long elapsed) {
        if (host.vanished) {
            host.vanished = world.now() < goneUntil;
        } else {
            sample(Math.round(elapsed * pace));
            suffer();
        }
        if (!world.weather.has(Fault.BUS_IS_AWAY) && world.now() >= cutOffUntil) {
            send();
        }
        while (!underWay.isEmpty() && underWay.peek().arrives() <= world.now()) {
            arrive(underWay.remove());
        }
    }

    void runStray(String job, int cpus) {
        stray = new Tenant(job, "mallory", 0, Workload.ranks(cpus));
        strayUntil = world.now() + world.between(30_000, 180_000);
    }

    void calmDown() {
        silentUntil = 0;
        cutOffUntil = 0;
        goneUntil = 0;
        strayUntil = 0;
    }

    private void sample(long elapsed) {
        List<Tenant> tenants = new ArrayList<>();
        for (TrueJob job : world.cluster.jobs) {
            if (job.isOn(host) && !job.ending) {
                boolean going = job.isRunning() || job.woken;
                tenants.add(new Tenant(job.id, job.user, job.cpus, going ? job.workload : job.workload.stopped()));
                job.run.lastGreedy = going && job.isGreedy() ? world.now() : job.run.lastGreedy;
            }
        }
        if (world.now() < strayUntil) {
            tenants.add(stray);
        }
        uptime += elapsed;
        if (world.now() >= silentUntil) {
            NodeSample sample =
                    meter.sample(HostClock.right(world.now()), Duration.ofMillis(elapsed), tenants).toBuilder()
                            .setBootId("boot-" + boots)
                            .setUptimeMillis(uptime)
                            .build();
            buffer.add(new Taken(sample, world.now()));
        }
    }

    private void suffer() {
        Weather weather = world.weather;
        if (weather.strikes(Fault.NODE_IS_SILENT, host.name)) {
            silentUntil = world.now() + world.downtime();
        }
        if (weather.strikes(Fault.NODE_IS_CUT_OFF, host.name)) {
            cutOffUntil = world.now() + world.between(10_000, 180_000);
        }
        if (weather.strikes(Fault.NODE_CLOCK_IS_WRONG, host.name)) {
            clockError = HostClock.someHours(world);
        }
        if (weather.strikes(Fault.NODE_SHRINKS, host.name)) {
            host.advertised = world.between(2, 3);
        }
        if (weather.strikes(Fault.NODE_REBOOTS, host.name)) {
            reboot();
        }
        if (weather.strikes(Fault.NODE_VANISHES, host.name)) {
            reboot();
            host.vanished = true;
            host.fenced = false;
            host.loans.clear();
            goneUntil = world.now() + world.between(30_000, 600_000);
        }
    }

    private void reboot() {
        boots++;
        uptime = 20_000;
        buffer.clear();
        latest.clear();
        world.cluster.lose(host);
    }

    private void send() {
        long now = world.now();
        if (!latest.isEmpty() && world.weather.strikes(Fault.SAMPLES_COME_AGAIN, host.name)) {
            latest.forEach(taken -> underWay.add(new Sent(taken, now, now, true)));
        }
        while (!buffer.isEmpty()) {
            Taken taken = buffer.remove();
            long delay = world.weather.strikes(Fault.SAMPLE_IS_DELAYED, host.name) ? world.between(1, 20_000) : 0;
            underWay.add(new Sent(taken, now, now + delay, false));
            latest.add(taken);
            if (latest.size() > KEPT) {
                latest.remove();
            }
        }
    }

    private void arrive(Sent sent) {
        Taken taken = sent.taken();
        world.broker.write(Samples.message(taken.sample().toBuilder()
                .setHeldMillis((int) (sent.left() - taken.time()))
                .setSentEpochMillis(HostClock.right(sent.left()).toEpochMilli() + clockError)
                .build()));
        if (!sent.repeat()) {
            world.usage.reachedTheBroker(taken.sample(), taken.time());
        }
    }
}
