package io.corewarden.executor;

import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** One thing that can go wrong and right again. Only the changes are logged, so an outage is two lines. */
final class Trouble {

    private static final Logger LOG = System.getLogger(ExecutorRuntime.class.getName());

    private final String activity;
    private @Nullable String cause;
    private long crashedAtNanos;

    Trouble(String activity) {
        this.activity = activity;
    }

    synchronized void failed(String why) {
        if (!why.equals(cause)) {
            LOG.log(Level.WARNING, activity + " failed: " + why);
        }
        cause = why;
    }

    /** For a failure that nobody foresaw, whose stack trace is worth having. */
    synchronized void crashed(RuntimeException e) {
        if (!e.toString().equals(cause)) {
            LOG.log(Level.ERROR, activity + " failed", e);
        }
        cause = e.toString();
        crashedAtNanos = System.nanoTime();
    }

    /** For an activity that may not be tried again for days, and so cannot show that it works. */
    synchronized void forgetCrashAfter(Duration quiet) {
        if (System.nanoTime() - crashedAtNanos > quiet.toNanos()) {
            cause = null;
        }
    }

    synchronized void worked() {
        if (cause != null) {
            LOG.log(Level.INFO, activity + " works again.");
        }
        cause = null;
    }

    synchronized @Nullable String cause() {
        return cause;
    }
}
