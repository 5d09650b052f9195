package io.corewarden.console.index;

import io.corewarden.bus.share.PoolShares;
import io.corewarden.console.ask.Period;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Holdings against guarantees, sampled twice: finely for the last hours, and coarsely for plots of weeks. */
public final class ShareIndex {
    private static final Duration LONGEST_FINE_PERIOD = Duration.ofHours(6);

    /** Whose share, and where. */
    public record Holder(String pool, String owner, boolean group) {
        private String key() {
            return Keys.of(pool, group ? "group" : "user", owner);
        }

        private static Holder of(String key) {
            List<String> parts = Keys.parts(key);
            return new Holder(parts.get(0), parts.get(2), parts.get(1).equals("group"));
        }
    }

    /** The more owners a pool has, the further apart its samples are, so that a plot of all of them stays quick. */
    private static final class Tier {
        final Tracks tracks;
        final Duration gapPerOwner;
        final Duration longestGap;
        final Map<String, Instant> due = new HashMap<>();

        Tier(Shelf shelf, String family, Duration bucket, Duration gapPerOwner, Duration longestGap) {
            this.tracks = new Tracks(shelf, family, bucket, stands(longestGap), "held", "guarantee", "suspended");
            this.gapPerOwner = gapPerOwner;
            this.longestGap = longestGap;
        }

        static Duration stands(Duration gap) {
            return gap.plus(PoolShares.LONGEST_GAP).plus(PoolShares.SHORTEST_GAP);
        }

        void add(PoolShares shares, Instant appended) {
            Instant next = due.getOrDefault(shares.pool(), Instant.EPOCH);
            // A clock that was set back must not silence the pool until it has caught up.
            if (shares.time().isBefore(next) && !shares.time().isBefore(next.minus(longestGap))) {
                return;
            }
            Duration wanted = gapPerOwner.multipliedBy(shares.owners().size());
            Duration gap = wanted.compareTo(longestGap) < 0 ? wanted : longestGap;
            due.values().removeIf(shares.time()::isAfter);
            due.put(shares.pool(), shares.time().plus(gap));
            for (PoolShares.Owner owner : shares.owners()) {
                tracks.add(
                        new Holder(shares.pool(), owner.name(), owner.group()).key(),
                        shares.time(),
                        stands(gap),
                        appended,
                        (double) owner.held(),
                        owner.guarantee(),
                        (double) owner.suspended());
            }
        }
    }

    private final Tier fine;
    private final Tier coarse;

    ShareIndex(Shelf shelf) {
        fine = new Tier(shelf, "h", Duration.ofHours(1), Duration.ofMillis(100), Duration.ofMinutes(1));
        coarse = new Tier(shelf, "w", Duration.ofDays(1), Duration.ofSeconds(10), Duration.ofHours(1));
    }

    void add(PoolShares shares, Instant appended) {
        fine.add(shares, appended);
        coarse.add(shares, appended);
    }

    /** Whoever was active in the period, with the most that they held. */
    public Map<Holder, Double> peaks(@Nullable String pool, Period period, Instant now) {
        Map<Holder, Double> peaks = new HashMap<>();
        tracks(period, now)
                .peaks(pool == null ? "" : Keys.of(pool), period)
                .forEach((key, peak) -> peaks.put(Holder.of(key), peak));
        return peaks;
    }

    public Track track(Holder holder, Period period, Instant now) {
        return tracks(period, now).track(holder.key(), period);
    }

    void dropBefore(Instant horizon) {
        fine.tracks.dropBefore(horizon);
        coarse.tracks.dropBefore(horizon);
    }

    private Tracks tracks(Period period, Instant now) {
        long seconds = Math.min(Axis.until(period), now.getEpochSecond()) - Axis.since(period);
        return (seconds <= LONGEST_FINE_PERIOD.plusMinutes(1).toSeconds() ? fine : coarse).tracks;
    }
}
