package io.corewarden.engine.policies.fairshare;

import io.corewarden.api.Findings;
import io.corewarden.api.Job;
import io.corewarden.api.Needs;
import io.corewarden.api.Standings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Nodes that are shared as one, and the owners who are active on them, for one tick. */
final class Pool {

    /** Each takes 4 bytes for a host. */
    private static final int MAX_SELECTIONS = 200;

    private record Member(@Nullable String group, Account account) {}

    final String name;
    final List<Host> hosts = new ArrayList<>();

    private final Shares shares;
    private final Map<Shares.Owner, Account> accounts = new HashMap<>();
    private final Map<String, Member> lastSeen = new HashMap<>();
    private final Set<String> inSeveralAccounts = new HashSet<>();

    /** Hosts that could run some job. Most jobs suit one of these, which spares them a search. */
    private final List<Host> witnesses = new ArrayList<>();

    private final Map<Needs, List<Host>> selections = new HashMap<>();

    private int capacity;
    private double activeWeight;

    Pool(String name, Shares shares) {
        this.name = name;
        this.shares = shares;
    }

    /** The account of the job's owner, who is active here from now on. */
    Account accountOf(Job job) {
        String group = job.group().orElse(null);
        Member last = lastSeen.get(job.user());
        if (last != null && Objects.equals(last.group(), group)) {
            return last.account();
        }
        Account account = open(job);
        if (last != null && !last.account().equals(account)) {
            inSeveralAccounts.add(job.user());
        }
        lastSeen.put(job.user(), new Member(group, account));
        return account;
    }

    /** Such a user can be under one guarantee and over another. */
    boolean isInSeveralAccounts(String user) {
        return inSeveralAccounts.contains(user);
    }

    private Account open(Job job) {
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

    boolean couldRun(int cpus, Needs needs) {
        for (Host host : witnesses) {
            if (host.couldRun(cpus, needs)) {
                return true;
            }
        }
        for (Host host : hosts) {
            if (host.couldRun(cpus, needs)) {
                witnesses.add(host);
                return true;
            }
        }
        return false;
    }

    /** In the order of {@link #hosts}. */
    List<Host> suiting(Needs needs) {
        if (selections.size() > MAX_SELECTIONS) {
            selections.clear();
        }
        return selections.computeIfAbsent(
                needs.withoutMemory(),
                same -> hosts.stream().filter(host -> same.suits(host.node)).toList());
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
