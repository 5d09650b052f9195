package io.corewarden.agent.measure;

import io.corewarden.agent.attribution.Owner;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Keeps a dead process's CPU time from being charged twice. The kernel adds all of it to whoever reaps the process,
 * so the part that was already counted is taken off the reaper again.
 *
 * <p>A living parent is the reaper. If the parent died too, the time went up with it, or else the child was orphaned
 * and went to init or a subreaper; nothing says which. It is then taken off every ancestor that gained enough to hold
 * it, at most once for each claim, so that doubt can only lower a figure.
 *
 * <p>Time that has not landed is looked for once more, since the reaper may have been read just too early. After that
 * it never will land: the parent ignores SIGCHLD.
 */
final class Departures {

    private static final int SWEEPS_TO_LAND = 2;

    private static final class Departure {
        final Tracked process;
        final List<Owner> takenFrom = new ArrayList<>(1);
        int sweepsLeft = SWEEPS_TO_LAND;

        Departure(Tracked process) {
            this.process = process;
        }
    }

    private final List<Departure> pending = new ArrayList<>();

    void add(Tracked process) {
        if (process.countedMicros() > 0) {
            pending.add(new Departure(process));
        }
    }

    /** Lowers the reaped time of the living. Call it once a sweep, after they have all been read. */
    void settle() {
        // Largest first, so that small sums never leave a large one without room.
        pending.sort(Comparator.comparingLong(departure -> -departure.process.countedMicros()));
        pending.forEach(Departures::takeFromReaper);
        pending.removeIf(departure -> --departure.sweepsLeft <= 0);
    }

    private static void takeFromReaper(Departure departure) {
        long counted = departure.process.countedMicros();
        boolean maybeOrphaned = false;
        for (Tracked ancestor = departure.process.parent; ancestor != null; ancestor = ancestor.parent) {
            if (!ancestor.gone && ancestor.reapedMicros >= counted && !departure.takenFrom.contains(ancestor.owner())) {
                ancestor.reapedMicros -= counted;
                departure.takenFrom.add(ancestor.owner());
                if (!maybeOrphaned) {
                    departure.sweepsLeft = 0;
                    return;
                }
            }
            maybeOrphaned |= ancestor.gone || ancestor.stat.isExiting();
            if (!maybeOrphaned) {
                return;
            }
        }
    }
}
