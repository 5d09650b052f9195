package io.corewarden.aggregator.node;

import static io.corewarden.aggregator.Figures.rounded;

import io.corewarden.aggregator.AggregatorSettings.Count;
import io.corewarden.bus.state.Allocation.Grant;
import io.corewarden.bus.usage.NodeUsage;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Closes one window by joining its claims to the node's grants. A claim counts only if the scheduler has
 * that job on this node and the processes' user owns it. A claim newer than the last poll is pending. The
 * rest is unattributed, never guessed.
 */
final class Closing {

    /**
     * A job can start and end between two polls, and no poll will confirm it. Only a claim that lasts
     * longer than any such job is a leftover, and so a stray.
     */
    private static final long LEFTOVER_MILLIS = 180_000;

    private static final long GIVE_UP_MILLIS = 3_600_000;
    private static final int MAX_UNCONFIRMED = 256;
    private static final int MAX_STRAYS = 32;

    /** If {@code mixed}, two runs of the job shared the window, and its rates describe neither. */
    private record Charge(Tally tally, double owedSeconds, boolean mixed) {
        Charge plus(Charge other) {
            return new Charge(tally.beside(other.tally), owedSeconds + other.owedSeconds, mixed || other.mixed);
        }
    }

    private final Window window;
    private final Grants grants;
    private final Map<Grant, Charge> charges = new LinkedHashMap<>();
    private final Map<Long, Entry> strays = new LinkedHashMap<>();
    private final List<Unconfirmed> unconfirmed = new ArrayList<>();
    private double pendingSeconds;
    private double unattributedSeconds;

    Closing(Window window, Grants grants, List<Unconfirmed> carried) {
        this.window = window;
        this.grants = grants;
        Map<Claimant.Key, Unconfirmed> earlier = new LinkedHashMap<>();
        carried.forEach(claim -> earlier.put(claim.claimant().key(), claim));
        for (Entry entry : window.entries()) {
            Unconfirmed history = earlier.remove(entry.claimant().key());
            join(entry, history == null ? new Unconfirmed(entry.claimant(), entry.firstSeenMillis(), 0) : history);
        }
        earlier.values().forEach(this::joinDeparted);
    }

    private void join(Entry entry, Unconfirmed history) {
        Claimant claimant = entry.claimant();
        if (claimant.job().isEmpty()) {
            leaveUnattributed(entry, !claimant.vouched());
            return;
        }
        List<Grant> runs = runsOf(history, window.startMillis(), window.endMillis());
        if (!runs.isEmpty()) {
            if (!charge(runs, claimant, entry.tally(), history.owedSeconds())) {
                leaveUnattributed(entry, !claimant.vouched());
            }
        } else if (isPending(history)) {
            pendingSeconds += entry.tally().used();
            carry(new Unconfirmed(
                    claimant,
                    history.firstSeenMillis(),
                    history.owedSeconds() + entry.tally().used()));
        } else {
            leaveUnattributed(entry, window.startMillis() - history.firstSeenMillis() > LEFTOVER_MILLIS);
            carry(new Unconfirmed(claimant, history.firstSeenMillis(), 0));
        }
    }

    /** A claim whose processes are gone may still owe what they used. */
    private void joinDeparted(Unconfirmed claim) {
        if (claim.owedSeconds() == 0) {
            return;
        }
        List<Grant> runs = runsOf(claim, claim.firstSeenMillis(), claim.firstSeenMillis());
        if (!runs.isEmpty()) {
            charge(runs, claim.claimant(), Tally.NONE, claim.owedSeconds());
        } else if (isPending(claim) && window.endMillis() - claim.firstSeenMillis() < GIVE_UP_MILLIS) {
            carry(claim);
        }
    }

    /** A claim that a later poll may yet confirm is not given to a run that has ended. */
    private List<Grant> runsOf(Unconfirmed claim, long fromMillis, long toMillis) {
        String job = claim.claimant().job();
        List<Grant> runs = grants.of(job, fromMillis, toMillis);
        return runs.isEmpty() && !isPending(claim) ? grants.justEnded(job, fromMillis) : runs;
    }

