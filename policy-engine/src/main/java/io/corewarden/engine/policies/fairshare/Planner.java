package io.corewarden.engine.policies.fairshare;

import io.corewarden.api.ClusterView;
import io.corewarden.api.Hazard;
import io.corewarden.api.JobRun;
import io.corewarden.api.Needs;
import io.corewarden.api.WaitingJob;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeSet;

/** Finds the best host and victims for one borrower in one pool. */
final class Planner {

    /** A plan, or why there is none. */
    sealed interface Answer permits Plan, Hindrance {}

    private final ClusterView view;
    private final Rules rules;
    private final Ledger ledger;
    private final WaitingJob job;
    private final Needs needs;
    private final Account account;
    private final Instant startedBy;
    private final Set<String> protections = new TreeSet<>();

    Planner(ClusterView view, Rules rules, Ledger ledger, WaitingJob job, Account account) {
        this.view = view;
        this.rules = rules;
        this.ledger = ledger;
        this.job = job;
        this.needs = job.needs().orElseThrow();
        this.account = account;
        this.startedBy = view.asOf().minus(rules.minRun());
    }

    Answer plan() {
        Plan best = null;
        Hindrance nearest = Hindrance.NOBODY_OVER;
        for (Host host : account.pool.hosts) {
            if (!host.couldRun(job, needs)) {
                continue;
            }
            Answer answer = planOn(host);
            if (answer == Hindrance.HAS_ROOM) {
                return answer;
            } else if (answer instanceof Plan plan && (best == null || Plan.BEST_FIRST.compare(plan, best) < 0)) {
                best = plan;
            } else if (answer instanceof Hindrance hindrance && hindrance.compareTo(nearest) > 0) {
                nearest = hindrance;
            }
        }
        return best == null ? nearest : best;
    }

    /** What protected the jobs that {@link #plan} passed over. */
    Set<String> protections() {
        return protections;
    }

    private Answer planOn(Host host) {
        int shortfall = host.shortfall(job.cpus());
        if (shortfall <= 0) {
            return host.canBook(needs) ? Hindrance.HAS_ROOM : Hindrance.MEMORY_BOOKED;
        }
        List<Tenant> over = new ArrayList<>();
        for (Tenant tenant : host.tenants) {
            if (tenant.held() <= tenant.account().spare()
                    && !tenant.account().equals(account)
                    && !tenant.run().user().equals(job.user())) {
                over.add(tenant);
            }
        }
        List<Tenant> stoppable = new ArrayList<>();
        for (Tenant tenant : over) {
            protection(tenant.run()).ifPresentOrElse(protections::add, () -> stoppable.add(tenant));
        }
        List<Tenant> victims = Victims.fewest(stoppable, shortfall, host.mayIdle(rules.maxIdle()));
        if (!victims.isEmpty()) {
            return checked(host, victims, Victims.cpus(victims) - shortfall);
        }
        if (Victims.couldFree(stoppable, shortfall)) {
            return Hindrance.WOULD_IDLE;
        }
        return Victims.couldFree(over, shortfall) ? Hindrance.VICTIMS_PROTECTED : Hindrance.NOBODY_OVER;
    }

    private Optional<String> protection(JobRun run) {
        for (Hazard hazard : run.hazards()) {
            if (!rules.accepted().contains(hazard)) {
                return Optional.of(hazard.name().toLowerCase(Locale.ROOT).replace('_', '-'));
            }
        }
        if (run.nodes().size() > 1
                && !(rules.accepted().contains(Hazard.MULTI_NODE) && ledger.liesWithin(run, account.pool))) {
            return Optional.of("multi-node");
        }
        if (run.started().isAfter(startedBy)) {
            return Optional.of("min-run");
        }
        if (run.suspensions() >= rules.maxSuspensions()) {
            return Optional.of("max-suspensions");
        }
        return view.isExempt(run) ? Optional.of("exempt") : Optional.empty();
    }

    private Answer checked(Host host, List<Tenant> victims, int idled) {
        if (!Oversight.stillBurning(host.node).isEmpty()) {
            return Hindrance.SUSPENSION_FAILS;
        }
        if (!host.canBook(needs)) {
            return Hindrance.MEMORY_BOOKED;
        }
        if (rules.memory() == Rules.Memory.IGNORE) {
            return new Plan(host, victims, idled, 0);
        }
        OptionalLong free = host.freeMemory();
        if (free.isEmpty()) {
            return Hindrance.MEMORY_UNKNOWN;
        }
        long expected = needs.memoryBytes().orElseGet(() -> likelyMemory(host));
        return expected <= free.getAsLong() ? new Plan(host, victims, idled, expected) : Hindrance.MEMORY_SHORT;
    }

    /** A newcomer has no peaks and is the likeliest to starve, so is taken to be like the host's heaviest job. */
    private long likelyMemory(Host host) {
        return view.recentMemoryPeakBytes(job.user()).orElseGet(() -> host.heaviestMemoryPerCpu() * job.cpus());
    }
}
