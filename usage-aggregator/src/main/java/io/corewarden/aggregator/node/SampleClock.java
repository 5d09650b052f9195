package io.corewarden.aggregator.node;

import io.corewarden.bus.proto.NodeSample;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Where a node's last sample lay on the broker's clock. The node's own wall clock is never consulted.
 *
 * <p>A sample ended no later than the broker's stamp less the time the agent held it, and any delay on the
 * way only adds to that. So the earlier of that and what the node's monotonic clock predicts is the truth.
 *
 * @param millis how much of the sample was new; less than its length if it overlapped the one before
 */
public record SampleClock(String bootId, long uptimeMillis, long endMillis, long millis) {

    /** How far the two clocks may run apart: one part in this many. */
    private static final int DRIFT = 100;

    /** No delivery takes this long, so a larger gap means that one of the clocks jumped. */
    static final long JUMP_MILLIS = 60_000;

    /** Further back than any agent resends: the machine was restored from a snapshot. */
    private static final long REWIND_MILLIS = 3_600_000;

    /** Places the next sample; empty if it is a repeat. */
    static Optional<SampleClock> place(@Nullable SampleClock last, NodeSample sample, long brokerMillis) {
        long latestEnd = brokerMillis - sample.getHeldMillis();
        long advance = last == null ? 0 : sample.getUptimeMillis() - last.uptimeMillis();
        if (last == null || !last.bootId().equals(sample.getBootId()) || advance < -REWIND_MILLIS) {
            return Optional.of(at(sample, latestEnd, sample.getElapsedMillis()));
        }
        if (advance <= 0) {
            return Optional.empty();
        }
        long predictedEnd = last.endMillis() + advance + advance / DRIFT;
        long end = hasJumped(latestEnd, predictedEnd) ? latestEnd : Math.min(latestEnd, predictedEnd);
        // Consecutive samples may overlap by the rounding of their clock, and that must cost no usage.
        boolean overlaps = advance < sample.getElapsedMillis() - sample.getElapsedMillis() / DRIFT - 10;
        return Optional.of(at(sample, end, overlaps ? advance : sample.getElapsedMillis()));
    }

    private static boolean hasJumped(long latestEnd, long predictedEnd) {
        return latestEnd - predictedEnd > JUMP_MILLIS;
    }

    private static SampleClock at(NodeSample sample, long endMillis, long millis) {
        return new SampleClock(sample.getBootId(), sample.getUptimeMillis(), endMillis, millis);
    }

    long startMillis() {
        return endMillis - millis;
    }
}
