package io.corewarden.engine.policies.fairshare;

import io.corewarden.api.ClusterView;
import io.corewarden.api.Hazard;
import io.corewarden.api.JobRun;
import io.corewarden.api.Needs;
import io.corewarden.api.WaitingJob;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What {@link Planner} must answer: it searches every host in full, and remembers nothing. */
record PlainSearch(ClusterView view, Rules rules, Ledger ledger, WaitingJob job, Account account) {

    Planner.Answer answer() {
        List<Plan> plans = new ArrayList<>();
        Set<Hindrance> hindrances = EnumSet.of(Hindrance.NOBODY_OVER);
        Set<Protection> protections = EnumSet.noneOf(Protection.class);
        for (Host host : account.pool.hosts) {
            if (host.couldRun(job.cpus(), needs())) {
                Planner.Answer answer = on(host, protections);
                if (answer instanceof Plan plan) {
                    plans.add(plan);
                } else {
                    hindrances.add(((Miss) answer).hindrance());
                }
            }
        }
        Hindrance nearest = hindrances.stream().max(Comparator.naturalOrder()).orElseThrow();
        if (nearest != Hindrance.HAS_ROOM && !plans.isEmpty()) {
            plans.sort(Plan.BEST_FIRST);
            return plans.get(0);
        }
        return nearest == Hindrance.VICTIMS_PROTECTED ? Miss.protectedBy(protections) : Miss.of(nearest);
    }

    private Planner.Answer on(Host host, Set<Protection> protections) {
        int shortfall = host.shortfall(job.cpus());
        boolean canBook = host.canBook(needs().memoryBytes().orElse(0));
        if (shortfall <= 0) {
            return Miss.of(canBook ? Hindrance.HAS_ROOM : Hindrance.MEMORY_BOOKED);
        }
        List<Tenant> over = host.tenants.stream()
                .filter(tenant -> !ledger.isInLoan(tenant.run())
                        && tenant.held() <= tenant.account().spare()
                        && !tenant.account().equals(account)
                        && !tenant.run().user().equals(job.user()))
                .sorted(Victims.ORDER)
                .toList();
        over.forEach(tenant -> protection(tenant.run()).ifPresent(protections::add));
        List<Tenant> stoppable = over.stream()
                .filter(tenant -> protection(tenant.run()).isEmpty())
                .toList();
        List<Tenant> victims = Victims.fewest(stoppable, shortfall, host.mayIdle(rules.maxIdle()));
        if (victims.isEmpty()) {
            if (Victims.couldFree(stoppable, shortfall)) {
                return Miss.of(Hindrance.WOULD_IDLE);
            }
            return Miss.of(Victims.couldFree(over, shortfall) ? Hindrance.VICTIMS_PROTECTED : Hindrance.NOBODY_OVER);
        }
        if (host.suspensionFails() || !canBook) {
            return Miss.of(host.suspensionFails() ? Hindrance.SUSPENSION_FAILS : Hindrance.MEMORY_BOOKED);
        }
        if (!host.isMemoryMeasured()) {
            return Miss.of(Hindrance.MEMORY_UNKNOWN);
        }
        long memory = needs().memoryBytes()
                .orElse(view.recentMemoryPeakBytes(job.user()).orElse(host.heaviestMemoryPerCpu() * job.cpus()));
        return memory <= host.freeMemory()
                ? Plan.of(host, victims, shortfall, memory)
                : Miss.of(Hindrance.MEMORY_SHORT);
    }

    private Optional<Protection> protection(JobRun run) {
        if (run.hazards().contains(Hazard.GPU)) {
            return Optional.of(Protection.GPU);
        }
        if (run.started().plus(rules.minRun()).isAfter(view.asOf())) {
            return Optional.of(Protection.MIN_RUN);
        }
        if (run.suspensions() >= rules.maxSuspensions()) {
            return Optional.of(Protection.MAX_SUSPENSIONS);
        }
        return view.isExempt(run) ? Optional.of(Protection.EXEMPT) : Optional.empty();
    }

    private Needs needs() {
        return job.needs().orElseThrow();
    }
}
