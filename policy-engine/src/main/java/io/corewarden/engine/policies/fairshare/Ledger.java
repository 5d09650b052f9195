package io.corewarden.engine.policies.fairshare;

import io.corewarden.api.ClusterView;
import io.corewarden.api.FailedLoan;
import io.corewarden.api.Job;
import io.corewarden.api.JobRun;
import io.corewarden.api.Loan;
import io.corewarden.api.Node;
import io.corewarden.api.NodeLoad;
import io.corewarden.api.RunLoad;
import io.corewarden.api.WaitingJob;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Who holds what, pool by pool and host by host. Loans count from the moment they are decided. */
final class Ledger {

    /** Use above {@code factor x granted + margin} is plainly more than the grant. */
    private static final double PLAIN_FACTOR = 1.1;

    private static final double PLAIN_MARGIN = 0.5;
    private static final Duration AVOID_FAILED_HOST = Duration.ofHours(1);

    private final Map<String, Pool> pools = new LinkedHashMap<>();
    private final Map<String, Host> hosts;
    private final Set<Job> inLoans = new HashSet<>();

    /** By run and node, the use that is plainly more than the grant: in the scheduler's CPUs, which may be cores. */
    private final Map<JobRun, Map<String, Integer>> overused = new HashMap<>();

    private final Map<JobRun, Integer> heldOverAll = new HashMap<>();

    Ledger(ClusterView view, Rules rules) {
        List<Node> nodes = view.nodes();
        hosts = new HashMap<>(2 * nodes.size());
        for (Node node : nodes) {
            rules.pools().of(node).ifPresent(name -> add(node, name, rules.shares()));
            node.load().ifPresent(this::noteOveruse);
        }
        for (Loan loan : view.loans()) {
            loan.borrower().ifPresent(inLoans::add);
            inLoans.addAll(loan.victims());
        }
        pools.values().forEach(pool -> pool.hosts.forEach(this::addRunning));
        view.suspendedJobs().forEach(this::addSuspended);
        pools.values().forEach(Pool::countCapacity);
        view.loans().forEach(this::addLoan);
        Instant lately = view.asOf().minus(AVOID_FAILED_HOST);
        for (FailedLoan failed : view.failedLoans()) {
            Host host = hosts.get(failed.node());
            if (host != null && failed.time().isAfter(lately)) {
                host.failedLately = true;
            }
        }
    }

    Collection<Pool> pools() {
        return pools.values();
    }

    boolean isInLoan(Job job) {
        return inLoans.contains(job);
    }

    /** Whether all of the run's nodes are in the pool, so that stopping it takes nothing from another. */
    boolean liesWithin(JobRun run, Pool pool) {
        return run.nodes().stream().map(hosts::get).allMatch(host -> host != null && host.pool.equals(pool));
    }

    /** Counts a loan that was decided in this tick. */
    void book(WaitingJob borrower, Plan plan) {
        Set<Account> changed = new HashSet<>();
        changed.add(plan.host().pool.accountOf(borrower));
        for (Tenant victim : plan.victims()) {
            changed.add(victim.account());
            inLoans.add(victim.run());
            stop(victim.run());
        }
        inLoans.add(borrower);
        admit(borrower, plan.host());
        plan.host().idled += plan.idled();
        plan.host().promisedMemory += plan.memoryBytes();
        for (Host host : plan.host().pool.hosts) {
            if (host.stock != null && host.hasTenantOf(changed)) {
                host.stock = null;
            }
        }
    }

    private void add(Node node, String poolName, Shares shares) {
        Pool pool = pools.computeIfAbsent(poolName, name -> new Pool(name, shares));
        Host host = new Host(node, pool);
        pool.hosts.add(host);
        hosts.put(node.name(), host);
    }

    /** Host by host: in the order of the jobs, each would wait for memory several times to find its host. */
    private void addRunning(Host host) {
        String node = host.node.name();
        List<JobRun> runs = host.node.runs();
        for (int index = 0; index < runs.size(); index++) {
            JobRun run = runs.get(index);
            if (run.state() == Job.State.RUNNING) {
                Account account = host.pool.accountOf(run);
                int held = held(run, node);
                account.held += held;
                int heldInAll = run.nodes().size() == 1 ? held : heldOverAll.computeIfAbsent(run, this::heldInAll);
                host.tenants.add(new Tenant(run, account, run.cpusOn(node), heldInAll));
            }
        }
    }

    private int heldInAll(JobRun run) {
        return run.nodes().stream().mapToInt(node -> held(run, node)).sum();
    }

    private void addSuspended(JobRun run) {
        for (String node : run.nodes()) {
            Host host = hosts.get(node);
            if (host != null) {
                host.pool.accountOf(run).suspended += run.cpusOn(node);
                host.suspended += run.cpusOn(node);
                host.running -= run.cpusOn(node);
            }
        }
    }

    private void addLoan(Loan loan) {
        Host host = hosts.get(loan.node());
        Job borrower = loan.borrower().orElse(null);
        if (host == null || borrower == null) {
            return;
        }
        if (loan.phase() == Loan.Phase.RETURNING) {
            // Its victims are still stopped, so an owner whose loans keep failing cannot stop more than a share.
            if (borrower instanceof WaitingJob) {
                host.pool.accountOf(borrower).suspended += borrower.cpus();
            }
            return;
        }
        boolean opening = loan.phase() == Loan.Phase.OPENING;
        int givenUp = 0;
        for (JobRun victim : loan.victims()) {
            if (opening && victim.state() == Job.State.RUNNING) {
                stop(victim);
            }
            givenUp += opening || victim.state() == Job.State.SUSPENDED ? victim.cpusOn(loan.node()) : 0;
        }
        host.idled += Math.max(0, givenUp - borrower.cpus());
        long inUse = 0;
        if (borrower instanceof WaitingJob waiting) {
            admit(waiting, host);
        } else if (borrower instanceof JobRun run) {
            inUse = run.loads().stream().mapToLong(RunLoad::memoryBytes).sum();
        }
        host.promisedMemory += Math.max(0, loan.expectedMemoryBytes() - inUse);
    }

    private void stop(JobRun run) {
        addSuspended(run);
        for (String node : run.nodes()) {
            Host host = hosts.get(node);
            if (host != null) {
                host.pool.accountOf(run).held -= held(run, node);
            }
        }
    }

    private static void admit(WaitingJob borrower, Host host) {
        host.pool.accountOf(borrower).held += borrower.cpus();
        host.running += borrower.cpus();
        host.memoryToBook +=
                borrower.needs().map(needs -> needs.memoryBytes().orElse(0)).orElse(0L);
    }

    private int held(JobRun run, String node) {
        Map<String, Integer> over = overused.get(run);
        return over == null ? run.cpusOn(node) : over.getOrDefault(node, run.cpusOn(node));
    }

    private void noteOveruse(NodeLoad window) {
        for (RunLoad load : window.runs()) {
            if (load.grantedCpus() > 0 && load.usedCpus() > PLAIN_FACTOR * load.grantedCpus() + PLAIN_MARGIN) {
                String node = load.node().name();
                overused.computeIfAbsent(load.run(), run -> new HashMap<>())
                        .put(node, (int) Math.round(load.run().cpusOn(node) * load.usedCpus() / load.grantedCpus()));
            }
        }
    }
}
