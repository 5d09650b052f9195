package io.corewarden.server.run;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * Holds the JVM back, on Ctrl-C or SIGTERM, until the thread that opened this has closed it. That thread can
 * then stop things in order. With a hook for each, the broker would stop under the services' last commits.
 */
public final class Lifetime implements AutoCloseable {

    private static final long PATIENCE_SECONDS = 45;

    private final Thread owner = Thread.currentThread();
    private final CountDownLatch closed = new CountDownLatch(1);
    private boolean ending;
    private boolean interruptible;

    private Lifetime() {}

    public static Lifetime begin() {
        Lifetime lifetime = new Lifetime();
        Runtime.getRuntime().addShutdownHook(new Thread(lifetime::awaitClose, "shutdown"));
        return lifetime;
    }

    /** Whether the JVM has been told to stop. */
    public synchronized boolean isEnding() {
        return ending;
    }

    /** Runs a wait that may be endless, and which a signal must therefore interrupt. */
    void interruptibly(Runnable wait) {
        setInterruptible(true);
        try {
            wait.run();
        } finally {
            setInterruptible(false);
            Thread.interrupted();
        }
    }

    private synchronized void setInterruptible(boolean value) {
        interruptible = value;
        if (ending && interruptible) {
            owner.interrupt();
        }
    }

    private void awaitClose() {
        synchronized (this) {
            ending = true;
            setInterruptible(interruptible);
        }
        try {
            if (!closed.await(PATIENCE_SECONDS, TimeUnit.SECONDS)) {
                System.err.println("corewarden: not stopped after " + PATIENCE_SECONDS + " s, so ending as it is.");
                // The JVM would wait for Quarkus's hook too, and that for an aggregator whose broker is away.
                Runtime.getRuntime().halt(1);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public void close() {
        closed.countDown();
    }
}
