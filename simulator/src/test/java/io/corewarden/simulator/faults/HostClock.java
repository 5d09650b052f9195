package io.corewarden.simulator.faults;

import io.corewarden.simulator.SimulatedCluster;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;

/** One machine's time of day, which a fault sets hours wrong and its end sets right. */
final class HostClock extends Clock {

    private static final long START = SimulatedCluster.START.toEpochMilli();

    private final World world;
    private final Fault fault;
    private final long ownError;
    private final long sharedError;
    private long error;
    private long lastSet = Long.MIN_VALUE;

    HostClock(World world, Fault fault, long sharedError) {
        this.world = world;
        this.fault = fault;
        this.ownError = someHours(world);
        this.sharedError = sharedError;
    }

    static long someHours(World world) {
        return Duration.ofHours(world.between(1, 9)).toMillis() * (world.chance(0.5) ? 1 : -1);
    }

    static Instant right(long trueMillis) {
        return Instant.ofEpochMilli(START + trueMillis);
    }

    void step() {
        long next = (world.weather.has(fault) ? ownError : 0)
                + (world.weather.has(Fault.HEAD_CLOCK_IS_WRONG) ? sharedError : 0);
        if (next != error) {
            error = next;
            lastSet = world.now();
            world.note("clock", fault + " by " + Duration.ofMillis(error).toHours() + " h");
        }
    }

    boolean wasSetSince(long trueMillis) {
        return lastSet >= trueMillis;
    }

    /** The true time at which this clock, as it is set now, showed that. */
    long trueTimeOf(Instant shown) {
        return shown.toEpochMilli() - START - error;
    }

    @Override
    public long millis() {
        return START + world.now() + error;
    }

    @Override
    public Instant instant() {
        return Instant.ofEpochMilli(millis());
    }

    @Override
    public ZoneId getZone() {
        return ZoneOffset.UTC;
    }

    @Override
    public Clock withZone(ZoneId zone) {
        throw new UnsupportedOperationException("a simulation runs in UTC");
    }
}
