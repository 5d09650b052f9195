package io.corewarden.engine.policies.fairshare;

import java.util.Comparator;
import java.util.List;

/**
 * One way to make room for a borrower.
 *
 * @param idled the CPUs that the victims give up beyond what the borrower needs
 * @param memoryBytes what the borrower is expected to use
 */
record Plan(Host host, List<Tenant> victims, int idled, long memoryBytes) implements Planner.Answer {

    static final Comparator<Plan> BEST_FIRST = Comparator.<Plan, Boolean>comparing(plan -> plan.host().failedLately)
            .thenComparingInt(plan -> plan.victims().size())
            .thenComparingInt(Plan::idled)
            .thenComparingDouble(plan -> -plan.leastExcess())
            .thenComparingInt(Plan::earlierSuspensions);

    private double leastExcess() {
        double least = Double.MAX_VALUE;
        for (Tenant victim : victims) {
            least = Math.min(least, victim.account().excess());
        }
        return least;
    }

    private int earlierSuspensions() {
        int count = 0;
        for (Tenant victim : victims) {
            count += victim.run().suspensions();
        }
        return count;
    }
}
