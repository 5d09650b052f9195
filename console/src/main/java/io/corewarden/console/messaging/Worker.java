package io.corewarden.console.messaging;

import io.corewarden.console.ask.RefusedException;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A thread that begins its work again whenever that fails, and meanwhile tells why. */
final class Worker {
    private static final System.Logger LOG = System.getLogger(Worker.class.getName());
    private static final Duration RETRY = Duration.ofSeconds(2);

    /** Returns when its worker has been stopped. */
    interface Work {
        void run(Worker worker);
    }

    private final Thread thread;
    private volatile boolean stopped;
    private volatile @Nullable String trouble;

    Worker(String name, Work work) {
        thread = new Thread(() -> keepAt(work), name);
        thread.setDaemon(true);
    }

    void start() {
        thread.start();
    }

    boolean goesOn() {
        return !stopped;
    }

    void wentWell() {
        trouble = null;
    }

    void rest(Duration pause) {
        try {
            Thread.sleep(pause.toMillis());
        } catch (InterruptedException e) {
            stopped = true;
        }
    }

    Optional<String> trouble() {
        return Optional.ofNullable(trouble);
    }

    void stop() {
        stopped = true;
        thread.interrupt();
    }

    void awaitEnd() {
        try {
            thread.join(TimeUnit.SECONDS.toMillis(10));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void keepAt(Work work) {
        while (goesOn()) {
            try {
                work.run(this);
            } catch (RuntimeException | LinkageError | StackOverflowError e) {
                String why = e instanceof RefusedException
                        ? String.valueOf(e.getMessage())
                        : "The console cannot read the bus (" + Causes.of(e) + "), so what it shows is old. Check"
                                + " that the bus runs, and that this account may read its topics.";
                if (goesOn() && trouble == null) {
                    LOG.log(Level.WARNING, why);
                }
                trouble = why;
                rest(RETRY);
            }
        }
    }
}
