package io.corewarden.agent;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.corewarden.agent.measure.Sampler;
import io.corewarden.agent.proc.ProcFs;
import io.corewarden.bus.proto.NodeSample;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Predicate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Sweeps at a steady pace until it is stopped. */
final class SweepLoop {

    private static final Logger LOG = LoggerFactory.getLogger(SweepLoop.class);
    private static final int COUNTS_PER_INTERVAL = 5;

    private final Sampler sampler;
    private final ProcFs proc;
    private final Metrics metrics;
    private final long intervalNanos;
    // A latch, because an interrupt would close whichever kept file was being read.
    private final CountDownLatch stop = new CountDownLatch(1);
    private boolean failing;

    SweepLoop(Sampler sampler, ProcFs proc, Metrics metrics, Duration interval) {
        this.sampler = sampler;
        this.proc = proc;
        this.metrics = metrics;
        this.intervalNanos = interval.toNanos();
    }

    /** Hands each sample to {@code wantsMore}, until that returns false. */
    void run(Predicate<NodeSample> wantsMore) throws IOException, InterruptedException {
        // The first pass is slow, in a cold JVM, and would leave the totals it read at very different ages.
        sampler.baseline();
        long start = System.nanoTime();
        sampler.baseline();
        while (waitOutInterval(start)) {
            long now = System.nanoTime();
            // After a delay the beat starts afresh: catching up would only make useless short samples.
            start = now - start > intervalNanos + intervalNanos / 4 ? now : start + intervalNanos;
            Optional<NodeSample> sample = sweep();
            if (sample.isEmpty()) {
                metrics.sweepLost();
                start = System.nanoTime();
                continue;
            }
            metrics.swept(sample.get(), Duration.ofNanos(System.nanoTime() - now), proc.keptDescriptors());
            if (!wantsMore.test(sample.get())) {
                return;
            }
        }
    }

    void stop() {
        stop.countDown();
    }

    /** Counts runnable threads meanwhile, at random moments so as not to fall in step with a periodic load. */
    private boolean waitOutInterval(long start) throws InterruptedException {
        long slot = intervalNanos / COUNTS_PER_INTERVAL;
        for (int i = 0; i < COUNTS_PER_INTERVAL && sampler.wantsRunnableCounts(); i++) {
            long slotStart = start + i * slot;
            if (!sleepUntil(slotStart + ThreadLocalRandom.current().nextLong(slot))) {
                return false;
            }
            // Counts made in a rush after a delay would all show the same moment.
            if (System.nanoTime() - slotStart < slot + slot / 2) {
                countRunnable();
            }
        }
        return sleepUntil(start + intervalNanos);
    }

    private boolean sleepUntil(long nanos) throws InterruptedException {
        return !stop.await(nanos - System.nanoTime(), NANOSECONDS);
    }

    private void countRunnable() {
        try {
            sampler.countRunnable();
        } catch (IOException e) {
            failed(e);
        }
    }

    private Optional<NodeSample> sweep() {
        try {
            Optional<NodeSample> sample = sampler.sweep();
            if (failing) {
                LOG.info("/proc can be read again.");
            }
            failing = false;
            return sample;
        } catch (IOException e) {
            failed(e);
            return Optional.empty();
        }
    }

    private void failed(IOException e) {
        if (!failing) {
            LOG.warn("Cannot read /proc ({}). There are no samples until it can be read.", e.getMessage());
        }
        failing = true;
    }
}