    private boolean isPending(Unconfirmed claim) {
        return grants.polledMillis() <= claim.firstSeenMillis();
    }

    /** False if the claimant does not own the job. */
    private boolean charge(List<Grant> runs, Claimant claimant, Tally tally, double owedSeconds) {
        Grant run = runs.get(runs.size() - 1);
        boolean owns = run.uid() == null ? run.user().equals(claimant.user()) : run.uid() == claimant.uid();
        if (owns) {
            charges.merge(run, new Charge(tally, owedSeconds, runs.size() > 1), Charge::plus);
        }
        return owns;
    }

    private void leaveUnattributed(Entry entry, boolean stray) {
        unattributedSeconds += entry.tally().used();
        if (stray && entry.tally().used() > 0) {
            strays.merge(
                    entry.claimant().uid(),
                    entry,
                    (one, other) -> one.with(one.tally().beside(other.tally())));
        }
    }

    private void carry(Unconfirmed claim) {
        if (unconfirmed.size() < MAX_UNCONFIRMED) {
            unconfirmed.add(claim);
        }
    }

    /** The claims to carry into the next window. */
    List<Unconfirmed> unconfirmed() {
        return List.copyOf(unconfirmed);
    }

    NodeUsage usage(String node, Count count) {
        int cpusPerGranted = count == Count.THREADS ? threadsPerGrantedCpu() : 1;
        List<NodeUsage.Run> runs = new ArrayList<>();
        charges.forEach((grant, charge) -> runs.add(run(grant, charge, cpusPerGranted)));
        return new NodeUsage(
                node,
                Instant.ofEpochMilli(window.startMillis()),
                Instant.ofEpochMilli(window.endMillis()),
                rounded(window.coverage(window.millis())),
                window.hardware(),
                runs,
                Tally.cpus(pendingSeconds, window.millis()),
                Tally.cpus(unattributedSeconds, window.millis()),
                strays.values().stream()
                        .map(this::stray)
                        .sorted(Comparator.comparingDouble(NodeUsage.Stray::used)
                                .reversed())
                        .limit(MAX_STRAYS)
                        .toList());
    }

    /**
     * A scheduler that advertises no more CPUs than the node has cores is handing out whole cores. Cores that are
     * offline count, since it advertises them still; where the node does not tell its cores, the doubt goes to the job.
     */
    private int threadsPerGrantedCpu() {
        NodeUsage.Hardware hardware = window.hardware();
        double threads = Math.max(hardware.presentThreads(), hardware.onlineThreads());
        if (hardware.cores() <= 0) {
            return (int) Math.max(1, threads / Math.max(1, grants.cpus()));
        }
        int perCore = (int) Math.max(1, Math.ceil((double) hardware.onlineThreads() / hardware.cores()));
        return grants.cpus() <= Math.max(hardware.cores(), threads / perCore) ? perCore : 1;
    }

    private NodeUsage.Run run(Grant grant, Charge charge, int cpusPerGranted) {
        Tally tally = charge.tally();
        return new NodeUsage.Run(
                grant.job(),
                grant.run(),
                grant.user(),
                (double) grant.cpus() * cpusPerGranted,
                Tally.cpus(tally.used(), tally.millis()),
                Tally.cpus(tally.demand(), tally.millis()),
                rounded(tally.used() + charge.owedSeconds()),
                tally.peakKib() * 1024,
                charge.mixed() ? 0 : rounded(window.coverage(tally.millis())),
                tally.topProcesses(tally.millis()));
    }

    private NodeUsage.Stray stray(Entry entry) {
        return new NodeUsage.Stray(
                entry.claimant().user(),
                entry.claimant().uid(),
                Tally.cpus(entry.tally().used(), window.millis()),
                Tally.cpus(entry.tally().demand(), window.millis()),
                entry.tally().topProcesses(window.millis()));
    }
}
