package io.corewarden.simulator.replay;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A user: what they have waiting, what they hold, and what they have used lately. */
final class Owner {

    final String name;

    int unfinishedJobs;

    /** By size, so that the oldest job that fits is found without passing thousands that do not. */
    private final NavigableMap<Integer, Deque<ModelJob>> waiting = new TreeMap<>();

    private final double meanLifeSeconds;
    private long runningCpus;
    private double usage;
    private long usageAt;

    Owner(String name, long halfLifeSeconds) {
        this.name = name;
        this.meanLifeSeconds = halfLifeSeconds / Math.log(2);
    }

    /** CPU-seconds, with older use counting less. */
    double usage(long now) {
        double kept = Math.exp((usageAt - now) / meanLifeSeconds);
        return usage * kept + runningCpus * meanLifeSeconds * (1 - kept);
    }

    void changeRunningCpus(int by, long now) {
        usage = usage(now);
        usageAt = now;
        runningCpus += by;
    }

    void enqueue(ModelJob job) {
        waiting.computeIfAbsent(job.cpus(), size -> new ArrayDeque<>()).add(job);
    }

    void dequeue(ModelJob job) {
        waiting.computeIfPresent(job.cpus(), (size, jobs) -> jobs.remove(job) && jobs.isEmpty() ? null : jobs);
    }

    boolean waits() {
        return !waiting.isEmpty();
    }

    /** The oldest of those that fit on the emptiest host or, if no host could ever hold them, in all free CPUs. */
    @Nullable
    ModelJob oldestThatFits(int cpusPerHost, int mostOnOneHost, int freeInAll) {
        ModelJob oldest = null;
        for (Deque<ModelJob> jobs : waiting.headMap(freeInAll, true).values()) {
            ModelJob first = jobs.getFirst();
            boolean fits = first.cpus() <= mostOnOneHost || first.cpus() > cpusPerHost;
            if (fits && (oldest == null || first.number < oldest.number)) {
                oldest = first;
            }
        }
        return oldest;
    }
}
