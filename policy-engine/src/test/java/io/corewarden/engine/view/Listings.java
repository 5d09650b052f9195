package io.corewarden.engine.view;

import io.corewarden.api.ClusterView;
import io.corewarden.api.FailedLoan;
import io.corewarden.bus.state.StateChange;
import io.corewarden.bus.usage.NodeUsage;
import io.corewarden.engine.state.Table;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;

/** What the engine keeps of polls and windows, without the rest of it. */
public final class Listings {

    private static final Duration STALE_AFTER = Duration.ofSeconds(45);

    private final Suspensions suspensions = new Suspensions(new Table<>("tally", Suspensions.Tally.class));
    private final MemoryPeaks peaks = new MemoryPeaks(new Table<>("peak", MemoryPeaks.Peak.class));
    private final NodePasts pasts =
            new NodePasts(new Table<>("past", Past.class), new Table<>("mending", Mending.class));
    private SchedulerState scheduler = new SchedulerState(suspensions);
    private Measurements measurements = new Measurements();

    public void poll(List<StateChange> changes, Instant now) {
        changes.forEach(scheduler::accept);
        scheduler.accept(new StateChange.Polled("g", now, now, 0, 0, null));
    }

    public void measure(NodeUsage usage) {
        measurements.accept(usage);
        peaks.learn(usage);
    }

    public void suspendBriefly(String job, String run, Instant now) {
        suspensions.happened(job, run, now, now);
    }

    /** Only the tables are left. */
    void restart() {
        scheduler = new SchedulerState(suspensions);
        measurements = new Measurements();
    }

    /** It exempts the jobs that are called {@code exempt}. */
    public ClusterView view(Instant now, double minCoverage, List<FailedLoan> failed) {
        measurements.forgetStale(now, STALE_AFTER);
        suspensions.follow(scheduler, now);
        History history = new History(suspensions, peaks, List.of(), failed, pasts);
        return new Snapshot(now, scheduler, measurements, history, minCoverage)
                .seenWith(job -> job.name().equals("exempt"), node -> false, Set.of());
    }
}
