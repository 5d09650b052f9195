package io.corewarden.engine.plugin;

import io.corewarden.bus.text.Durations;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * One call into foreign code, on a thread that the caller can walk away from. Java cannot stop a thread, so one that
 * ignores its interrupt lives until the process ends, and their number is limited instead.
 */
public final class Call<T> {

    private static final int MAX_STUCK = 3;
    private static final String IDLE = "plugin";
    private static final Set<Call<?>> STUCK = ConcurrentHashMap.newKeySet();
    private static final Executor THREADS = Executors.newCachedThreadPool(task -> {
        Thread thread = new Thread(task, IDLE);
        thread.setDaemon(true);
        return thread;
    });

    private final String name;
    private final CompletableFuture<T> result = new CompletableFuture<>();
    private @Nullable Thread thread;
    private boolean abandoned;

    private Call(String name) {
        this.name = name;
    }

    /** Runs {@code work} for the plugin of this name, whose classes come from {@code loader}. */
    public static <T> Call<T> start(String name, @Nullable ClassLoader loader, Callable<T> work) {
        Call<T> call = new Call<>(name);
        if (STUCK.stream().filter(stuck -> stuck.name.equals(name)).count() >= MAX_STUCK) {
            call.fail(new Fault(MAX_STUCK + " earlier calls of it still hang. Only a restart ends them"));
        } else {
            THREADS.execute(() -> call.run(loader, work));
        }
        return call;
    }

    /** Starts a call, and abandons it if it has not returned in time. */
    public static <T> T within(Duration limit, String name, @Nullable ClassLoader loader, Callable<T> work)
            throws FaultException {
        Call<T> call = start(name, loader, work);
        return call.await(System.nanoTime() + limit.toNanos())
                .orElseThrow(() ->
                        new FaultException(call.abandon("it was still loading after " + Durations.format(limit))));
    }

    /** Empty if it has not returned by then, as {@link System#nanoTime} tells. */
    public Optional<T> await(long deadlineNanos) throws FaultException {
        try {
            return Optional.of(result.get(deadlineNanos - System.nanoTime(), TimeUnit.NANOSECONDS));
        } catch (TimeoutException e) {
            return Optional.empty();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return Optional.empty();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof FaultException failed ? failed : new FaultException(Fault.thrown(e));
        }
    }

    public boolean isOver() {
        return result.isDone();
    }

    /** Interrupts it, and tells where it was. */
    public synchronized Fault abandon(String reason) {
        abandoned = true;
        if (thread == null) {
            return new Fault(reason);
        }
        Fault fault = Fault.stuck(reason, thread.getStackTrace());
        STUCK.add(this);
        thread.interrupt();
        return fault;
    }

    private void run(@Nullable ClassLoader loader, Callable<T> work) {
        try {
            if (enter(loader)) {
                result.complete(work.call());
            }
        } catch (FaultException e) {
            fail(e.fault());
        } catch (Throwable thrown) {
            fail(Fault.thrown(thrown));
        } finally {
            leave();
        }
    }

    private void fail(Fault fault) {
        result.completeExceptionally(new FaultException(fault));
    }

    private synchronized boolean enter(@Nullable ClassLoader loader) {
        thread = Thread.currentThread();
        thread.setName(IDLE + "-" + name);
        thread.setContextClassLoader(loader);
        return !abandoned;
    }

    private synchronized void leave() {
        thread = null;
        STUCK.remove(this);
        Thread.currentThread().setName(IDLE);
        Thread.currentThread().setContextClassLoader(null);
    }
}
