package io.corewarden.agent.send;

import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** The samples that wait for the broker, oldest first. When it is full the oldest go. Thread-safe. */
final class Backlog {

    /** A sample in its wire form, which is several times smaller than its objects. */
    static final class Held {
        final byte[] sample;
        final long sinceNanos;

        Held(byte[] sample, long sinceNanos) {
            this.sample = sample;
            this.sinceNanos = sinceNanos;
        }
    }

    private final int maxSamples;
    private final long maxBytes;
    private final Deque<Held> queue = new ArrayDeque<>();
    private long bytes;
    private long dropped;
    private boolean closed;

    Backlog(int maxSamples, long maxBytes) {
        this.maxSamples = maxSamples;
        this.maxBytes = maxBytes;
    }

    synchronized void add(Held held) {
        queue.addLast(held);
        grownBy(held);
    }

    /** Returns a sample that could not be sent to the head of the queue. */
    synchronized void putBack(Held held) {
        queue.addFirst(held);
        grownBy(held);
    }

    private synchronized void grownBy(Held held) {
        bytes += held.sample.length;
        while (queue.size() > maxSamples || bytes > maxBytes) {
            bytes -= queue.removeFirst().sample.length;
            dropped++;
        }
        notifyAll();
    }

    /** Waits for the oldest sample; null once the backlog is closed and empty. */
    synchronized @Nullable Held take() throws InterruptedException {
        while (queue.isEmpty() && !closed) {
            wait();
        }
        Held held = queue.pollFirst();
        if (held != null) {
            bytes -= held.sample.length;
        }
        return held;
    }

    synchronized void countDropped() {
        dropped++;
    }

    synchronized void close() {
        closed = true;
        notifyAll();
    }

    synchronized int size() {
        return queue.size();
    }

    synchronized long bytes() {
        return bytes;
    }

    synchronized long dropped() {
        return dropped;
    }
}
