package io.corewarden.server.doctor;

import io.corewarden.bus.proto.NodeSample;
import java.time.Duration;
import java.time.Instant;

/**
 * What one node's recent samples show of its agent. A sample that was slow on its way looks like a clock that is
 * behind, so each clock is read from the quicker of two samples.
 */
final class Reports {

    static final Duration LATE = Duration.ofSeconds(30);
    static final Duration WRONG_TIME = Duration.ofSeconds(30);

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
    private int samplesOfBoot;
    private long firstBootMillis;
    private long lastBootMillis;
    private long previousBootMillis;
    private long aheadMillis;
    private long previousAheadMillis;
    private int stepsBack;

    Reports(Instant first) {
        this.first = first;
        this.last = first;
    }

    void add(NodeSample sample, Instant appended) {
        boolean sameBoot = sample.getBootId().equals(bootId);
        samplesOfBoot = sameBoot ? samplesOfBoot + 1 : 1;
        readClocks(sample, appended.toEpochMilli());
        if (sequence > 0 && (!sameBoot || sample.getSequence() <= sequence)) {
            stepsBack++;
        }
        bootId = sample.getBootId();
        sequence = sample.getSequence();
        intervalMillis = sample.getElapsedMillis();
        heldMillis = sample.getHeldMillis();
        last = appended;
    }

    private void readClocks(NodeSample sample, long appendedMillis) {
        previousBootMillis = lastBootMillis;
        // When the node booted, by the broker's clock. It stands still while the two clocks keep pace.
        lastBootMillis = appendedMillis - sample.getHeldMillis() - sample.getUptimeMillis();
        if (samplesOfBoot == 2) {
            firstBootMillis = Math.min(previousBootMillis, lastBootMillis);
        }
        previousAheadMillis = aheadMillis;
        aheadMillis = sample.getSentEpochMillis() > 0 ? sample.getSentEpochMillis() - appendedMillis : 0;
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
        return samplesOfBoot > 2
                && Math.abs(Math.min(previousBootMillis, lastBootMillis) - firstBootMillis) > SKEW_MILLIS;
    }

    /** How far its time of day is ahead of the broker's; zero if that is not known. */
    Duration ahead() {
        return Duration.ofMillis(samplesOfBoot < 2 ? 0 : Math.max(previousAheadMillis, aheadMillis));
    }

    boolean hasWrongTime() {
        return ahead().abs().compareTo(WRONG_TIME) > 0;
    }

    boolean hasTwin() {
        return stepsBack >= STEPS_BACK_OF_TWINS;
    }
}
