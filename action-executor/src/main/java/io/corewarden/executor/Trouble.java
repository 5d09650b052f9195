package io.corewarden.executor;

import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import org.jspecify.annotations.Nullable;

/** One thing that can go wrong and right again. Only the changes are logged, so an outage is two lines. */
final class Trouble {

    private static final Logger LOG = System.getLogger(ExecutorRuntime.class.getName());

    private final String activity;
    private @Nullable String cause;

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
