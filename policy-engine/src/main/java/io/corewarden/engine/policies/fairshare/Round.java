package io.corewarden.engine.policies.fairshare;

import io.corewarden.api.Backlog;
import io.corewarden.api.ClusterView;
import io.corewarden.api.Findings;
import io.corewarden.api.Job;
import io.corewarden.api.JobRun;
import io.corewarden.api.Needs;
import io.corewarden.api.Proposal;
import io.corewarden.api.WaitingJob;
import io.corewarden.engine.policies.Wording;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One pass over the waiting jobs. Jobs that are alike get one answer, recorded against the first of them. */
final class Round {

    private static final int MAX_OWNERS_IN_EVIDENCE = 20;

    /** A backlog that could start, with its owner's account in each pool where it could. */
    private record Claim(Backlog backlog, List<Account> accounts, Instant since) {}

    private record Size(int cpus, Needs needs) {}

    private final ClusterView view;
    private final Rules rules;
    private final Findings findings;
    private final Ledger ledger;
    private final Instant due;
    private final Map<Size, List<Pool>> poolsBySize = new HashMap<>();
    private final Misses misses = new Misses();

    Round(ClusterView view, Rules rules, Findings findings) {
        this.view = view;
        this.rules = rules;
        this.findings = findings;
        this.ledger = new Ledger(view, rules);
        this.due = view.asOf().minus(rules.patience());
    }

    void serve() {
        // Guarantees depend on who is active, so everybody is counted before anybody is served.
        List<Claim> claims = new ArrayList<>();
        for (Backlog backlog : view.backlogs()) {
            WaitingJob job = backlog.first();
            List<Account> accounts = activate(job);
            if (isDue(job) && isServable(job, accounts)) {
                claims.add(new Claim(backlog, accounts, job.waitingSince()));
            }
        }
        if (findings.wantsStandings()) {
            ledger.pools().forEach(pool -> pool.report(findings));
        }
        claims.sort(Comparator.<Claim>comparingDouble(
                        claim -> claim.accounts().get(0).recentCpuSeconds(view))
                .thenComparing(Claim::since));
        for (Claim claim : claims) {
            for (WaitingJob job : claim.backlog().jobs()) {
                if (!ledger.isInLoan(job) && !(isDue(job) && lendTo(job, claim.accounts()))) {
                    break;
                }
            }
        }
    }

    private boolean isDue(WaitingJob job) {
        return !job.waitingSince().isAfter(due);
    }

    /** Pending is not waiting: only a job that lacks nothing but room makes its owner active. */
    private List<Account> activate(WaitingJob job) {
        Needs needs = job.needs().orElse(null);
        List<Account> accounts = new ArrayList<>(1);
        if (job.state() == Job.State.QUEUED && needs != null && needs.obstacle().isEmpty()) {
            for (Pool pool : poolsBySize.computeIfAbsent(new Size(job.cpus(), needs.withoutMemory()), this::poolsFor)) {
                accounts.add(pool.accountOf(job));
            }
        }
        return accounts;
    }

    private List<Pool> poolsFor(Size size) {
        return ledger.pools().stream()
                .filter(pool -> pool.couldRun(size.cpus(), size.needs()))
                .toList();
    }

    private boolean isServable(WaitingJob job, List<Account> accounts) {
        Needs needs = job.needs().orElse(null);
        if (job.state() != Job.State.QUEUED) {
            findings.noLoan(job, "not-eligible", "it is held, in error or otherwise not ready to start");
        } else if (needs == null || job.cpus() < 1) {
            findings.noLoan(job, "needs-unknown", "the scheduler does not tell what it needs");
        } else if (needs.obstacle().isPresent()) {
            findings.noLoan(
                    job,
                    "not-eligible",
                    "free CPUs would not start it: %s",
                    needs.obstacle().get());
        } else if (needs.nodes() > 1) {
            findings.noLoan(job, "several-nodes", "it needs %d nodes, and a loan is on one", needs.nodes());
        } else if (accounts.isEmpty()) {
            findings.noLoan(job, "no-host", "no available node in a pool has the CPUs, queue and features it asks for");
        } else {
            return true;
        }
        return false;
    }

    private boolean lendTo(WaitingJob job, List<Account> accounts) {
        Miss nearest = null;
        for (Account account : accounts) {
            if (account.mayBorrow(job.cpus())) {
                if (nearest == null && !findings.mayLendTo(job)) {
                    return false;
                }
                Planner.Answer answer = misses.orPlan(new Planner(view, rules, ledger, job, account));
                if (answer instanceof Plan plan && (nearest == null || nearest.hindrance() != Hindrance.HAS_ROOM)) {
                    return propose(job, account, plan);
                }
                if (answer instanceof Miss miss
                        && (nearest == null || miss.hindrance().isNearerThan(nearest.hindrance()))) {
                    nearest = miss;
                }
            }
        }
        if (nearest == null) {
            Account account = accounts.get(0);
            findings.noLoan(
                    job,
                    "over-share",
                    "with it, %s would have %d CPUs running or suspended in pool %s, against a guarantee of %.1f",
                    account.owner,
                    account.held + account.suspended + job.cpus(),
                    account.pool.name,
                    account.guarantee());
        } else {
            findings.noLoan(job, nearest.hindrance().code, "%s", nearest.explanation());
        }
        return false;
    }

    private boolean propose(WaitingJob job, Account account, Plan plan) {
        List<JobRun> victims = plan.victims().stream().map(Tenant::run).toList();
        Duration waited = Duration.between(job.waitingSince(), view.asOf());
        Proposal proposal = findings.lend(job, plan.host().node, victims, "under-share")
                .because(
                        "Job %s has waited %s for %s while %s holds %d of a guaranteed %.1f. It borrows on %s from"
                                + " owners who are over their guarantee: %s.",
                        job.id(),
                        Phrases.time(waited),
                        Wording.cpus(job.cpus()),
                        account.owner,
                        account.held,
                        account.guarantee(),
                        plan.host().node.name(),
                        Phrases.jobs(victims))
                .evidence("pool", account.pool.name)
                .evidence("capacity", account.pool.capacity())
                .evidence("cpus", job.cpus())
                .evidence("waitedSeconds", waited.toSeconds())
                .evidence("borrower", standing(account))
                .evidence(
                        "lenders",
                        plan.victims().stream()
                                .map(Tenant::account)
                                .distinct()
                                .limit(MAX_OWNERS_IN_EVIDENCE)
                                .map(Round::standing)
                                .toList())
                .startingWithin(rules.startTimeout())
                .expectingMemory(plan.memoryBytes());
        if (rules.memory() == Rules.Memory.MEASURED) {
            proposal.evidence("expectedMemoryBytes", plan.memoryBytes())
                    .evidence("freeMemoryBytes", plan.host().freeMemory());
        }
        boolean decided = proposal.propose();
        if (decided) {
            ledger.book(job, plan);
            misses.forget();
        }
        return decided;
    }

    private static Map<String, Object> standing(Account account) {
        return Map.of("owner", account.owner.toString(), "held", account.held, "guarantee", account.guarantee());
    }
}
