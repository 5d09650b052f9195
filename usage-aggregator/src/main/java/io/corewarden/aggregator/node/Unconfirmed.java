package io.corewarden.aggregator.node;

/**
 * A claim that no poll has confirmed.
 *
 * @param owedSeconds what it used while it was pending, which its run is charged if it is confirmed
 */
public record Unconfirmed(Claimant claimant, long firstSeenMillis, double owedSeconds) {}
