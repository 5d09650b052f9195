package io.corewarden.engine.policies.fairshare;

import io.corewarden.api.ClusterView;
import java.util.HashSet;
import java.util.Set;

/** What one owner holds in one pool, as if every loan that has been decided had opened. */
final class Account {

    /** Weights are fractions, so a guarantee of 3 may come out a hair above or below it. */
    private static final double ROUNDING = 1e-9;

    final Pool pool;
    final Shares.Owner owner;
    final double weight;
    final Set<String> users = new HashSet<>();
    int held;
    int suspended;
    private double recentCpuSeconds = Double.NaN;

    Account(Pool pool, Shares.Owner owner, double weight) {
        this.pool = pool;
        this.owner = owner;
        this.weight = weight;
    }

    double guarantee() {
        return pool.guarantee(weight);
    }

    /** Suspended jobs count, so whoever has just been a victim cannot answer with a loan of their own. */
    boolean mayBorrow(int cpus) {
        return held + suspended == 0 || held + suspended + cpus <= Math.ceil(guarantee() - ROUNDING);
    }

    /** How many CPUs can be taken: none unless over the guarantee, and then down to it, rounded down. */
    int spare() {
        double guarantee = guarantee();
        return held > guarantee + ROUNDING ? held - (int) (guarantee + ROUNDING) : 0;
    }

    /** How many times its guarantee it holds. */
    double excess() {
        return held / guarantee();
    }

    /** Call once all users are known. */
    double recentCpuSeconds(ClusterView view) {
        if (Double.isNaN(recentCpuSeconds)) {
            recentCpuSeconds = 0;
            for (String user : users) {
                recentCpuSeconds += view.recentCpuSeconds(user);
            }
        }
        return recentCpuSeconds;
    }
}
