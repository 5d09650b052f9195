package io.corewarden.benchmarks.pipeline;

import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Decision;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The jobs that turn greedy, each for one window, and how long the notice about each took. */
final class Culprits {

    /** Until a poll lists a job, what it uses could be crowding its neighbours, and so excuses them. */
    private static final long SETTLED_MILLIS = 90_000;

    /**
     * @param sinceClosing from when the sample that closes the window was due to leave its node
     * @param sinceEnd from the end of the time that the window covers
     */
    record Delay(double sinceClosing, double sinceEnd) {}

    private record Culprit(int node, long windowEnd) {}

    private final Cluster cluster;
    private final long[] greedyUntil;
    private final Map<String, Culprit> unnoticed = new HashMap<>();
    private final List<Delay> delays = new ArrayList<>();

    /** One job in a thousand in each of some windows, and at least one. */
    Culprits(Cluster cluster, long fromMillis, int windows) {
        this.cluster = cluster;
        this.greedyUntil = new long[cluster.slots()];
        long tries = 0;
        for (int window = 1; window <= windows; window++) {
            long end = fromMillis + (long) window * cluster.windowMillis();
            while (unnoticed.size() < window * Math.max(1, cluster.slots() / 1000)) {
                int slot = (int) (tries++ * 7907 % cluster.slots());
                int node = Cluster.nodeOf(slot);
                if (cluster.allocation(node, end - SETTLED_MILLIS)
                        .equals(cluster.allocation(node, end + SETTLED_MILLIS))) {
                    greedyUntil[slot] = end;
                    unnoticed.put(Integer.toString(cluster.jobIn(slot, end).id()), new Culprit(node, end));
                }
            }
        }
    }

    /** By the middle of the sample, so that too little spills into the next window to breach there. */
    boolean isGreedy(int slot, long sampleEndMillis) {
        long left = greedyUntil[slot] - (sampleEndMillis - cluster.intervalMillis() / 2);
        return left > 0 && left <= cluster.windowMillis();
    }

    synchronized void saw(Decision decision, long millis) {
        if (decision.action() == Action.ALL_CLEAR) {
            return;
        }
        Culprit culprit = unnoticed.remove(decision.subject().job());
        if (culprit == null) {
            throw new IllegalStateException("A decision was wrong, or came twice: " + decision);
        }
        long closing = culprit.windowEnd() + cluster.dueMillis(culprit.node(), 0) - cluster.beganMillis();
        // The sample before was due just short of the boundary, and was stamped beyond it.
        closing -= millis < closing ? cluster.intervalMillis() : 0;
        delays.add(new Delay((millis - closing) / 1e3, (millis - culprit.windowEnd()) / 1e3));
    }

    synchronized int unnoticed() {
        return unnoticed.size();
    }

    /** In the order of the decisions. */
    synchronized List<Delay> delays() {
        return List.copyOf(delays);
    }
}
