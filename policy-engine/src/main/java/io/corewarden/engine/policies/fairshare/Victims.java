package io.corewarden.engine.policies.fairshare;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Searches one host for the fewest jobs that free enough CPUs, and of those the ones that idle least, taking from
 * no owner more than they can spare. The first path tried is the greedy one, and the search is bounded.
 */
final class Victims {

    private static final int MAX_STEPS = 5_000;

    /** The most that one decision can name. */
    private static final int MAX_VICTIMS = 256;

    /** Widest first; then of whoever is furthest over; then the least suspended, and the youngest. */
    static final Comparator<Tenant> ORDER = Comparator.<Tenant>comparingInt(tenant -> -tenant.cpus())
            .thenComparingDouble(tenant -> -tenant.account().excess())
            .thenComparing(tenant -> tenant.account().owner.name())
            .thenComparingInt(tenant -> tenant.run().suspensions())
            .thenComparing(tenant -> tenant.run().started(), Comparator.reverseOrder());

    private final List<Tenant> candidates;
    private final List<Tenant> chosen = new ArrayList<>();
    private List<Tenant> best = List.of();
    private int mostVictims = MAX_VICTIMS;
    private int bestIdle = Integer.MAX_VALUE;
    private int steps;

    private Victims(List<Tenant> candidates) {
        this.candidates = candidates;
    }

    /** Empty if there is no such set. The candidates are in {@link #ORDER}. */
    static List<Tenant> fewest(List<Tenant> candidates, int shortfall, int mayIdle) {
        if (cpus(candidates) < shortfall) {
            return List.of();
        }
        Victims search = new Victims(candidates);
        search.extend(0, shortfall, mayIdle);
        return search.best;
    }

    static boolean couldFree(List<Tenant> candidates, int shortfall) {
        return !fewest(candidates, shortfall, Integer.MAX_VALUE).isEmpty();
    }

    static int cpus(List<Tenant> tenants) {
        int cpus = 0;
        for (Tenant tenant : tenants) {
            cpus += tenant.cpus();
        }
        return cpus;
    }

    private void extend(int from, int missing, int mayIdle) {
        if (missing <= 0) {
            if (-missing <= mayIdle && (chosen.size() < mostVictims || -missing < bestIdle)) {
                best = List.copyOf(chosen);
                mostVictims = best.size();
                bestIdle = -missing;
            }
            return;
        }
        for (int index = from; index < candidates.size() && steps < MAX_STEPS; index++) {
            Tenant next = candidates.get(index);
            if ((long) next.cpus() * (mostVictims - chosen.size()) < missing) {
                return;
            }
            boolean triedItsLike = index > from && areAlike(next, candidates.get(index - 1));
            if (!triedItsLike && ownerCanSpare(next)) {
                steps++;
                chosen.add(next);
                extend(index + 1, missing - next.cpus(), mayIdle);
                chosen.remove(chosen.size() - 1);
            }
        }
    }

    private boolean ownerCanSpare(Tenant next) {
        int taken = next.held();
        for (Tenant tenant : chosen) {
            taken += tenant.account().equals(next.account()) ? tenant.held() : 0;
        }
        return taken <= next.account().spare();
    }

    private static boolean areAlike(Tenant one, Tenant other) {
        return one.cpus() == other.cpus()
                && one.held() == other.held()
                && one.account().equals(other.account());
    }
}
