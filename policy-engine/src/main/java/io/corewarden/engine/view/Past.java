package io.corewarden.engine.view;

import io.corewarden.bus.state.Capacity;
import io.corewarden.bus.state.Node;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One machine's row in the engine's state. It changes only when the machine does.
 *
 * @param listed its figures when it was last in touch
 * @param measured what its agent last told; null if none did
 * @param usual the most that it has believably advertised
 * @param fell since when it has advertised less than that
 */
public record Past(
        String node,
        boolean inTouch,
        Instant steadySince,
        Listed listed,
        @Nullable Measured measured,
        @Nullable Instant silentSince,
        @Nullable Listed usual,
        @Nullable Instant fell) {

    private static final Duration FALL_IS_NEWS = Duration.ofDays(7);

    /** A cloud's sizes are further apart than this, and one machine's figures from boot to boot are closer. */
    private static final double SAME_MEMORY = 0.1;

    /** The scheduler's figures. {@code threads} is 0 unless it measured them. */
    public record Listed(int cpus, int threads, long memoryBytes) {

        static Listed of(Node node, Capacity capacity) {
            int threads = capacity.shows(Capacity.Sign.TYPED_IN) ? 0 : capacity.threads();
            return new Listed(node.cpus(), threads, capacity.memoryBytes());
        }
    }

    /** The agent's counts of threads. */
    public record Measured(int present, int online, int allowed) {}

    static Past begin(Node node, Capacity capacity, Instant now) {
        return new Past(node.name(), false, now, Listed.of(node, capacity), null, null, null, null);
    }

    /** A node that an autoscaler has taken away may come back as any machine. */
    Past away(boolean elastic) {
        return elastic
                ? new Past(node, false, steadySince, listed, null, null, null, null)
                : new Past(node, false, steadySince, listed, measured, silentSince, usual, fell);
    }

    /** A permanent node that loses threads and nothing else, without going away, is still itself. */
    boolean isReplacedBy(Node listing, Capacity capacity, @Nullable Measured told) {
        if (measured != null && told != null) {
            return measured.present() != told.present();
        }
        Listed figures = Listed.of(listing, capacity);
        boolean otherThreads = listed.threads() > 0 && figures.threads() > 0 && figures.threads() != listed.threads();
        boolean otherMemory =
                Math.abs(figures.memoryBytes() - listed.memoryBytes()) > SAME_MEMORY * listed.memoryBytes();
        return otherThreads && (listing.elastic() || !inTouch || otherMemory);
    }

    Past seen(Node listing, Capacity capacity, @Nullable Measured told, Instant now) {
        Listed figures = Listed.of(listing, capacity);
        Measured known = told == null ? measured : told;
        boolean steady = inTouch
                && figures.cpus() == listed.cpus()
                && figures.threads() == listed.threads()
                && Objects.equals(known, measured);
        int threads = known == null ? figures.threads() : known.present();
        // Giving up CPUs that it never had is no fall.
        boolean believable = !capacity.shows(Capacity.Sign.TOO_FEW_CPUS) && (threads == 0 || figures.cpus() <= threads);
        Instant lowSince = fell == null ? now : fell;
        boolean fallen = believable
                && usual != null
                && figures.cpus() < usual.cpus()
                && now.isBefore(lowSince.plus(FALL_IS_NEWS));
        Listed fresh = believable ? figures : null;
        Instant quietSince = silentSince == null ? now : silentSince;
        return new Past(
                node,
                true,
                steady ? steadySince : now,
                figures,
                known,
                told == null && known != null ? quietSince : null,
                fallen ? usual : fresh,
                fallen ? lowSince : null);
    }
}
