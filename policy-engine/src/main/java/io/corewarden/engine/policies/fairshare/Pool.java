package io.corewarden.engine.policies.fairshare;

import io.corewarden.api.Findings;
import io.corewarden.api.Job;
import io.corewarden.api.Needs;
import io.corewarden.api.Standings;
import io.corewarden.api.WaitingJob;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Nodes that are shared as one, and the owners who are active on them, for one tick. */
final class Pool {

    final String name;
    final List<Host> hosts = new ArrayList<>();

    private final Shares shares;
    private final Map<Shares.Owner, Account> accounts = new HashMap<>();
    private int capacity;
    private double activeWeight;

    Pool(String name, Shares shares) {
        this.name = name;
        this.shares = shares;
    }

    /** The account of the job's owner, who is active here from now on. */
    Account accountOf(Job job) {
        Shares.Owner owner = shares.ownerOf(job);
        Account account = accounts.get(owner);
        if (account == null) {
            account = new Account(this, owner, shares.weightOf(owner));
            accounts.put(owner, account);
            activeWeight += account.weight;
        }
        account.users.add(job.user());
        return account;
    }

    /** Call once the hosts have their jobs. */
    void countCapacity() {
        capacity = hosts.stream().mapToInt(Host::capacity).sum();
    }

    int capacity() {
        return capacity;
    }

    double guarantee(double weight) {
        return capacity * weight / activeWeight;
    }

    boolean couldRun(WaitingJob job, Needs needs) {
        for (Host host : hosts) {
            if (host.couldRun(job, needs)) {
                return true;
            }
        }
        return false;
    }

    void report(Findings findings) {
        Standings standings = findings.standings(name, capacity);
        accounts.forEach((owner, account) -> {
            if (owner.unit() == Shares.Unit.GROUP) {
                standings.group(
                        owner.name(),
                        List.copyOf(account.users),
                        account.weight,
                        account.guarantee(),
                        account.held,
                        account.suspended);
            } else {
                standings.user(owner.name(), account.weight, account.guarantee(), account.held, account.suspended);
            }
        });
    }
}
