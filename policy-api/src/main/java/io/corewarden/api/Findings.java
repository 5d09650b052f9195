package io.corewarden.api;

/**
 * Where a policy reports. A {@code code} names the kind of finding for programs, so keep it stable. One
 * subject has one ladder for each policy: of several findings about it in one tick, the first that harms
 * others counts, or else the first.
 */
public interface Findings {

    /** About a run, for what was measured on one node. Time in breach is counted in that node's windows. */
    Finding about(RunLoad load, String code);

    /** About a run, for what the scheduler says of it. Time in breach is counted by the clock. */
    Finding about(JobRun run, String code);

    /** About what a user runs on a node outside every job. */
    Finding about(StrayLoad stray, String code);

    /** About a node, for what the scheduler says of it. */
    Finding about(Node node, String code);
}
