package io.corewarden.api;

/**
 * Says what is wrong now. It is called on one thread, on every tick, and reports a finding for as long as
 * it holds. It keeps no state: equal views give equal findings, with no I/O and no clock but
 * {@link ClusterView#asOf()}. Neither argument may be used after the call.
 */
@FunctionalInterface
public interface Policy {

    void evaluate(ClusterView view, Findings findings);
}
