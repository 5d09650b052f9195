package io.corewarden.api;

/**
 * Says what is wrong now. Plugins implement this.
 *
 * <p>It keeps no state: equal views give equal findings, with no I/O and no clock but {@link ClusterView#asOf()}. The
 * engine remembers how long each finding has held, also across restarts.
 *
 * <p>It is called once a tick and never concurrently with itself, but not always on the same thread, and side by side
 * with other policies. A plugin's policy must return within {@code rails.plugin-timeout} (2 seconds), and make at most
 * 250,000 findings. The findings of a late tick are dropped. One that throws, floods or is late five times in a row is
 * disabled, and what it had suspended or held is let go.
 */
@FunctionalInterface
public interface Policy {

    /**
     * Reports each finding, on every tick for as long as it holds. A subject that is seen and not mentioned counts as
     * behaving. Neither argument may be used after the call.
     */
    void evaluate(ClusterView view, Findings findings);
}
