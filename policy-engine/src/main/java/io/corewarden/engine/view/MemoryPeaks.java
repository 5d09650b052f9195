package io.corewarden.engine.view;

import io.corewarden.bus.usage.NodeUsage;
import io.corewarden.engine.state.Table;
import java.time.Duration;
import java.time.Instant;
import java.util.OptionalLong;

/** The most memory that one run of each user has held on a node, in this week and the last. */
public final class MemoryPeaks {

    /** One user's peaks; weeks count from 1970. */
    public record Peak(long week, long bytes, long bytesWeekBefore) {}

    private static final long WEEK_SECONDS = Duration.ofDays(7).toSeconds();

    /** Peaks are rounded up to this, so that a job that grows slowly does not cause a write in every window. */
    private static final long STEP_BYTES = 16 << 20;

    private final Table<Peak> peaks;

    public MemoryPeaks(Table<Peak> peaks) {
        this.peaks = peaks;
    }

    public void learn(NodeUsage usage) {
        long week = weekOf(usage.end());
        for (NodeUsage.Run run : usage.runs()) {
            if (run.memoryBytes() <= 0) {
                continue;
            }
            long bytes = (run.memoryBytes() + STEP_BYTES - 1) / STEP_BYTES * STEP_BYTES;
            Peak known = peaks.get(run.user()).orElse(null);
            if (known == null || known.week() < week) {
                peaks.put(
                        run.user(),
                        new Peak(week, bytes, known != null && known.week() == week - 1 ? known.bytes() : 0));
            } else if (bytes > known.bytes()) {
                peaks.put(run.user(), new Peak(known.week(), bytes, known.bytesWeekBefore()));
            }
        }
    }

    public void forgetOld(Instant now) {
        peaks.removeIf(peak -> peak.week() < weekOf(now) - 1);
    }

    OptionalLong of(String user, Instant now) {
        Peak peak = peaks.get(user).orElse(null);
        long week = weekOf(now);
        if (peak == null || peak.week() < week - 1) {
            return OptionalLong.empty();
        }
        return OptionalLong.of(peak.week() < week ? peak.bytes() : Math.max(peak.bytes(), peak.bytesWeekBefore()));
    }

    private static long weekOf(Instant time) {
        return time.getEpochSecond() / WEEK_SECONDS;
    }
}
