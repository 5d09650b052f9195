package io.corewarden.engine.policies.fairshare;

import java.util.Comparator;
import java.util.List;

/**
 * One way to make room for a borrower.
 *
 * @param idled the CPUs that the victims give up beyond what the borrower needs
 * @param memoryBytes what the borrower is expected to use
 * @param leastExcess of the victims' owners
 */
record Plan(Host host, List<Tenant> victims, int idled, long memoryBytes, double leastExcess, int earlierSuspensions)
        implements Planner.Answer {

    static final Comparator<Plan> BEST_FIRST = Comparator.<Plan, Boolean>comparing(plan -> plan.host().failedLately)
            .thenComparingInt(plan -> plan.victims().size())
            .thenComparingInt(Plan::idled)
            .thenComparingDouble(plan -> -plan.leastExcess())
            .thenComparingInt(Plan::earlierSuspensions);

    static Plan of(Host host, List<Tenant> victims, int shortfall, long memoryBytes) {
        double leastExcess = Double.MAX_VALUE;
        int suspensions = 0;
        for (Tenant victim : victims) {
            leastExcess = Math.min(leastExcess, victim.account().excess());
            suspensions += victim.run().suspensions();
        }
        return new Plan(host, victims, Victims.cpus(victims) - shortfall, memoryBytes, leastExcess, suspensions);
    }

    /** False if the host can give no plan that comes before this one. That is far cheaper to tell than its plan. */
    boolean mayBeBeatenOn(Host other, Stock stock, int shortfall) {
        if (other.failedLately != host.failedLately) {
            return host.failedLately;
        }
        int count = victims.size();
        if (stock.mayFree(shortfall, count - 1, 0)) {
            return true;
        }
        if (idled > 0) {
            return stock.mayFree(shortfall, count, 0);
        }
        return stock.mayFree(shortfall, count, earlierSuspensions > 0 ? leastExcess : Math.nextUp(leastExcess));
    }
}
