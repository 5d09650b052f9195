package io.corewarden.agent.measure;

import io.corewarden.agent.attribution.Owner;
import io.corewarden.agent.proc.ProcFs;
import io.corewarden.agent.proc.Stat;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Counts runnable threads between sweeps, for the claims whose waiting schedstat cannot show. One count proves
 * little, since every stage of an honest pipeline is runnable now and then. So an estimate needs several, and leaves
 * out the highest.
 */
final class RunnableCounts {

    private static final int MIN_COUNTS = 3;

    /** A claim stays watched through a short lull, so that a bursty build does not escape between its bursts. */
    private static final int WATCH_SWEEPS = 3;

    private static final class Watch {
        int sweepsLeft;
        int counts;
        long sum;
        int highest;
        int current;
    }

    private record Stranger(int parentPid, int runnable) {}

    private final ProcFs proc;
    private final ProcessTable table;
    private final Map<Owner, Watch> watches = new HashMap<>();
    private final List<Tracked> members = new ArrayList<>();
    private final Stat stat = new Stat();

    RunnableCounts(ProcFs proc, ProcessTable table) {
        this.proc = proc;
        this.table = table;
    }

    boolean isWatching() {
        return !watches.isEmpty();
    }

    void watch(Owner owner) {
        watches.computeIfAbsent(owner, unwatched -> new Watch()).sweepsLeft = WATCH_SWEEPS;
    }

    /** Discards the counts, and drops the claims that no longer need them. */
    void startInterval() {
        watches.values().removeIf(watch -> watch.sweepsLeft-- == 0);
        for (Watch watch : watches.values()) {
            watch.counts = 0;
            watch.sum = 0;
            watch.highest = 0;
        }
        members.clear();
        if (isWatching()) {
            for (Tracked process : table.parentsFirst()) {
                if ((process.isActive() || process.newborn) && watches.containsKey(process.owner())) {
                    members.add(process);
                }
            }
        }
    }

    void count() throws IOException {
        watches.values().forEach(watch -> watch.current = 0);
        // Listing first means that a process and the one that replaces it are never both counted.
        Map<Integer, Stranger> strangers = new HashMap<>();
        for (int pid : proc.pids()) {
            if (table.isStranger(pid)
                    && strangers.size() < ProcessTable.MAX_PROCESSES
                    && proc.readOnce(pid + "/stat", stat)) {
                strangers.put(pid, new Stranger(stat.parentPid(), runnableThreads(pid)));
            }
        }
        for (Tracked member : members) {
            if (proc.readOnce(member.pid + "/stat", stat) && stat.startTicks() == member.stat.startTicks()) {
                add(member, runnableThreads(member.pid));
            }
        }
        for (Stranger stranger : strangers.values()) {
            if (stranger.runnable() > 0) {
                addToAncestor(stranger, strangers);
            }
        }
        for (Watch watch : watches.values()) {
            watch.counts++;
            watch.sum += watch.current;
            watch.highest = Math.max(watch.highest, watch.current);
        }
    }

    /** The mean count in this interval, or 0 if there were too few to tell. */
    double mean(Owner owner) {
        Watch watch = watches.get(owner);
        return watch == null || watch.counts < MIN_COUNTS
                ? 0
                : (double) (watch.sum - watch.highest) / (watch.counts - 1);
    }

    /** A process that started since the sweep counts where its CPU time will land. */
    private void addToAncestor(Stranger stranger, Map<Integer, Stranger> strangers) {
        Stranger link = stranger;
        for (int steps = 0; link != null && steps <= strangers.size(); steps++) {
            Tracked ancestor = table.get(link.parentPid());
            if (ancestor != null) {
                add(ancestor, stranger.runnable());
                return;
            }
            link = strangers.get(link.parentPid());
        }
    }

    private void add(Tracked process, int runnable) {
        Watch watch = watches.get(process.owner());
        if (watch != null) {
            watch.current += runnable;
        }
    }

    /** For the process that was just read into {@link #stat}, which this overwrites. */
    private int runnableThreads(int pid) {
        if (stat.threads() == 1) {
            return stat.isRunnable() ? 1 : 0;
        }
        int runnable = 0;
        for (int tid : proc.tids(pid)) {
            if (proc.readOnce(pid + "/task/" + tid + "/stat", stat) && stat.isRunnable()) {
                runnable++;
            }
        }
        return runnable;
    }
}
