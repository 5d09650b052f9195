package io.corewarden.engine.policies.fairshare;

import io.corewarden.api.ClusterView;
import io.corewarden.api.Hazard;
import io.corewarden.api.JobRun;
import io.corewarden.api.Needs;
import io.corewarden.api.WaitingJob;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the best host and victims for one borrower in one pool. It looks at every host, but searches for victims only
 * where the result could change its answer.
 */
final class Planner {

    /** A plan, or why there is none. */
    sealed interface Answer permits Plan, Miss {}

    /**
     * All that an answer depends on, but for the ledger and the {@link Appetite}.
     *
     * @param spared the borrower's user, if jobs of theirs could otherwise be victims
     */
    record Question(
            Pool pool, int cpus, Needs needs, @Nullable String spared) {}

    /**
     * The borrower's memory, in bytes.
     *
     * @param toBook what it asks the scheduler for
     * @param expected what it is likely to use; empty for a newcomer
     */
    record Appetite(long toBook, OptionalLong expected) {}

    private final ClusterView view;
    private final Rules rules;
    private final Ledger ledger;
    private final Pool pool;
    private final int cpus;
    private final Needs needs;
    private final Appetite appetite;
    private final @Nullable String spared;
    private final Instant startedBy;

    private Hindrance nearest = Hindrance.NOBODY_OVER;
    private long bookableWhereNearest;
    private @Nullable Plan best;

    /** The account must be one that may borrow, and so has nothing to spare. */
    Planner(ClusterView view, Rules rules, Ledger ledger, WaitingJob job, Account account) {
        this.view = view;
        this.rules = rules;
        this.ledger = ledger;
        this.pool = account.pool;
        this.cpus = job.cpus();
        this.needs = job.needs().orElseThrow();
        OptionalLong asked = needs.memoryBytes();
        this.appetite =
                new Appetite(asked.orElse(0), asked.isPresent() ? asked : view.recentMemoryPeakBytes(job.user()));
        this.spared = pool.isInSeveralAccounts(job.user()) ? job.user() : null;
        this.startedBy = view.asOf().minus(rules.minRun());
    }

    Question question() {
        return new Question(pool, cpus, needs.withoutMemory(), spared);
    }

    Appetite appetite() {
        return appetite;
    }

    /** After a miss, the most memory that could be booked on the host that came nearest. */
    long bookableWhereNearest() {
        return bookableWhereNearest;
    }

    /** Call it once. */
    Answer plan() {
        for (Host host : pool.suiting(needs)) {
            if (!host.offers(cpus, needs)) {
                continue;
            }
            int shortfall = host.shortfall(cpus);
            if (shortfall > 0) {
                makeRoomOn(host, shortfall);
            } else if (host.canBook(appetite.toBook())) {
                note(Hindrance.HAS_ROOM, host);
                return Miss.of(nearest);
            } else {
                note(Hindrance.MEMORY_BOOKED, host);
            }
        }
        if (best != null) {
            return best;
        }
        return nearest == Hindrance.VICTIMS_PROTECTED ? Miss.protectedBy(protections()) : Miss.of(nearest);
    }

    private Set<Protection> protections() {
        Set<Protection> protections = EnumSet.noneOf(Protection.class);
        for (Host host : pool.suiting(needs)) {
            if (host.offers(cpus, needs) && host.shortfall(cpus) > 0) {
                protections.addAll(stockOf(host).protections());
            }
        }
        return protections;
    }

    private void makeRoomOn(Host host, int shortfall) {
        Hindrance bar = bar(host);
        // Whatever its victims, a barred host comes no nearer than its bar.
        if (bar != null && (best != null || !bar.isNearerThan(nearest))) {
            return;
        }
        Stock stock = stockOf(host);
        if (stock.cpus() < shortfall || (best != null && !best.mayBeBeatenOn(host, stock, shortfall))) {
            return;
        }
        // One host whose victims are protected says all that more of them could.
        if (!Hindrance.VICTIMS_PROTECTED.isNearerThan(nearest) && stock.stoppableCpus() < shortfall) {
            return;
        }
        Stock.Offer offer = stock.offer(shortfall, host.mayIdle(rules.maxIdle()));
        List<Tenant> victims = offer.victims();
        if (victims.isEmpty()) {
            note(offer.otherwise(), host);
        } else if (bar != null) {
            note(bar, host);
        } else {
            Plan plan = Plan.of(host, victims, shortfall, expectedMemory(host));
            best = best == null || Plan.BEST_FIRST.compare(plan, best) < 0 ? plan : best;
        }
    }

    private void note(Hindrance hindrance, Host host) {
        if (hindrance.isNearerThan(nearest)) {
            nearest = hindrance;
            bookableWhereNearest = host.bookableMemory();
        }
    }

    /** Why the host could not take the borrower even if CPUs were freed. */
    private @Nullable Hindrance bar(Host host) {
        if (host.suspensionFails()) {
            return Hindrance.SUSPENSION_FAILS;
        }
        if (!host.canBook(appetite.toBook())) {
            return Hindrance.MEMORY_BOOKED;
        }
        if (rules.memory() == Rules.Memory.IGNORE) {
            return null;
        }
        if (!host.isMemoryMeasured()) {
            return Hindrance.MEMORY_UNKNOWN;
        }
        return expectedMemory(host) <= host.freeMemory() ? null : Hindrance.MEMORY_SHORT;
    }

    /** A newcomer has no peaks and is the likeliest to starve, so is taken to be like the host's heaviest job. */
    private long expectedMemory(Host host) {
        if (rules.memory() == Rules.Memory.IGNORE) {
            return 0;
        }
        OptionalLong expected = appetite.expected();
        return expected.isPresent() ? expected.getAsLong() : host.heaviestMemoryPerCpu() * cpus;
    }

    private Stock stockOf(Host host) {
        if (spared != null && host.hasTenantOf(spared)) {
            return takeStock(host);
        }
        if (host.stock == null) {
            host.stock = takeStock(host);
        }
        return host.stock;
    }

    private Stock takeStock(Host host) {
        List<Tenant> over = new ArrayList<>(host.tenants.size());
        for (Tenant tenant : host.tenants) {
            if (tenant.held() > 0
                    && tenant.held() <= tenant.account().spare()
                    && (spared == null || !tenant.run().user().equals(spared))) {
                over.add(tenant);
            }
        }
        return new Stock(over, ledger, this::protection);
    }

    private @Nullable Protection protection(JobRun run) {
        for (Hazard hazard : run.hazards()) {
            if (!rules.accepted().contains(hazard)) {
                return Protection.from(hazard);
            }
        }
        if (run.nodes().size() > 1 && !(rules.accepted().contains(Hazard.MULTI_NODE) && ledger.liesWithin(run, pool))) {
            return Protection.MULTI_NODE;
        }
        if (run.started().isAfter(startedBy)) {
            return Protection.MIN_RUN;
        }
        if (run.suspensions() >= rules.maxSuspensions()) {
            return Protection.MAX_SUSPENSIONS;
        }
        return view.isExempt(run) ? Protection.EXEMPT : null;
    }
}
