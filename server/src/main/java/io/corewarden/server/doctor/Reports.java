package io.corewarden.server.doctor;

import io.corewarden.bus.proto.NodeSample;
import java.time.Duration;
import java.time.Instant;

/** What one node's recent samples show of its agent. They hold no time of day, so a wrong one there is harmless. */
final class Reports {

    static final Duration LATE = Duration.ofSeconds(30);

    private static final long SILENT_MILLIS = 30_000;
    private static final int SILENT_INTERVALS = 3;
    private static final long SKEW_MILLIS = 10_000;

    /** A restart steps back once, and a repeated delivery once. */
    private static final int STEPS_BACK_OF_TWINS = 3;

    private final Instant first;
    private Instant last;
    private String bootId = "";
    private long sequence;
    private long intervalMillis;
    private long heldMillis;
    private long firstBootMillis;
    private long lastBootMillis;
    private int stepsBack;

    Reports(Instant first) {
        this.first = first;
        this.last = first;
    }

    void add(NodeSample sample, Instant appended) {
        // When the node booted, by the broker's clock. It stands still while the two clocks keep pace.
        lastBootMillis = appended.toEpochMilli() - sample.getHeldMillis() - sample.getUptimeMillis();
        boolean sameBoot = sample.getBootId().equals(bootId);
        if (!sameBoot) {
            firstBootMillis = lastBootMillis;
        }
        if (sequence > 0 && (!sameBoot || sample.getSequence() <= sequence)) {
            stepsBack++;
        }
        bootId = sample.getBootId();
        sequence = sample.getSequence();
        intervalMillis = sample.getElapsedMillis();
        heldMillis = sample.getHeldMillis();
        last = appended;
    }

    Duration span() {
        return Duration.between(first, last);
    }

    boolean isSilent(Instant now) {
        return Duration.between(last, now).toMillis() > Math.max(SILENT_MILLIS, SILENT_INTERVALS * intervalMillis);
    }

    boolean isLate() {
        return heldMillis > LATE.toMillis();
    }

    boolean isSkewed() {
        return Math.abs(lastBootMillis - firstBootMillis) > SKEW_MILLIS;
    }

    boolean hasTwin() {
        return stepsBack >= STEPS_BACK_OF_TWINS;
    }
}
